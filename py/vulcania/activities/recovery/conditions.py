"""Conditions put on a character, or ended, by hand (pp. 118-119)."""

from dataclasses import dataclass

from vulcania.activities.recovery.bookkeeping import Bookkeeping
from vulcania.character.character import ActiveCondition
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import conditions
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Suffer(Bookkeeping):
    """A condition for its usual time, with whatever its onset brings."""

    kind: str = "suffer"
    condition: str

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if who.status == "dead":
            raise Refusal(f"{who.name} is dead.", 120)
        conditions.require_susceptible(who, self.condition)
        conditions.inflict(scene, who, ActiveCondition(condition=self.condition))


@dataclass(frozen=True, kw_only=True)
class EndCondition(Bookkeeping):
    kind: str = "end-condition"
    condition: str

    def carry_out(self, scene: Scene) -> None:
        conditions.cure(scene, scene[self.who], self.condition)
