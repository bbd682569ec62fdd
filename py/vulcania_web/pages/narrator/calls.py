"""The dialog in which the Narrator calls for a Test: who rolls, how each did, and what befalls them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from vulcania.activities.calls.calls import (
    Call,
    Subject,
    consequences,
    first_asked,
    first_ruined,
    in_words,
    telling,
    test_for,
    together,
)
from vulcania.activities.campaign.awards import given_a_gear
from vulcania.activities.campaign.party import toggled
from vulcania.activities.recovery.wounds import CheatDeath, in_danger
from vulcania.activities.sheet.alone import suffer
from vulcania.catalogue.effects import Step
from vulcania.character.inventory.stacks import consume
from vulcania.character.sheet import Sheet
from vulcania.character.state import after_test, may_reroll, spend_gear
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS, Skill
from vulcania.dice.log import Line
from vulcania.dice.tests import LADDER, Roll, Test
from vulcania_web.components.party import party_of, required_sheets, sheets_of
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.components.roll.setup import Setup
from vulcania_web.components.roll.task_panel import over_page
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Calling:
    call: Call = field(default_factory=lambda: Call(name=""))
    asked: tuple[str, ...] = ()
    skill: Subject | None = None
    together: bool = False
    flipped: frozenset[tuple[str, str]] = frozenset()
    """Each is a character's id and one of their toggles."""
    rolls: Mapping[str, Roll] = field(default_factory=dict)
    ruined: Mapping[str, str] = field(default_factory=dict)
    """The possession that the Narrator has chosen for each character to lose."""


class CallRow(NamedTuple):
    sheet: Sheet
    test: Test
    roll: Roll | None
    steps: tuple[Step, ...]
    befalls: str
    may_reroll: bool
    ruined: str | None
    """The possession that they lose. None unless the call and the roll cost them one."""


def _tests(app: App, calling: Calling) -> dict[str, Test]:
    """The Tests of the whole party, with the help that the one who rolls for a group gets."""
    tests = {}
    for sheet in sheets_of(app):
        id = sheet.character.id
        flipped = [toggle for who, toggle in calling.flipped if who == id]
        tests[id] = test_for(calling.call, sheet, calling.skill, flipped)
    return tests | _rolling(calling, tests)


def _rolling(calling: Calling, tests: Mapping[str, Test]) -> dict[str, Test]:
    asked = {id: test for id, test in tests.items() if id in calling.asked}
    return together(asked) if calling.together and asked else asked


def _rows(app: App, calling: Calling) -> list[CallRow]:
    rows, call = [], calling.call
    for id, test in _tests(app, calling).items():
        sheet, roll = app.sheet(id), calling.rolls.get(id)
        steps = consequences(call, sheet, roll) if roll or (call.inevitable and id in calling.asked) else ()
        hurts = any(step.do in ("damage", "die") for step in steps)
        again = roll is not None and may_reroll(roll, wounds_left=sheet.wounds_left, causes_damage=hurts)
        ruined = calling.ruined.get(id, first_ruined(sheet)) if call.ruins and roll and roll.catastrophic else None
        rows.append(CallRow(sheet, test, roll, steps, in_words(steps, sheet.catalogue), again, ruined))
    return rows


def panel(app: App) -> Markup:
    calling = app.view(Calling)
    told = {id: telling(calling.call, roll) for id, roll in calling.rolls.items()}
    values = {"calling": calling, "call": calling.call, "told": told, "ladder": LADDER, "every_skill": SKILLS}
    return render("pages/narrator/calls.html", app=app, rows=_rows(app, calling), **values)


@action
def begin(app: App, call: Call, as_group: bool = False) -> None:
    """Call for a Test. With no party on the device, it is a bare die against the same Difficulty."""
    if not (sheets_of(app) or call.inevitable):
        app.set_view(Setup(difficulty=call.difficulty, modifier=call.modifier))
        app.open(over_page)
        return
    call = replace(call, weather=call.weather or party_of(app).weather)
    asked = first_asked(call, required_sheets(app))
    app.set_view(Calling(call, asked, None if call.skills else "senses", as_group))
    app.open(panel)


@action
def hidden(app: App, skill: Skill, character: str = "") -> None:
    """Roll at once, for one character or for all."""
    begin(app, Call(name=f"Hidden {title(skill)}", page=60, skills=(skill,), hidden=True))
    if character:
        _change(app, asked=(character,))
    roll(app)


