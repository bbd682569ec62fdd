"""A shaman's search for a spirit, and how far it has come (pp. 29-31)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.stored import Stored
from vulcania.dice.log import Line
from vulcania.dice.total import Total
from vulcania_magazine.quests.tables import Region

Stage = Literal["lore", "search", "attitude", "negotiation", "request", "bargain", "done"]
Verdict = Literal["critical", "success", "failure", "fumble"]

HOURS_PER_ENCOUNTER = 4


@dataclass(frozen=True, kw_only=True)
class Contest(Stored):
    """A skill roll that waits for its verdict: criticals, fumbles and opposed rolls are in RuneQuest's core book."""

    skill: str
    chance: Total
    roll: int
    resistance: int | None = None
    spirit_roll: int = 0

    @property
    def likely(self) -> Verdict | None:
        """What rolling under the skill shows, unless both sides fared alike."""
        made = self.roll <= self.chance.value
        if self.resistance is not None and made == (self.spirit_roll <= self.resistance):
            return None
        return "success" if made else "failure"

    def __str__(self) -> str:
        spirit = "" if self.resistance is None else f"; the spirit, {self.spirit_roll} against {self.resistance}%"
        return f"{self.skill}: {self.roll} against {self.chance.value}%{spirit}"


@dataclass(frozen=True, kw_only=True)
class Quarry(Stored):
    """A spirit that is sought or met."""

    name: str
    intensity: Annotated[int, Between(1, 99)] = 1
    persistence: Annotated[int, Between(0, 999)] | None = None


@dataclass(frozen=True, kw_only=True)
class Quest(Stored):
    id: str = field(default_factory=new_id)
    name: str
    spirit: Quarry
    stage: Stage = "lore"
    contest: Contest | None = None
    lore: Annotated[int, Between(0, 999)] | None = None
    spirit_walking: Annotated[int, Between(0, 999)] | None = None
    influence: Annotated[int, Between(0, 999)] | None = None
    lore_entries: Mapping[str, str] = field(default_factory=dict)
    """What was entered for the last Lore roll, to start the next from."""
    researched: bool = False
    """A Lore roll has failed, which helps the next."""
    hours: int = 0
    region: Region = "border"
    encounters: int = 0
    sighting: str = ""
    met: Quarry | None = None
    """The latest random encounter, in words, and its spirit if it has one."""
    attitude: str = ""
    goodwill: int = 0
    """The attitude's modifier to Influence."""
    ally: bool = False
    requests: tuple[str, ...] = ()
    difficulty: str = ""
    result: str = ""
    log: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        if self.contest and self.stage not in ("lore", "search", "negotiation"):
            raise ValueError("has a roll waiting at a stage that needs none")

    @property
    def encounters_due(self) -> int:
        return max(0, self.hours // HOURS_PER_ENCOUNTER - self.encounters)

    def noting(self, text: str, /, *, override: bool = False, **changes: Any) -> "Quest":
        return replace(self, log=(*self.log, Line(text=text, override=override)), **changes)
