"""#/learn: the rules in a minute, rolled as they are read (pp. 59-65, 111-115). Nothing here is saved."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from markupsafe import Markup

from vulcania.activities.sheet import tiles
from vulcania.catalogue.bars import bar_for
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.sheet import Sheet
from vulcania.character.state import may_reroll, may_upgrade
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import FACES, LADDER, Roll, Test
from vulcania.engine.state.table_settings import HOUSE_STARTING_GEARS
from vulcania_web.components.pregens import pregens
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.practice import PRACTICE
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

HERO, FOE, WEAPON = "raul-van-goof", "scum-newbie", "rifle"
Lesson = Literal["climb", "leap", "bluff", "shot", "dodge"]


@dataclass(frozen=True)
class Primer:
    """The latest roll of each lesson, and the Gears of Fate that the reader has spent."""

    rolls: tuple[tuple[Lesson, Roll], ...] = ()
    thrown: tuple[Lesson, ...] = ()
    spent: int = 0
    aimed: bool = False


class GearUses(NamedTuple):
    reroll: bool
    upgrade: bool


@cache
def _tests() -> dict[Lesson, Test]:
    """Work out each lesson's Test from the hero's sheet, as a tap on that sheet would."""
    sheet, foe = Sheet(pregens()[HERO], BOOK), BOOK.adversaries[FOE]
    scene, who = tiles.by_themselves(sheet)
    weapon = next(each.possession.id for each in sheet.weapons if each.entry.id == WEAPON)
    lessons: dict[Lesson, tuple[str, int | None]] = {
        "climb": ("athletics", LADDER["Routine"]),
        "leap": ("agility", LADDER["Routine"]),
        "bluff": ("cunning", LADDER["Challenging"]),
        "shot": (weapon, foe.evade),
        "dodge": ("dodge", foe.attacks[0].difficulty),
    }
    return {id: tiles.shown_test(scene, who, subject).against(against) for id, (subject, against) in lessons.items()}


def _test(view: Primer, lesson: Lesson) -> Test:
    return _tests()[lesson].plus("Aimed", 1 if lesson == "shot" and view.aimed else 0)


def _gear_uses(roll: Roll | None) -> GearUses:
    if roll is None or roll.fate:
        return GearUses(reroll=False, upgrade=False)
    reroll = not roll.success and may_reroll(roll, wounds_left=0, causes_damage=False)
    return GearUses(reroll, may_upgrade(roll))


def page(app: App) -> Markup:
    view = app.view(Primer)
    rolls = dict(view.rolls)
    return render(
        "pages/learn/primer.html",
        app=app,
        view=view,
        hero=pregens()[HERO],
        tests={lesson: _test(view, lesson) for lesson in _tests()},
        rolls=rolls,
        faces=[Roll(test=_tests()["leap"], die=die) for die in FACES],
        gears=HOUSE_STARTING_GEARS - view.spent,
        gear_uses=_gear_uses(rolls.get("bluff")),
        bar=bar_for(app.catalogue, WEAPON),
        practice=address("fight", PRACTICE),
    )


def _show(app: App, lesson: Lesson, roll: Roll) -> None:
    view = app.view(Primer)
    app.set_view(replace(view, rolls=tuple({**dict(view.rolls), lesson: roll}.items()), thrown=(*view.thrown, lesson)))
    app.announce(f"{roll.arithmetic}. {roll.verdict}.")


@action
def roll(app: App, lesson: Lesson) -> None:
    _show(app, lesson, _test(app.view(Primer), lesson).roll(app.dice))


@action
def try_face(app: App, die: int) -> None:
    _show(app, "leap", Roll(test=_tests()["leap"], die=die))


@action
def spend_gear(app: App, *, upgrade: bool) -> None:
    view = app.view(Primer)
    last = dict(view.rolls).get("bluff")
    uses = _gear_uses(last)
    if last is None or view.spent >= HOUSE_STARTING_GEARS or not (uses.upgrade if upgrade else uses.reroll):
        raise Refusal("A Gear of Fate cannot do that now.", 65)
    app.set_view(replace(view, spent=view.spent + 1))
    _show(app, "bluff", replace(last, fate="upgraded") if upgrade else last.test.roll(app.dice))


@action
def take_gears_back(app: App) -> None:
    app.set_view(replace(app.view(Primer), spent=0))


@action
def aim(app: App) -> None:
    view = app.view(Primer)
    app.set_view(replace(view, aimed=not view.aimed))


def preload() -> None:
    _tests()