def _change(app: App, **changes: Any) -> None:
    app.set_view(replace(app.view(Calling), **changes))


def _change_call(app: App, **changes: Any) -> None:
    _change(app, call=replace(app.view(Calling).call, **changes))


@action
def ask(app: App, id: str) -> None:
    _change(app, asked=toggled(app.view(Calling).asked, id))


@action
def set_skill(app: App, skill: Subject | None) -> None:
    _change(app, skill=skill)


@action
def set_together(app: App, on: bool) -> None:
    calling = app.view(Calling)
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
    _change(app, flipped=app.view(Calling).flipped ^ {(id, toggle)})


@action
def ruin(app: App, id: str, **chosen: str) -> None:
    _change(app, ruined={**app.view(Calling).ruined, id: "".join(chosen.values())})


@action
def set_difficulty(app: App, difficulty: int) -> None:
    """Set the call's Difficulty. Rolls already made are judged again."""
    rolls = app.view(Calling).rolls
    _change_call(app, difficulty=difficulty)
    _change(app, rolls={id: replace(each, test=each.test.against(difficulty)) for id, each in rolls.items()})


@action
def roll(app: App) -> None:
    calling = app.view(Calling)
    tests = _tests(app, calling)
    rolling = _rolling(calling, tests)
    if not rolling:
        raise Refusal("Choose who rolls.")
    for id in rolling:
        _record(app, id, tests[id].roll(app.dice))
        if not calling.call.hidden:
            app.store.put(after_test(app.sheet(id), tests[id]))
    _announce(app, *app.view(Calling).rolls)


def _announce(app: App, *ids: str) -> None:
    rolls = [app.view(Calling).rolls[id] for id in ids]
    app.announce(". ".join(f"{each.test.who} {each.total} {each.verdict}" for each in rolls))


def _record(app: App, id: str, result: Roll, note: str = "") -> None:
    """Log a roll. A hidden Test stays out of the log, which players may see."""
    calling = app.view(Calling)
    _change(app, rolls={**calling.rolls, id: result})
    if not calling.call.hidden:
        app.log(Line(roll=result, text=note))


@action
def start_over(app: App) -> None:
    _change(app, rolls={})


@action
def try_again(app: App, id: str) -> None:
    app.store.put(spend_gear(app.sheet(id), starting_gears(app)))
    _record(app, id, app.view(Calling).rolls[id].test.roll(app.dice), "Rolled again for a Gear of Fate.")
    _announce(app, id)


@action
def twist(app: App, id: str, fate: Literal["negated", "worsened"]) -> None:
    """Spend the Narrator's Gear, which goes to the player (p. 65)."""
    party = [sheet.character for sheet in sheets_of(app)]
    app.store.put(given_a_gear(app.sheet(id).character, party, waived=app.waived))
    _record(app, id, replace(app.view(Calling).rolls[id], fate=fate), "The Narrator spent a Gear of Fate.")
    _announce(app, id)


def _tested_luck(app: App, fallen: Sheet) -> Line:
    """Roll the Luck Test of someone who has just fallen. Whoever falls Dying tests Luck at once (p. 120)."""
    luck = CheatDeath().test(fallen).roll(app.dice)
    result = CheatDeath().resolve(fallen, luck, app.dice)
    app.store.put(result.character)
    return Line(roll=luck, text=f"{fallen.character.name} tests Luck against the bleeding. {' '.join(result.lines)}")


@action
def apply(app: App) -> None:
    calling = app.view(Calling)
    news: list[Line] = []
    for row in _rows(app, calling):
        if row.steps:
            outcome = suffer(row.sheet, calling.call.name.partition(":")[0], row.steps, app.dice)
            app.store.put(outcome.character)
            news += outcome.lines
            if in_danger(fallen := app.sheet(outcome.character.id)) and not row.sheet.dying:
                news.append(_tested_luck(app, fallen))
        for owned, entry in row.sheet.owned:
            if owned.id == row.ruined:
                app.store.put(consume(app.sheet(row.sheet.character.id).character, owned.id))
                news.append(Line(text=f"{row.sheet.character.name}'s {entry.name} is destroyed."))
    app.log(*news)
    _change(app, rolls={}, asked=())
    app.close()
    app.say(" ".join(line.text for line in news).strip() or "Nobody is harmed.", undo=True)
