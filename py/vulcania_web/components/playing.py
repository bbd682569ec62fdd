"""Giving the engine a command from any page, and saving what comes of it."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from vulcania.activities.campaign.journal import how_it_ended
from vulcania.activities.campaign.party import Party, fight_key
from vulcania.activities.recovery.passing import Downtime
from vulcania.character.character import Character
from vulcania.character.merging.joining import lacks_a_difficulty
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.dice.log import Log
from vulcania.engine.obeying import opened
from vulcania.engine.play import Applied
from vulcania.engine.state.command import Answer, Command
from vulcania.engine.state.fight import Fight, LogPage, Progress, SavedScene
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Script
from vulcania.engine.state.state import State
from vulcania.engine.state.vehicle import Vehicle
from vulcania.table.apply import apply
from vulcania.table.commands import read_command
from vulcania.table.seats import NARRATOR, Seat
from vulcania_web.components.bars.bars import settled
from vulcania_web.components.party import fight_under_way, party_of, sheets_of
from vulcania_web.framework.app import App
from vulcania_web.storage.records import KINDS, shape_of

PAGE_LINES = 30
TAIL_LINES = 10
NOBODYS = "dice"
"""The id of the scene of rolls that are no character's."""
_last_looked_at: list[Scene] = []


def state_of(app: App, saved: SavedScene, people: Iterable[str] = ()) -> State:
    """Gather a scene with its characters, those that it has changed, these other `people`, and the vehicles."""
    party = () if isinstance(saved, Fight) else party_of(app).members
    edits = (*(saved.changes if isinstance(saved, Fight) else ()), *(saved.script.edits if saved.script else ()))
    changed = (each.record.removeprefix("character:") for each in edits)
    kind, _, matter_id = saved.matter.partition(":")
    matter = app.store.get(shape_of(kind), matter_id) if kind in KINDS else None
    running = (fight_under_way(app, [each]) for each in sheets_of(app)) if kind == "call" else ()
    fights = tuple({each.id: each for each in running if each}.values())
    fighting = (id for each in (saved, *fights) for id in each.character_ids)
    named = (*fighting, *changed, *party, *people, *(matter.people if matter else ()))
    found = (app.store.get(Character, id) for id in dict.fromkeys(named))
    characters = {each.id: each for each in found if each}
    return State(
        catalogue=app.catalogue,
        settings=app.table,
        saved=saved,
        characters=characters,
        vehicles={each.id: each for each in (*app.store.all(Vehicle), *app.store.borrowed(Vehicle))},
        matter=matter,
        fights=fights,
        party=tuple(id for id in party if id in characters),
        own_dice=app.live.own_dice if isinstance(saved, Fight) or kind == "sky-battle" else (),
    )


def looked_at(app: App, saved: SavedScene) -> Scene:
    """Give a working copy that is only to be read, as a tap and the screen after it share one if nothing changed."""
    state = state_of(app, saved)
    if not _last_looked_at or _last_looked_at[0].state != state:
        _last_looked_at[:] = [opened(state, RealDice())]
    return _last_looked_at[0]


def give(
    app: App,
    saved: SavedScene,
    command: Command,
    *,
    waived: bool = False,
    real_dice: bool = False,
    seat: Seat = NARRATOR,
) -> Applied:
    """Carry out a command in a scene, and save the scene with everyone that it changed.

    A guest at a live table has the host do that, in any scene that is the host's.
    """
    if app.store.is_lent(saved):
        return _by_the_host(app, command, saved.id)
    if isinstance(command, Downtime) and not (waived or app.waived):
        _require_difficulties(app.store.need(Character, command.who))
    before = state_of(app, saved, command.people)
    applied = apply(
        before,
        seat,
        command,
        app.dice,
        waived=waived or app.waived,
        settle=partial(settled, app),
        real_dice=real_dice,
    )
    save(app, applied.state)
    return _logged(app, applied)


def _require_difficulties(character: Character) -> None:
    if lacks_a_difficulty(character):
        raise Refusal(
            f"Only the Narrator’s device knows what {character.name} must roll to shake off a condition. "
            "Go back to the table, or override to roll against 10.",
            waivable=True,
        )


def _by_the_host(app: App, command: Command, scene: str = "") -> Applied:
    id, events, retracted = app.live.carry(command, scene)
    saved = app.store.get(Fight, id) or stored(app, SavedScene(id=id))
    return _logged(app, Applied(state_of(app, saved, command.people), events, retracted))


