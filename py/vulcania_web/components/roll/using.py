"""The Actions of Arts, traits, things and conditions, as rows to tap."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.sheet.asking import does, for_a_friend
from vulcania.activities.sheet.on_paper import on_a_kill
from vulcania.activities.sheet.tiles import shown_test
from vulcania.activities.sheet.turn_options import damage_of, hindrance, turn_options
from vulcania.activities.sheet.uses import GiveDose, Unjam, Use, is_resisted, note, usable
from vulcania.catalogue.effects import Action
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Equipment
from vulcania.catalogue.in_force import Held
from vulcania.character.inventory import ammunition, injectors, stacks
from vulcania.character.inventory.companions import Companion, companions
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import equipment
from vulcania.engine.state.command import Command
from vulcania.engine.state.fight import Fight
from vulcania_web.components import playing
from vulcania_web.components.roll import panel
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.components.sheet import friends
from vulcania_web.components.sheet.labels import damage_words
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.labels import feature_tags, feature_text
from vulcania_web.framework.templates import render, tap_on

_HERE = "components.roll.using"


class UseRow(NamedTuple):
    name: str
    source: str
    tags: list[str]
    summary: str
    tap: Markup


def _tags(sheet: Sheet, held: Held[Action]) -> list[str]:
    """What it takes, with what training or a belt of injectors makes of an Action (pp. 77, 87, 168)."""
    tags, category = feature_tags(held.feature), getattr(held.source.entry, "category", "")
    if tags[0] == "Action" and category == "gizmo" and sheet.has_rule("uses-gizmos"):
        tags[0] = "Free" if sheet.has_rule("free-gizmos") else "Maneuver"
    if category == "mutagen" and injectors.worn_with(sheet.character, held.source.entry.id):
        tags[0] = "Free"
    charging = any(each.id == held.source.possession and each.recharging for each in sheet.character.equipment)
    return tags + ["Used"] * (held.key in sheet.character.used) + ["No pressure"] * (charging and category != "remote")


def _rows(sheet: Sheet, actions: Iterable[Held[Action]], companion: str = "") -> list[UseRow]:
    rows = {}
    for held in actions:
        rows[held.key] = UseRow(
            name=held.feature.name,
            source=held.source.entry.name,
            tags=_tags(sheet, held),
            summary=feature_text(held.feature),
            tap=tap_on(
                f"{_HERE}.use",
                id=sheet.character.id,
                key=held.key,
                possession=held.source.possession,
                companion=companion,
            ),
        )
    return [*rows.values()]


def uses_of(sheet: Sheet, possession: str) -> list[UseRow]:
    return _rows(sheet, (held for held in usable(sheet.in_force) if held.source.possession == possession))


def uses_of_entry(sheet: Sheet, entry: Entry) -> list[UseRow]:
    return _rows(sheet, (held for held in usable(sheet.in_force) if held.source.entry is entry))


def uses_through(sheet: Sheet, companion: Companion) -> list[UseRow]:
    return [] if companion.kind == "animal" else _rows(sheet, usable(companion.in_force), companion.id)


@dialog
def show(app: App, id: str) -> Markup:
    """List what a turn allows: attacks, what their Arts and things add, what anyone can do, and Knowledge."""
    sheet = app.sheet(id)
    actions, conditions = usable(sheet.in_force), sheet.conditions
    knowledges = sheet.build.entries.get("knowledges", [])

    def heading(held: Held[Action]) -> str:
        entry = held.source.entry
        if entry in conditions:
            return "Conditions"
        return "Gear" if isinstance(entry, Equipment) else "Knowledge" if entry in knowledges else "Arts and traits"

    groups = [
        (name, _rows(sheet, (held for held in actions if heading(held) == name)))
        for name in ("Conditions", "Arts and traits", "Gear", "Knowledge")
    ]
    groups[3:3] = [(each.name, uses_through(sheet, each)) for each in companions(sheet)]
    scene = playing.scene_for(app, id)
    who = scene[id]
    weapons = {each.possession.id: each.possession.name or each.entry.name for each in sheet.wielded}
    attacks = [
        (arm, name, shown_test(scene, who, arm).bonus.value, damage_words(damage_of(scene, who, arm)))
        for arm, name in (weapons or {"unarmed": "bare hands"}).items()
    ]
    return render(
        "components/roll/actions.html",
        id=id,
        groups=groups,
        on_a_kill=on_a_kill(sheet),
        attacks=attacks,
        options=turn_options(scene, who),
        hindrance=hindrance(who),
    )


@action
def use(
    app: App,
    id: str,
    key: str,
    possession: str,
    companion: str,
    friend: str | None = None,
    amount: int | None = None,
    item: str = "",
    waived: bool = False,
) -> None:
    """Use an Action.

    The later arguments answer the questions that some Actions first ask. An override holds through them.
    """
    sheet, waived = app.sheet(id), waived or app.waived
    command = Use(
        who=id, key=key, possession=possession, companion=companion, friend=friend or "", amount=amount, item=item
    )
    held = command.held(sheet)
    if held.effect.gear:
        starting_gears(app)
    answers = {"id": id, "key": key, "possession": possession, "companion": companion, "waived": waived}
    question = command.question(sheet, friends.sheet_of(app, friend))
    yourself = does(held, "inject") or bool(companion)
    if friend is None and for_a_friend(held) and (yourself or friends.others(app, id)):
        app.open(friends.choose, title=held.feature.name, calling=f"{_HERE}.use", arguments=answers, yourself=yourself)
        return
    if question and len(question.items) == 1:
        command, question = replace(command, item=question.items[0][0]), None
    if question:
        answered = {**answers, "friend": friend or "", "amount": amount, "item": item}
        app.open(lambda _: render("components/roll/asking.html", held=held, question=question, answers=answered))
    elif friend and does(held, "inject") and not held.effect.test:
        start_dose(app, command, friend, command.item, waived=waived)
    else:
        start(app, command, note(sheet, held), waived=waived)


def start(app: App, command: Command, note: str = "", *, waived: bool = False) -> None:
    """Set up a command's Test on the panel. One with no Test is carried out, and shown there only if it asks."""
    for id in filter(None, command.people[1:]):
        if playing.scene_of(app, id).id not in (id, playing.scene_of(app, command.who).id):
            giver = app.sheet(command.who).character.name
            raise Refusal(f"{app.sheet(id).character.name} is in a fight. Add {giver} to it first.")
    if panel.previewed(app, command, waived=waived).test:
        panel.open_panel(app, command, note=note, waived=waived)
        return
    panel.carry_out(app, command, waived=waived)
    view = app.view(panel.RollPanel)
    if not panel.played_in(app, view):
        app.dialogs = []
        app.say(" ".join(line.text for line in view.said), undo=True)


