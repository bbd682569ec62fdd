"""The Narrator's word on a timed Bomb or a mine (p. 85)."""

from dataclasses import dataclass

from vulcania.core.refusal import Refusal
from vulcania.engine.rules import rigging
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class SetOff(Activity):
    """Set off the rigged Bomb with this `number` now, or with `defused` take it away."""

    kind: str = "set-off"
    number: int
    defused: bool = False

    @property
    def is_narrators(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        rigged = next((each for each in scene.rigged if each.number == self.number), None)
        if rigged is None:
            raise Refusal("That Bomb is no longer there.")
        if self.defused:
            rigging.take_away(scene, rigged)
            scene.say(f"The {rigged.name} is defused.", "effect")
        else:
            rigging.go_off(scene, rigged)
