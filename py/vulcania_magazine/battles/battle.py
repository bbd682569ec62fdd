"""Two forces, and how their battle stands."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from vulcania.core.bounds import Between, require_range
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Large, Stored
from vulcania.dice.log import Line
from vulcania.dice.total import Total

Unit = Literal["boarders", "medics", "artillery", "scouts"]
Role = Literal["infantry", "marine", "gunner", "warship-pilot", "fighter-pilot", "medic", "scout"]
TurnLength = Literal["untimed", "minutes", "hours"]

LARGEST_FORCE = 10**12
STRUCTURE_PER_SOLDIER = 5
SMALLEST_STRENGTH = 5


@dataclass(frozen=True, kw_only=True)
class Squadron(Stored):
    """Vulcania airships of one model. Counting their Hull as Structure is this app's adaptation."""

    name: str
    hull: Annotated[int, Between(1, 999_999)]
    count: Annotated[int, Between(1, 999_999)] = 1


@dataclass(frozen=True, kw_only=True)
class Force(Stored):
    name: str
    soldiers: Annotated[int, Between(0, LARGEST_FORCE)] = 0
    structure: Annotated[int, Between(0, LARGEST_FORCE)] = 0
    """Of ships, or on the ground of vehicles and fortifications."""
    fleet: tuple[Squadron, ...] = ()
    tech_level: Annotated[int, Between(0, 99)] | None = None
    """Counts only when both sides have one."""
    training: Annotated[int, Between(-3, 3)] = 0
    leadership: Annotated[int, Between(-99, 99)] | None = 0
    """The commander's DM, or None to make no speech."""
    tactics: Annotated[int, Between(-99, 99)] = 0
    conditions: Annotated[int, Between(-99, 99)] = 0
    """The DM for weather, light and the like."""
    units: tuple[Unit, ...] = ()
    sabotage: bool = False
    """Its scouts hinder the enemy's commander and do not help their own."""

    inspiration: Annotated[int, Between(-999, 999)] = 0
    """The Effect of the Leadership throw."""
    strength: Annotated[int, Between(0, 10**15)] = 0
    by_turn: tuple[Large, ...] = ()
    """Force Strength at the start, then after each turn."""
    damage: Large = 0
    restored: Large = 0
    captured: Annotated[int, Between(0, LARGEST_FORCE)] = 0
    """Structure lost to boarders."""

    openings: Total = Total()
    """What adds to Force Effectiveness this turn only."""
    reports: Total = Total()
    """What scouts on either side add to this turn's Tactics throw."""
    repairs: Annotated[int, Between(0, 999)] = 0
    """Player characters' successes as medics this turn."""
    suppressed: tuple[Unit, ...] = ()
    boarded: bool = False
    """Its boarding team has set out this turn."""

    @property
    def all_structure(self) -> int:
        return self.structure + sum(squadron.hull * squadron.count for squadron in self.fleet)

    def fields(self, unit: Unit) -> bool:
        return unit in self.units and unit not in self.suppressed and not (unit == "boarders" and self.boarded)


@dataclass(frozen=True, kw_only=True)
class BattleTrap(Stored):
    id: str = field(default_factory=new_id)
    side: Annotated[int, Between(0, 1)]
    skill: Annotated[int, Between(-99, 99)]
    concealment: Annotated[int, Between(-999, 999)]
    """The Effect of setting it, which counts against a search."""
    state: Literal["hidden", "found", "deployed"] = "hidden"


@dataclass(frozen=True, kw_only=True)
class Hero(Stored):
    """A player character in the battle."""

    id: str = field(default_factory=new_id)
    name: str
    side: Annotated[int, Between(0, 1)]
    role: Role
    facing: int = 0
    """The row of the encounter table that was rolled and is not settled yet."""
    busy: bool = False
    """Has had this turn's encounter, or spent the turn searching."""
    carried: int = 0
    """The bonus to the next task roll."""
    marks: tuple[str, ...] = ()
    """Injuries, Contacts, Rivals and the like, to take back to the character."""

    def __post_init__(self) -> None:
        require_range("facing", self.facing, 0, 1 if self.role in ("medic", "scout") else 6)

    def require_free(self) -> None:
        if self.busy or self.facing:
            raise Refusal(f"{self.name} has already acted this turn.")


