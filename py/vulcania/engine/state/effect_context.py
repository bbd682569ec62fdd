"""What an attack or an effect knows while it is being carried out."""

from dataclasses import dataclass, field

from vulcania.battlefield.grid import Square
from vulcania.catalogue.effects import Area
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.vocabulary import Fact, StepKind
from vulcania.character.character import ActiveCondition
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order

Extras = tuple[tuple[str, int], ...]
"""Named modifiers that the fight adds to a roll."""
BEFORE_THE_HIT: frozenset[StepKind] = frozenset({"extra-damage", "widen", "return-bomb"})
"""These change the hit or blast that they come with, so they are carried out ahead of it."""


@dataclass(slots=True)
class Blow:
    """One attack. `payload` is a Bomb or dose whose steps replace the damage; `round` is special ammunition."""

    attacker: Fighter
    arm: Arm
    order: Order
    facts: dict[Fact, bool]
    area: Area | None = None
    aim: Square | None = None
    payload: Item | None = None
    round: Item | None = None
    aim_bonus: int = 0
    penalty: Extras = ()
    die: int = 0
    bonus: int = 0
    """Damage that the die itself adds, as an overload's does."""
    dealt: int = 0
    struck: list[Fighter] = field(default_factory=list)
    returned: bool = False
    potent: bool = False
    """The Opportunity went to the Bomb that it carries."""

    @property
    def bursts_at(self) -> Square | None:
        """Where on the map its area lands, unless that is a cone or a line, which starts at the attacker."""
        return self.aim if self.area and self.area.shape in ("square", "radius") else None


@dataclass(slots=True)
class EffectContext:
    """Steps on their way: `holder` has the effect, and `target` is the other side of its roll."""

    name: str
    holder: Fighter
    target: Fighter | None = None
    blow: Blow | None = None
    possession: str = ""
    item: str = ""
    """What a Complexity was read from."""
    active: ActiveCondition | None = None
    """The condition whose effect this is."""
    area: Area | None = None
    aim: Square | None = None
    covered: list[Fighter] | None = None
    """Whom the area affects, once that is known."""
    armor_counts: bool = True
    """Damage Reduction applies only after an attack (p. 118)."""
    of_opportunity: bool = False
    extra_damage: int = 0
    dose: Item | None = None
    """What it has injected, once that is paid for."""
    from_sheet: bool = False
    """It comes from a sheet, so what falls on foes is told to the table."""
    amount: int = 0
    """What its Test counts of those on paper."""
    picked: dict[str, list[Fighter]] = field(default_factory=dict)
    inflicted: list[tuple[Fighter, str]] = field(default_factory=list)
