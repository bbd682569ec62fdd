"""The dialog in which the Narrator calls for a Test: who rolls, how each did, and what befalls them."""

from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from vulcania.activities.calls.calling import Befall, Calling, RollCalled, RollHidden, answering, flipping
from vulcania.activities.calls.calls import Call, Subject, consequences, first_asked, first_ruined, in_words, telling
from vulcania.activities.campaign.party import toggled
from vulcania.activities.sheet.tests import BareTest
from vulcania.catalogue.effects import Step
from vulcania.character.sheet import Sheet
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS, Skill
from vulcania.dice.tests import LADDER, Roll, Test
from vulcania.engine.state.command import Amend, SpendGear
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.engine.state.script import RecordedRoll
from vulcania_web.components import playing
from vulcania_web.components.party import party_of, required_sheets, sheets_of
from vulcania_web.components.roll import harm_done
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.components.roll.panel import open_panel
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


class CallRow(NamedTuple):
    sheet: Sheet
    test: Test
    roll: Roll | None
    steps: tuple[Step, ...]
    befalls: str
    ruined: str | None
    """The possession that they lose. None unless the call and the roll cost them one."""


def _tests(app: App, calling: Calling) -> dict[str, Test]:
    table = playing.state_of(app, answering(""))
    return {sheet.character.id: calling.test_of(sheet, table) for sheet in sheets_of(app)}


def _rows(app: App, calling: Calling) -> list[CallRow]:
    """List the whole party, with the help that the one who rolls for a group gets."""
    rows, call, tests = [], calling.call, _tests(app, calling)
    for id, test in (tests | calling.rolling(tests)).items():
        sheet, roll = app.sheet(id), calling.judged(id)
        steps = consequences(call, sheet, roll) if roll or (call.inevitable and id in calling.asked) else ()
        ruined = calling.ruined.get(id, first_ruined(sheet)) if call.ruins and roll and roll.catastrophic else None
        rows.append(CallRow(sheet, test, roll, steps, in_words(steps, sheet.catalogue), ruined))
    return rows


def _recorded(app: App) -> dict[str, RecordedRoll]:
    """Give the rolls that can still change, by character."""
    scripts = {id: playing.stored(app, answering(id)).script for id in app.store.one(Calling).rolls}
    return {id: script.thrown[0] for id, script in scripts.items() if script and script.thrown}


@dialog
def panel(app: App) -> Markup:
    calling = app.store.one(Calling)
    rows = _rows(app, calling)
    told = {row.sheet.character.id: telling(calling.call, row.roll) for row in rows if row.roll}
    values = {"calling": calling, "call": calling.call, "told": told, "ladder": LADDER, "every_skill": SKILLS}
    values["waiting"] = not calling.together and any(r.sheet.character.id in calling.asked and not r.roll for r in rows)
    phones = not (calling.call.hidden or calling.call.inevitable) and {*calling.asked} & {*app.live.own_dice}
    values["phones"] = [
        row.sheet.character.name for row in rows if phones and row.sheet.character.id in phones and not row.roll
    ]
    return render("pages/narrator/calls.html", app=app, rows=rows, recorded=_recorded(app), **values)


def _replace_call(app: App, calling: Calling) -> None:
    """The rolls of the one before stand as they are."""
    for id in ("", *app.store.one(Calling).rolls):
        if answered := app.store.get(SavedScene, answering(id).id):
            app.store.delete(answered)
    app.store.put(calling)


@action
def begin(app: App, call: Call, as_group: bool = False) -> None:
    """Call for a Test. With no party on the device, it is a bare die against the same Difficulty."""
    if not (sheets_of(app) or call.inevitable):
        open_panel(app, BareTest(setup=RollSetup(difficulty=call.difficulty, modifier=call.modifier)))
        return
    table = playing.state_of(app, answering(""))
    weather = table.fights[0].progress.weather if table.fights else party_of(app).weather
    call = replace(call, weather=call.weather or weather)
    asked = first_asked(call, required_sheets(app), table)
    _replace_call(app, Calling(call=call, asked=asked, skill=None if call.skills else "senses", together=as_group))
    app.open(panel)


