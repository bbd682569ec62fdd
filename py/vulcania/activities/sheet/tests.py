"""The plain Tests: of a character's or a companion's Skill, and of a bare die (pp. 59-64)."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.core.bounds import Between
from vulcania.core.skills import Skill
from vulcania.dice.tests import Test
from vulcania.dice.variants import item_test
from vulcania.engine.rules import paper, rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class SkillTest(Activity):
    """A Test that takes no part of a turn."""

    kind: str = "skill-test"
    skill: Skill

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if not who.standing:
            scene.forbid(f"{who.name} is {'dead' if who.status == 'dead' else 'down'}, and makes no Tests.", 120)
        rolling.skill_roll(scene, who, self.skill, None)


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