@dataclass(frozen=True, kw_only=True)
class Battle(Stored):
    """A mass battle. A side is 0 or 1: its place in `forces`."""

    id: str = field(default_factory=new_id)
    name: str
    forces: tuple[Force, ...] = (Force(name="Attackers"), Force(name="Defenders"))
    ground: bool = False
    ambusher: Annotated[int, Between(0, 1)] | None = None
    longer: bool = False
    tech_defense: bool = False
    turn_length: TurnLength = "untimed"

    minutes: Large = 0
    retreated: Annotated[int, Between(0, 1)] | None = None
    traps: tuple[BattleTrap, ...] = ()
    heroes: tuple[Hero, ...] = ()
    log: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        if len(self.forces) != 2 or len(self.forces[0].by_turn) != len(self.forces[1].by_turn):
            raise ValueError("should have two forces that have fought the same number of turns")

    @property
    def turn(self) -> int:
        """The turn being fought, or 0 during the setup."""
        return len(self.forces[0].by_turn)

    def size(self, side: int, less_structure: int = 0) -> int:
        """A force's size: Structure in a fleet action; on the ground, soldiers (p. 54)."""
        force = self.forces[side]
        structure = max(0, force.all_structure - less_structure)
        return force.soldiers + structure // STRUCTURE_PER_SOLDIER if self.ground else structure

    @property
    def scale(self) -> int:
        """The power of ten that both sizes are divided by."""
        smaller, scale = min(self.size(0), self.size(1)), 1
        while -(-smaller // (scale * 10)) >= SMALLEST_STRENGTH:
            scale *= 10
        return max(1, scale // 10) if self.longer else scale

    def scaled(self, side: int, less_structure: int = 0) -> int:
        return -(-self.size(side, less_structure) // self.scale)

    def strength(self, side: int) -> int:
        return self.forces[side].strength if self.turn else self.scaled(side)

    def tech_lead(self, side: int) -> int:
        own, enemy = self.forces[side].tech_level, self.forces[1 - side].tech_level
        return 0 if own is None or enemy is None else max(0, own - enemy)

    def effectiveness(self, side: int) -> Total:
        """Force Effectiveness (pp. 54-55). The ratio follows the present Strengths (p. 56)."""
        force, own, enemy = self.forces[side], self.strength(side), self.strength(1 - side)
        standing = (
            Total()
            .plus("Numbers", own // enemy if own > enemy > 0 else 0)
            .plus("Tech Level", self.tech_lead(side))
            .plus("Training", force.training)
            .plus("Leadership", force.inspiration)
        )
        return Total(terms=standing.terms + force.openings.terms)

    @property
    def result(self) -> str:
        """How it ended, or nothing while it goes on."""
        if self.retreated is not None:
            return f"Victory for {self.forces[1 - self.retreated].name}: the enemy has retreated."
        standing = [force.name for force in self.forces if force.strength]
        if not self.turn or len(standing) == 2:
            return ""
        return f"Victory for {standing[0]}: the enemy is destroyed." if standing else "Both forces are destroyed."

    def hero(self, id: str) -> Hero:
        for hero in self.heroes:
            if hero.id == id:
                return hero
        raise Refusal("That character has left the battle.")

    def require_fighting(self) -> None:
        if not self.turn or self.result:
            raise Refusal("The battle is over." if self.turn else "The battle has not begun.")

    def with_force(self, side: int, /, **changes: Any) -> "Battle":
        forces = list(self.forces)
        forces[side] = replace(forces[side], **changes)
        return replace(self, forces=tuple(forces))

    def with_hero(self, id: str, /, **changes: Any) -> "Battle":
        return replace(self, heroes=tuple(replace(hero, **changes) if hero.id == id else hero for hero in self.heroes))

    def with_opening(self, side: int, name: str, value: int) -> "Battle":
        return self.with_force(side, openings=self.forces[side].openings.plus(name, value))

    def with_report(self, side: int, name: str, *, sabotage: bool) -> "Battle":
        """The battle after a scout's success: +1 to this side's Tactics throw, or -1 to the enemy's (p. 56)."""
        whose, value = (1 - side, -1) if sabotage else (side, 1)
        return self.with_force(whose, reports=self.forces[whose].reports.plus(name, value))

    def noting(self, text: str, *, override: bool = False) -> "Battle":
        return replace(self, log=(*self.log, Line(text=text, override=override)))