@action
def hidden(app: App, skill: Skill, character: str = "") -> None:
    """Roll at once, for one character or for all."""
    required_sheets(app)
    begin(app, Call(name=f"Hidden {title(skill)}", page=60, skills=(skill,), hidden=True))
    if character:
        _change(app, asked=(character,))
    roll(app)


def _change(app: App, **changes: Any) -> None:
    app.store.put(replace(app.store.one(Calling), **changes))


def _change_call(app: App, **changes: Any) -> None:
    _change(app, call=replace(app.store.one(Calling).call, **changes))


@action
def ask(app: App, id: str) -> None:
    _change(app, asked=toggled(app.store.one(Calling).asked, id))


@action
def announce(app: App) -> None:
    """Put the call on the players' phones. Until then they see nothing of it, so it can still be made hidden."""
    _change(app, announced=True)


@action
def set_skill(app: App, skill: Subject | None) -> None:
    _change(app, skill=skill)


@action
def set_together(app: App, on: bool) -> None:
    calling = app.store.one(Calling)
    alone = on and len(calling.asked) < 2
    everyone = first_asked(replace(calling.call, one_rolls=False, singled_out=False), sheets_of(app))
    _change(app, together=on, asked=everyone if alone else calling.asked)


@action
def set_hidden(app: App, on: bool) -> None:
    _change_call(app, hidden=on)


@action
def shelter(app: App) -> None:
    """This Test is made out of the weather."""
    _change_call(app, weather="")


@action
def set_modifier(app: App, modifier: int) -> None:
    _change_call(app, modifier=modifier)


@action
def flip(app: App, id: str, toggle: str) -> None:
    app.store.put(flipping(app.store.one(Calling), id, toggle))


@action
def ruin(app: App, id: str, **chosen: str) -> None:
    _change(app, ruined={**app.store.one(Calling).ruined, id: "".join(chosen.values())})


@action
def set_difficulty(app: App, difficulty: int) -> None:
    """Set the call's Difficulty. Rolls already made are judged again."""
    _change_call(app, difficulty=difficulty)
    _play_again(app)


def _play_again(app: App) -> None:
    """Play each roll again on the same die, so that its log and its offers follow what has changed."""
    for id in _recorded(app):
        playing.give(app, playing.stored(app, answering(id)), Amend.to(RollCalled(who=id)))


@action
def roll(app: App) -> None:
    """Roll for everyone who is asked and has not rolled."""
    calling = app.store.one(Calling)
    waiting = [id for id in calling.rolling(_tests(app, calling)) if id not in calling.rolls]
    if not waiting:
        raise Refusal("Choose who rolls.")
    if calling.call.hidden:
        playing.give(app, answering(""), RollHidden())
    else:
        for id in waiting:
            playing.give(app, answering(id), RollCalled(who=id))
    _announce(app, *waiting)


def _announce(app: App, *ids: str) -> None:
    rolls = filter(None, map(app.store.one(Calling).judged, ids))
    app.announce(". ".join(f"{each.test.who} {each.total} {each.verdict}" for each in rolls))


@action
def start_over(app: App) -> None:
    _replace_call(app, replace(app.store.one(Calling), rolls={}, ruined={}))


@action
def spend_gear(app: App, id: str, thrown: str, use: str) -> None:
    """Spend a Gear of Fate on a roll. Where the Narrator's run out or come back, the other offers follow."""
    saved, before = playing.stored(app, answering(id)), playing.narrator_gears(app)
    if saved.script and saved.script.owner_of_offer(thrown, use):  # the Narrator's own pool needs no setting
        starting_gears(app)
    playing.give(app, saved, SpendGear(roll=thrown, use=use))
    if not (before and playing.narrator_gears(app)):
        _play_again(app)
    _announce(app, id)


@action
def finish(app: App) -> None:
    _replace_call(app, Calling())
    app.close()


@action
def apply(app: App) -> None:
    """End the call, and let its consequences befall each character in their own scene or fight."""
    calling = app.store.one(Calling)
    name, rows = calling.call.cause or calling.call.name, _rows(app, calling)
    _replace_call(app, Calling())
    befallen = (Befall(who=row.sheet.character.id, name=name, steps=row.steps, ruined=row.ruined or "") for row in rows)
    harm_done.tell(app, name, [playing.give_for(app, each) for each in befallen if each.steps or each.ruined])
