"""The Test that a tile, a printed sheet or a weapon's odds show, from the same modifiers as the roll itself."""

from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.dice.dice import RealDice
from vulcania.dice.tests import Test
from vulcania.engine.queries import facts
from vulcania.engine.rules import paper, rolling
from vulcania.engine.state.arms import UNARMED, Arm, weapon_arm
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State

_PLAIN = Order(do="attack")


def by_themselves(sheet: Sheet) -> tuple[Scene, Fighter]:
    """Make a scene to look at, with only this character in it."""
    id = sheet.character.id
    scene = Scene(State(catalogue=sheet.catalogue, characters={id: sheet.character}), RealDice())
    return scene, scene[id]


def shown_test(scene: Scene, who: Fighter, subject: str) -> Test:
    """Give what a tap would roll now. `subject` is a Skill, "dodge", "evade", "initiative" or the id of a weapon."""
    if subject in SKILLS:
        return rolling.skill_test(scene, who, subject, None, 0)
    with paper.foe(scene) as foe:
        if subject in ROLLED_WITH:
            return rolling.planned(who, subject, facts.truths(scene, who, foe), None)
        return rolling.attack_test(scene, plain_blow(who, subject), foe, None)


def plain_blow(who: Fighter, weapon: str) -> Blow:
    """Give an attack made in no special way."""
    arm = arm_of(who, weapon)
    return Blow(who, arm, _PLAIN, {**arm.facts, "non-lethal": arm.id == UNARMED}, arm.area)


def arm_of(who: Fighter, weapon: str) -> Arm:
    """Find a weapon of theirs, even a broken one."""
    stats = who.stats
    if weapon in stats.arms:
        return stats.arms[weapon]
    for each in (stats.companion or who.sheet).weapons:
        if each.possession.id == weapon:
            return weapon_arm(each)
    raise Refusal(f"{who.name} no longer has that weapon.")
