"""Keeping a character the same on a phone and on the host. Either may change it, and each merges the other's copy."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS, Pack
from vulcania.character.character import Character, Event
from vulcania.character.merging.joining import has_news, merged
from vulcania.character.merging.questions import questions
from vulcania.core.refusal import Refusal
from vulcania.engine.state.table_settings import GEAR_SETTINGS, Table
from vulcania_web.components.party import fight_under_way
from vulcania_web.components.sharing.importing import look_at
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import money
from vulcania_web.storage.files import Bundle, read_file, write_file
from vulcania_web.storage.seating import Seating
from vulcania_web.storage.upkeep import put_in_bin

KEPT_BY_A_FIGHT = (
    "wounds_lost", "non_lethal", "stable", "dead", "luck_tested", "rounds_dying", "conditions", "gears_spent",
    "next_test", "next_round", "used",
)  # fmt: skip
MOST_NEWS = 3
"""How many new lines of a character's history their phone is told at once."""


def file_of(character: Character) -> str:
    return write_file(character, indent=None)


def read_character(app: App, file: str) -> Character:
    bundle = read_file(file, app.catalogue)
    if bundle.backup or not isinstance(character := bundle.records[0], Character):
        raise Refusal("It sent a file that is no character.")
    return character


def is_related(app: App, character: Character) -> bool:
    """Whether this is a copy of the character of its id on this device, and not just a namesake."""
    mine = app.store.get(Character, character.id)
    return mine is None or merged(mine, character) is not None


def take_from_guest(app: App, theirs: Character) -> None:
    """Merge a player's copy, unless the two really conflict: then their phone asks them, and sends the outcome.

    During a fight, what the fight keeps track of stays as the host has it.
    """
    mine = app.store.get(Character, theirs.id)
    if mine is None:
        app.store.take_in(theirs)
    elif has_news(mine, theirs):
        fights = fight_under_way(app, [app.sheet(mine.id)]) is not None
        both = merged(mine, theirs)
        if both is None and mine != theirs:
            put_in_bin(app.store, mine)
            app.say(f"{theirs.name} came from their phone. The copy that was here is in the bin.", result=True)
        elif both and has_news(theirs, mine) and questions(mine, theirs):
            return
        app.store.take_in(both := both or theirs)
        kept: dict[str, Any] = {name: getattr(mine, name) for name in KEPT_BY_A_FIGHT} if fights else {}
        if (ruled := replace(both, **kept)) != both:
            app.store.put(ruled)


def _told(event: Event) -> str:
    """A line of history, with the sum if its words leave that out."""
    text, amount = event.text.rstrip("."), money(abs(event.money))
    return f"{text}: {'+' if event.money > 0 else '−'}{amount}." if event.money and amount not in text else f"{text}."


def take_from_host(app: App, theirs: Character) -> None:
    mine = app.store.get(Character, theirs.id)
    if mine is None or not has_news(mine, theirs):
        return
    if news := [each for each in theirs.history[-MOST_NEWS:] if each not in mine.history]:
        app.say(" ".join(map(_told, news)), result=True)
    if not has_news(theirs, mine):
        app.store.take_in(theirs)
    elif both := merged(mine, theirs):
        if questions(mine, theirs):
            app.dialogs = []
            look_at(app, Bundle((theirs,)))
        else:
            app.store.take_in(both)


def catch_up(app: App, theirs: Character) -> None:
    """Take the host's copy if it has all that this one has, and more."""
    mine = app.store.need(Character, theirs.id)
    if has_news(mine, theirs) and not has_news(theirs, mine):
        app.store.take_in(theirs)


def adopt_settings(app: App, table: Table) -> None:
    """Save the table's settings over the phone's own. What the table has no word on stays."""
    unsettled = [name for name in GEAR_SETTINGS if getattr(table, name) is None]
    house = (*table.house_gears, *(name for name in app.table.house_gears if name in unsettled))
    app.store.put(replace(table, house_gears=house, **{name: getattr(app.table, name) for name in unsettled}))


def adopt_packs(app: App, host: str, packs: Iterable[Pack]) -> None:
    """Save all of a table's homebrew over the phone's own, and give up what came from that table and has left it."""
    seating = app.store.one(Seating)
    adopted, theirs = {**seating.adopted}, {pack.id: pack for pack in packs}
    earlier = (key.removeprefix(f"{host}/") for key in seating.adopted if key.startswith(f"{host}/"))
    for id in dict.fromkeys((*theirs, *earlier)):
        own, pack, came = app.store.get(Pack, id), theirs.get(id), {*adopted.pop(f"{host}/{id}", ())}
        kept = {key: entry for key, entry in _entries(own).items() if key not in came}
        entries = kept | _entries(pack)
        if new := sorted(entries.keys() - kept.keys()):
            adopted[f"{host}/{id}"] = tuple(new)
        if entries and (base := own or pack):
            kinds: dict[str, Any] = {
                kind: tuple(entry for key, entry in entries.items() if key.startswith(f"{kind}/")) for kind in KINDS
            }
            app.store.put(replace(base, on=base.on or pack is not None, entries=replace(base.entries, **kinds)))
        elif own:
            app.store.delete(own)
    app.store.put(replace(seating, adopted=adopted))


def _entries(pack: Pack | None) -> dict[str, Entry]:
    return {f"{kind}/{each.id}": each for kind in KINDS for each in getattr(pack.entries, kind)} if pack else {}
