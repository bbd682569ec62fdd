"""The dice page: the roll panel for anyone or no one, and the log."""

from markupsafe import Markup

from vulcania.activities.sheet.on_paper import PaperAttack, PaperDefence, PaperInitiative
from vulcania.activities.sheet.tests import BareTest, SkillTest
from vulcania.character.character import Character
from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.core.names import title
from vulcania.core.skills import SKILLS
from vulcania.dice.log import Log
from vulcania.engine.state.roll_setup import AS_IT_IS, RollSetup
from vulcania_web.components.party import characters_here
from vulcania_web.components.roll.combat import IN_MELEE
from vulcania_web.components.roll.panel import RollPanel, command_for, panel, set_up
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

LINES_SHOWN = 20
FIRST_SUBJECT = "athletics"


def page(app: App) -> Markup:
    if not app.dialogs and _subject(app) is None:
        kept = _sheet(app)
        _choose(app, kept.character.id if kept else "", FIRST_SUBJECT, AS_IT_IS)
    sheet = _sheet(app)
    subjects: list[tuple[str, str]] = [(subject, title(subject)) for subject in (*SKILLS, *ROLLED_WITH, "unarmed")]
    subjects += [(weapon.possession.id, weapon.entry.name) for weapon in (sheet.weapons if sheet else ())]
    return render(
        "pages/dice/page.html",
        app=app,
        subject=_subject(app),
        sheet=sheet,
        characters=[*characters_here(app).items()],
        subjects=subjects,
        panel=panel(app) if _subject(app) is not None else "",
        lines=app.store.one(Log).lines[: -LINES_SHOWN - 1 : -1],
    )


def _sheet(app: App) -> Sheet | None:
    id = app.view(RollPanel).command.who
    return app.sheet(id) if app.store.get(Character, id) else None


def _subject(app: App) -> str | None:
    """Name what the panel is set up for, unless that is something that this page does not list, or that is gone."""
    sheet = _sheet(app)
    match app.view(RollPanel).command:
        case BareTest():
            return ""
        case SkillTest(skill=skill, companion="") if sheet:
            return skill
        case PaperDefence(guard=guard) if sheet:
            return guard
        case PaperInitiative() if sheet:
            return "initiative"
        case PaperAttack(arm=arm, companion="") if sheet:
            weapon = arm.removesuffix(IN_MELEE)
            return weapon if weapon in ("unarmed", *(each.possession.id for each in sheet.weapons)) else None
    return None


def _choose(app: App, character: str, subject: str, setup: RollSetup) -> None:
    kept = RollSetup(difficulty=setup.difficulty)
    set_up(app, command_for(character, subject, kept) if character else BareTest(setup=kept))


@action
def choose_character(app: App, character: str) -> None:
    _choose(app, character, FIRST_SUBJECT, app.view(RollPanel).command.setup)


@action
def choose_subject(app: App, subject: str) -> None:
    command = app.view(RollPanel).command
    _choose(app, command.who, subject, command.setup)