def _logged(app: App, applied: Applied) -> Applied:
    if not isinstance(applied.state.saved, Fight):
        log = app.store.one(Log)
        app.store.put(log.revised(applied.retracted, applied.events) if applied.retracted else log.add(*applied.events))
    return applied


def scene_of(app: App, character: str) -> SavedScene:
    """Find where a character's commands are given: in their running fight, or else in a scene of their own."""
    fight = fight_under_way(app, [app.sheet(character)]) if character else None
    id = character or NOBODYS
    return fight or app.store.get(SavedScene, id) or SavedScene(id=id)


def stored(app: App, blank: SavedScene) -> SavedScene:
    """Find the scene as its latest command left it."""
    return app.store.get(SavedScene, blank.id) or blank


def narrator_gears(app: App) -> int:
    """Count the Narrator's Gears of Fate: in the party's running fight, or else against the party."""
    return Scene(state_of(app, fight_under_way(app, sheets_of(app)) or SavedScene()), RealDice()).narrator_gears


def afresh(saved: SavedScene) -> SavedScene:
    """Clear a character's own scene for their next command. Only a Defensive Stance and the count of rounds last."""
    if isinstance(saved, Fight):
        return saved
    guarded = (each for each in saved.combatants if each.character_id == saved.id and "defensive" in each.postures)
    kept = (replace(each, uses=(), engaged=(), postures=("defensive",)) for each in guarded)
    return SavedScene(id=saved.id, combatants=tuple(kept), progress=Progress(round=saved.progress.round))


def scene_for(app: App, character: str) -> Scene:
    """Make a working copy to read from, of the scene in which a character's next command would be given."""
    return Scene(state_of(app, afresh(scene_of(app, character)), [character]), RealDice())


def give_for(app: App, command: Command, *, waived: bool = False, seat: Seat = NARRATOR) -> Applied:
    """Carry out a new command in the scene of its `who`."""
    saved = scene_of(app, command.who)
    if app.store.is_lent(saved):
        return _by_the_host(app, command)
    return give(app, afresh(let_go(app, saved, command.who)), command, waived=waived, seat=seat)


def let_go(app: App, saved: SavedScene, who: str = "") -> SavedScene:
    """Go on without choosing: in a fight, only for a command from `who`'s sheet. One not yet rolled is taken back."""
    while (script := saved.script) and saved.ask and (not isinstance(saved, Fight) or _from_sheet(script, who)):
        if script.dice:
            saved = give(app, saved, Answer(key=saved.ask.unanswered)).state.saved
        elif app.store.is_lent(saved):
            break
        else:
            state = state_of(app, saved).without(script.edits).with_saved(script=None, fresh=0)
            save(app, state)
            saved = state.saved
    return saved


def _from_sheet(script: Script, who: str) -> bool:
    first = read_command(json.loads(script.commands[0].command))
    return first.who == who and not isinstance(first, Order)


def save(app: App, state: State) -> None:
    """A fight's earlier lines go into pages. Any other scene's are in the device's log already."""
    for character in state.characters.values():
        app.store.put(character)
    for vehicle in state.vehicles.values():
        app.store.put(vehicle)
    if state.matter:
        app.store.put(state.matter)
    saved = state.saved
    if isinstance(saved, Fight):
        _note_ending(app, state, saved)
    needed = max(saved.fresh, saved.script.lines if saved.script else 0)
    if not isinstance(saved, Fight):
        saved = replace(saved, log=saved.log[max(0, len(saved.log) - needed) :])
    while len(saved.log) - max(needed, TAIL_LINES) >= PAGE_LINES:
        page = LogPage(lines=saved.log[:PAGE_LINES])
        app.store.put(page)
        saved = replace(saved, log=saved.log[PAGE_LINES:], pages=(*saved.pages, page.id))
    app.store.put(saved)


def _note_ending(app: App, state: State, fight: Fight) -> None:
    """Keep the journal's line about a fight of the party's for as long as it is over, so a discarded one has none."""
    before, over = app.store.get(Fight, fight.id), fight.progress.phase == "over"
    if not (over or (before and before.progress.phase == "over")):
        return
    party, key = party_of(app), fight_key(fight.id)
    if app.store.get(Party, party.id) and not {*party.members}.isdisjoint(fight.character_ids):
        if not over:
            app.store.put(party.without_line(key))
        elif all(line.id != key for line in party.log):
            app.store.put(party.noting(how_it_ended(opened(state, RealDice())), "fight", key))
