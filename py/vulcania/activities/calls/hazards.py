"""Traps (pp. 209-213), and the doors, walls and locks of Table 6.3."""

from dataclasses import dataclass, replace
from typing import Literal

from vulcania.activities.calls.calls import Call
from vulcania.catalogue.book import book
from vulcania.catalogue.effects import Step
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Trap(Stored):
    """A trap of the book's. `danger` is None where the trap is inevitable or our copy of the book gives none."""

    id: str
    name: str
    page: int
    summary: str
    activation: Literal["position", "contact"]
    area: str
    spot: int
    deactivate: int
    danger: int | None = None
    inevitable: bool = False
    failure: tuple[Step, ...]
    catastrophe: tuple[Step, ...] = ()
    ruins: bool = False
    more: tuple[Call, ...] = ()

    def _call(self, verb: str) -> Call:
        return Call(name=f"{self.name}: {verb}", cause=self.name, page=self.page)

    @property
    def spotting(self) -> Call:
        spot = replace(self._call("spot it"), skills=("analysis",), difficulty=self.spot)
        return replace(spot, hidden=True, about="searching", passed="The trigger is found, and can be disarmed.")

    @property
    def disarming(self) -> Call:
        return replace(
            self._call("disarm it"),
            skills=("handicraft",),
            difficulty=self.deactivate,
            proficiency="deactivating-traps",
            one_rolls=True,
            passed="It is disarmed.",
            failed="It is still armed.",
            catastrophic="It goes off: spring it.",
        )

    @property
    def springing(self) -> Call:
        """The call that a sprung trap makes. Reflexes avoids a hazard (p. 68)."""
        unknown = " The app does not have its Danger: set it from your book." * (not (self.danger or self.inevitable))
        return replace(
            self._call("sprung"),
            note=f"Choose who is caught: {self.area}.{unknown}",
            skills=("reflexes",),
            difficulty=self.danger,
            singled_out=self.inevitable or self.area == "one target",
            inevitable=self.inevitable,
            failure=self.failure,
            catastrophe=self.catastrophe,
            ruins=self.ruins,
        )


@dataclass(frozen=True, kw_only=True)
class Prop(Stored):
    """A door, lock or other thing to get past.

    `difficulty` is to force it, or to pick a lock. With none, no Test will do.
    """

    id: str
    name: str
    sort: Literal["door", "lock", "wall"]
    resistance: int
    wounds: int
    difficulty: int | None

    @property
    def opening(self) -> Call:
        call = Call(name=f"{self.name} {self.sort}", page=213, difficulty=self.difficulty, one_rolls=True)
        if self.sort == "lock":
            return replace(call, skills=("handicraft",), proficiency="lock-picking")
        return replace(call, skills=("strength",))

    def lost_after(self, lost: int, damage: int) -> int:
        """Resistance comes off every blow. It is no armor, so Piercing does not pass it (pp. 131, 213)."""
        return min(self.wounds, lost + max(0, damage - self.resistance))


def traps() -> tuple[Trap, ...]:
    return book("narrator/traps", Trap)


def props() -> dict[str, Prop]:
    return {prop.id: prop for prop in book("narrator/props", Prop)}


def preload() -> None:
    traps()
    props()
