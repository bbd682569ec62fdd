"""The plain Tests: of a character's or a companion's Skill, and of a bare die (pp. 59-64)."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.character.inventory import companions
from vulcania.core.bounds import Between
from vulcania.core.skills import Skill
from vulcania.dice.tests import Test
from vulcania.dice.variants import item_test
from vulcania.engine.rules import paper, roll_call, rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class SkillTest(Activity):
    """A Test that takes no part of a turn."""

    kind: str = "skill-test"
    skill: Skill
    companion: str = ""
    """The drone, swarm or animal that it is rolled for."""

    def carry_out(self, scene: Scene) -> None:
        rolling.skill_roll(scene, roller(scene, self.who, self.companion), self.skill, None)


def roller(scene: Scene, character: str, companion: str = "") -> Fighter:
    """Find whom a character rolls for: themselves, or one of their companions."""
    return companion_of(scene, scene[character], companion) if companion else scene[character]


def companion_of(scene: Scene, master: Fighter, id: str) -> Fighter:
    """Find a companion in the fight or, outside one, bring it into the scene."""
    combatant = roll_call.follower(master, companions.companion(master.sheet, id))
    return scene.enter(combatant) if scene.alone and combatant.id not in scene.fighters else scene[combatant.id]


@dataclass(frozen=True, kw_only=True)
class BareTest(Activity):
    """A die with no sheet behind it: the setup's modifier is its score, or it is an item's Test (p. 64)."""

    kind: str = "bare-test"
    item_difficulty: Annotated[int, Between(1, 99)] | None = None

    def carry_out(self, scene: Scene) -> None:
        test, setup = Test(name="Test").plus("Score", self.setup.modifier), replace(self.setup, modifier=0)
        if self.item_difficulty:
            test, setup = item_test(self.item_difficulty), self.setup
        with paper.foe(scene) as nobody:
            rolling.roll(scene, nobody, test, setup=setup)
