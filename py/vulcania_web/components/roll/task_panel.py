"""The roll panel: set a Test up, see its chance, and roll it."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from vulcania.catalogue.vocabulary import Fact
from vulcania.character.sheet import Sheet
from vulcania.character.state import after_test
from vulcania.character.tasks import Task
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.dice.tests import LADDER, Test
from vulcania.dice.variants import EXTENDED_TIME, opposed_by
from vulcania_web.components.roll import combat
from vulcania_web.components.roll.after_roll import offers
from vulcania_web.components.roll.setup import RollKind, Setup, is_current, judge, planned, recounted, sheet_for, show
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def panel(app: App) -> Markup:
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    test = _on_show(sheet, setup)
    last = _open_to_change(app, setup.last)
    plain = (
        sheet is not None and setup.subject in SKILLS and setup.kind != "item" and not (setup.task or setup.companion)
    )
    fighting = not setup.task and (setup.companion or setup.subject not in SKILLS)
    return render(
        "components/roll/task_panel.html",
        app=app,
        setup=setup,
        sheet=sheet,
        test=test,
        offers=offers(app, sheet, setup),
        uses=[use for use in sheet.catalogue.proficiencies if use.skill == test.skill] if sheet and plain else [],
        explained=plain,
        ladder=LADDER,
        combat=combat.parts(app, sheet, setup) if sheet and fighting else None,
        current=sheet is not None and is_current(app, setup),
        last=last and last.roll,
        blinded=sheet and sheet.has_rule("cannot-see"),
        concentrates=plain and test.skill == "discipline" and sheet and sheet.has_rule("no-concentration-tests"),
        picks_locks=sheet and setup.use == "lock-picking" and sheet.in_force.rule("sure-lock-picking", sheet.facts),
        opposed_by=opposed_by(test.skill) if test.skill else "",
        covers=EXTENDED_TIME.get(setup.difficulty or 0),
    )


def _on_show(sheet: Sheet | None, setup: Setup) -> Test:
    """The Test that the panel shows. A task is rolled once, and what it was about may be used up by then."""
    return planned(Sheet(setup.roller, sheet.catalogue) if sheet and setup.task and setup.roller else sheet, setup)


def _open_to_change(app: App, setup: Setup | None) -> Setup | None:
    """The setup, if its roll can still change. Its roll can be counted again until something has been made of it."""
    return setup if setup and setup.roll and not setup.acted_on and is_current(app, setup) else None


@dialog
def over_page(app: App) -> Markup:
    setup = app.view(Setup)
    sheet = app.sheet(setup.character) if setup.character else None
    return Markup("<h2>{}</h2>{}").format(_on_show(sheet, setup).name, panel(app))


def open_panel(app: App, setup: Setup) -> None:
    app.set_view(setup)
    app.dialogs = []
    app.open(over_page)


def attempt(app: App, character: str, task: Task) -> None:
    """Open the panel for a task, at the Difficulty that the rules give it."""
    open_panel(app, Setup(character=character, task=task, difficulty=task.test(app.sheet(character)).difficulty))


@action
def roll(app: App) -> None:
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    if sheet and setup.strike:
        setup.strike.of(sheet).require_ready(waived=app.waived)
    rolled = planned(sheet, setup).roll(app.dice)
    character = after_test(sheet, rolled.test) if sheet and setup.kind != "item" else None
    if character:
        app.store.put(character)
    earlier = setup.earlier_tests + (setup.kind == "extended")
    before = character if setup.task or setup.strike else None
    setup = replace(setup, roller=sheet.character if sheet else None, result=None, boosts=())
    app.set_view(replace(setup, before=before, earlier_tests=earlier, blind=setup.difficulty is None))
    show(app, rolled, thrown=True)


@action
def go_on(app: App) -> None:
    """Go on to the Test that follows from this one, if any."""
    setup = app.view(Setup)
    if setup.result and setup.result.then:
        attempt(app, setup.character, setup.result.then)
    else:
        app.set_view(Setup(character=setup.character))
        app.dialogs = []


@action
def rule(app: App, success: bool) -> None:
    """The Narrator says how it went without naming the Difficulty."""
    setup = app.view(Setup)
    if setup.roll:
        app.set_view(replace(setup, ruled=success))
        judge(app, setup.roll)


def _change(app: App, **changes: Any) -> None:
    """Change the panel's settings.

    A task is rolled once, so a change after its roll is meant for that. Otherwise it may be for the next.
    """
    setup = app.view(Setup)
    last = setup if setup.roll else setup.last
    last = replace(last, **changes) if last and "kind" not in changes else None
    app.set_view(replace(setup, roll=None, result=None, told=(), last=last, **changes))
    if setup.task and setup.roll:
        recount(app)


@action
def recount(app: App) -> None:
    """The settings that were just changed count for the last roll."""
    last = _open_to_change(app, app.view(Setup).last)
    if last is None:
        raise Refusal("The sheet has changed since that roll.")
    app.set_view(last)
    judge(app, recounted(app, last))


@action
def set_difficulty(app: App, difficulty: int | None) -> None:
    """Set the Difficulty.

    A roll made against an unknown Difficulty is judged once the Narrator names it, digit by digit.
    """
    if difficulty is not None and not 1 <= difficulty <= 99:
        raise FieldRefusal("difficulty", "A Difficulty is from 1 to 99.")
    setup = app.view(Setup)
    if setup.roll is None or not setup.blind:
        _change(app, difficulty=difficulty)
        return
    app.set_view(replace(setup, difficulty=difficulty, ruled=None))
    judge(app, replace(setup.roll, test=setup.roll.test.against(difficulty)))


@action
def set_fact(app: App, fact: Fact) -> None:
    _change(app, facts=app.view(Setup).facts ^ {fact})


@action
def flip(app: App, toggle: str) -> None:
    _change(app, flipped=app.view(Setup).flipped ^ {toggle})


@action
def set_kind(app: App, kind: RollKind) -> None:
    _change(app, kind=kind, earlier_tests=0)


@action
def set_modifier(app: App, modifier: int) -> None:
    _change(app, modifier=modifier)


@action
def set_friends(app: App, friends: int) -> None:
    _change(app, friends=friends)


@action
def set_use(app: App, use: str) -> None:
    _change(app, use=use)


@action
def set_item_difficulty(app: App, item_difficulty: int) -> None:
    _change(app, item_difficulty=item_difficulty)


@action
def set_real_dice(app: App, real: bool) -> None:
    app.store.put(replace(app.preferences, real_dice=real))