def start_dose(app: App, command: Command, taker: str, item: str, *, waived: bool = False) -> None:
    """Start a command in which someone takes a dose that is not their own."""
    sheet = app.sheet(taker)
    dose = sheet.catalogue.items.get(item)
    held = dose and equipment.action_of(dose)
    start(app, command, f"{sheet.character.name} rolls. {note(sheet, held)}" if held else "", waived=waived)


@action
def give(app: App, id: str, possession: str, friend: str | None = None) -> None:
    """Give a dose to a friend. The friend goes on to roll for it, and until then it stays in stock."""
    sheet = app.sheet(id)
    dose = sheet.catalogue.items[sheet.character.possession(possession).item]
    if friend is None and friends.others(app, id):
        app.open(
            friends.choose, title=dose.name, calling=f"{_HERE}.give", arguments={"id": id, "possession": possession}
        )
        return
    fights = isinstance(playing.scene_of(app, id), Fight)
    if friend and not fights and is_resisted(dose) and app.live.offer_dose(id, friend, dose.id):
        app.dialogs = []
        app.say(f"{app.sheet(friend).character.name} rolls for the {dose.name} on their own phone.")
        return
    start_dose(app, GiveDose(who=id, item=dose.id, friend=friend or ""), friend or id, dose.id, waived=app.waived)


@action
def load_dose(app: App, id: str, possession: str, item: str) -> None:
    app.store.put(injectors.load(app.sheet(id), possession, item))


@action
def unload_dose(app: App, id: str, possession: str, item: str) -> None:
    app.store.put(stacks.unload(app.sheet(id).character, possession, item))


@action
def reload(app: App, id: str, possession: str) -> None:
    sheet = app.sheet(id)
    if not (sheet.awake or app.waived):
        raise Refusal(f"{sheet.character.name} is in no state to reload.", 121, waivable=True)
    app.store.put(ammunition.reload(sheet.character, possession))
    app.announce("Ready again.")


@action
def unjam(app: App, id: str, possession: str) -> None:
    panel.open_panel(app, Unjam(who=id, possession=possession), title="Handicraft: clear the jam")
