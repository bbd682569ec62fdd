"""Letting time pass outside a fight, on the engine's clock."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from vulcania.core.refusal import Refusal
from vulcania.engine.rules import clock
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Downtime(Activity, ABC):
    """Time that passes for one character, awake or not. A fight keeps its own."""

    @property
    def acts(self) -> bool:
        return False

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if not scene.alone:
            raise Refusal(f"{who.name} is in “{scene.saved.name}”, where time passes by turns. Finish that first.")
        self.spend(scene, who)

    @abstractmethod
    def spend(self, scene: Scene, who: Fighter) -> None: ...


@dataclass(frozen=True, kw_only=True)
class PassRound(Downtime):
    kind: str = "pass-round"

    def spend(self, scene: Scene, who: Fighter) -> None:
        clock.pass_round(scene, who)
