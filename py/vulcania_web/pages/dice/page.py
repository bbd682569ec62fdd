"""The dice page: the roll panel for anyone or no one, and the log."""

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.character.sheet import ROLLED_WITH
from vulcania.core.names import title
from vulcania.core.skills import SKILLS
from vulcania.dice.log import Log
from vulcania_web.components.roll.setup import Setup, sheet_for
from vulcania_web.components.roll.task_panel import panel
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

LINES_SHOWN = 20


def page(app: App) -> Markup:
    if not app.dialogs and _is_stale(app):
        kept = sheet_for(app, app.view(Setup))
        app.set_view(Setup(character=kept.character.id if kept else ""))
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    subjects: list[tuple[str, str]] = [(subject, title(subject)) for subject in (*SKILLS, *ROLLED_WITH, "unarmed")]
    subjects += [(weapon.possession.id, weapon.entry.name) for weapon in (sheet.weapons if sheet else ())]
    return render(
        "pages/dice/page.html",
        app=app,
        setup=setup,
        sheet=sheet,
        characters=sorted(((each.id, each.name) for each in app.store.all(Character)), key=lambda pair: pair[1]),
        subjects=subjects,
        panel=panel(app),
        lines=app.store.one(Log).lines[: -LINES_SHOWN - 1 : -1],
    )


def _is_stale(app: App) -> bool:
    """The panel was last set up elsewhere for something that this page does not list, or that is gone."""
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    if sheet is None:
        return bool(setup.character)
    weapons = [each.possession.id for each in sheet.weapons]
    return bool(setup.task or setup.companion) or setup.subject not in (*SKILLS, *ROLLED_WITH, "unarmed", *weapons)


@action
def choose_character(app: App, character: str) -> None:
    app.set_view(Setup(character=character, difficulty=app.view(Setup).difficulty))


@action
def choose_subject(app: App, subject: str) -> None:
    setup = app.view(Setup)
    app.set_view(Setup(character=setup.character, subject=subject, difficulty=setup.difficulty))
