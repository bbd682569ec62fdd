"""The roll panel: set a Test up, see its chance, and roll it."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from vulcania.character.state import after_test
from vulcania.dice.tests import LADDER
from vulcania.dice.variants import EXTENDED_TIME, opposed_by
from vulcania.skills import SKILLS
from vulcania_web.actions import FieldRefusal, action, dialog
from vulcania_web.app import App
from vulcania_web.dice.aftermath import offers
from vulcania_web.dice.setup import Kind, Setup, planned, sheet_for, show
from vulcania_web.templates import render


def panel(app: App) -> Markup:
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    test = planned(sheet, setup)
    plain = sheet is not None and setup.subject in SKILLS and setup.kind != "item"
    return render(
        "dice/panel.html",
        app=app,
        setup=setup,
        sheet=sheet,
        test=test,
        offers=offers(app, sheet, setup),
        uses=[use for use in sheet.catalogue.proficiencies if use.skill == test.skill] if sheet and plain else [],
        ladder=LADDER,
        opposed_by=opposed_by(test.skill) if test.skill else "",
        covers=EXTENDED_TIME.get(setup.difficulty or 0),
    )


@dialog
def over_page(app: App) -> Markup:
    setup = app.view(Setup)
    return Markup("<h2>{}</h2>{}").format(planned(sheet_for(app, setup), setup).name, panel(app))


@action
def begin(app: App, character: str, subject: str, difficulty: int | None = None) -> None:
    """Open the panel over the page, for one of a character's Tests."""
    app.set_view(Setup(character=character, subject=subject, difficulty=difficulty))
    app.dialogs = []
    app.open(over_page)


@action
def roll(app: App) -> None:
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    show(app, planned(sheet, setup).roll(app.dice), thrown=True)
    if setup.kind == "extended":
        app.set_view(replace(app.view(Setup), earlier_tests=setup.earlier_tests + 1))
    if sheet and setup.kind != "item":
        app.store.put(after_test(sheet))


def _change(app: App, **changes: Any) -> None:
    app.set_view(replace(app.view(Setup), roll=None, **changes))


@action
def set_difficulty(app: App, difficulty: int | None) -> None:
    """A roll made against an unknown Difficulty is judged once the Narrator names it."""
    if difficulty is not None and not 1 <= difficulty <= 99:
        raise FieldRefusal("difficulty", "A Difficulty is from 1 to 99.")
    last = app.view(Setup).roll
    _change(app, difficulty=difficulty)
    if last and last.test.difficulty is None and difficulty is not None:
        judged = replace(last, test=last.test.against(difficulty))
        app.set_view(replace(app.view(Setup), roll=judged))
        app.announce(judged.verdict)


@action
def flip(app: App, toggle: str) -> None:
    _change(app, flipped=app.view(Setup).flipped ^ {toggle})


@action
def set_kind(app: App, kind: Kind) -> None:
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
