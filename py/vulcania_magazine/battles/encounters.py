"""What player characters meet in a battle turn (pp. 56-58)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from vulcania.catalogue.book import book
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.dice.dice import Dice
from vulcania.dice.total import signed
from vulcania_magazine.battles.battle import Battle, Hero, Role, Unit
from vulcania_magazine.throws import throw

Consequence = Literal["carry", "opening", "suppress", "repair", "report", "duel", "outmanoeuvred", "gap"]

ACCOLADES_FROM = 3
INJURED, SHIP_HIT = "Injured", "Ship hit"


@dataclass(frozen=True, kw_only=True)
class EncounterTask(Stored):
    skills: str
    target: int | None = None
    """None is a throw against an enemy who has the same DM."""


@dataclass(frozen=True, kw_only=True)
class EncounterResult(Stored):
    consequences: tuple[Consequence, ...] = ()
    mark: str = ""


@dataclass(frozen=True, kw_only=True)
class BattleEncounter(Stored):
    roles: tuple[Role, ...]
    roll: int
    name: str
    stakes: str
    page: int
    tasks: tuple[EncounterTask, ...]
    """Thrown in order, until one fails."""
    success: EncounterResult = EncounterResult()
    failure: EncounterResult = EncounterResult()
    peril: int = 0
    """Whatever else happens, 2d6 at or below this is an injury."""


def preload() -> None:
    table("infantry")


def table(role: Role) -> list[BattleEncounter]:
    return [each for each in book("magazine/battle_encounters", BattleEncounter) if role in each.roles]


def facing(hero: Hero) -> BattleEncounter:
    if not hero.facing:
        raise Refusal(f"{hero.name} has no encounter to settle.")
    return table(hero.role)[hero.facing - 1]


def meet(battle: Battle, id: str, dice: Dice) -> Battle:
    """Roll on the character's table. Medics and scouts have one duty and no table."""
    battle.require_fighting()
    hero = battle.hero(id)
    hero.require_free()
    rows = table(hero.role)
    row = dice.roll(f"{hero.name}, battle encounter", len(rows)) if len(rows) > 1 else 1
    return battle.with_hero(id, facing=row).noting(f"{hero.name}: {rows[row - 1].name}.")


def settle(
    battle: Battle,
    id: str,
    modifiers: Sequence[int],
    dice: Dice,
    *,
    harder: int = 0,
    unit: Unit | None = None,
    sabotage: bool = False,
) -> Battle:
    """Throw the tasks, each with its DM. `harder` raises the targets; `unit` is the enemy's to suppress."""
    hero = battle.hero(id)
    encounter, carried, effect = facing(hero), hero.carried, 0
    for task, modifier in zip(encounter.tasks, modifiers, strict=True):
        target = task.target or throw(dice, f"The opponent of {hero.name}", modifier).total
        attempt = throw(dice, f"{hero.name}, {task.skills}", modifier + carried, target + harder)
        battle, carried, effect = battle.noting(f"{hero.name}, {task.skills}: {attempt}."), 0, attempt.effect
        if not attempt.succeeded:
            break
    outcome = encounter.success if effect >= 0 else encounter.failure
    battle = _mark(battle.with_hero(id, facing=0, busy=True, carried=0), hero, outcome.mark)
    for consequence in outcome.consequences:
        battle = _follow(battle, hero, consequence, effect, dice, unit, sabotage)
    if encounter.peril:
        risk = throw(dice, f"{hero.name}, risk of injury", target=encounter.peril + 1)
        battle = battle.noting(f"{hero.name}, risk of injury: {risk.total}.")
        battle = _mark(battle, hero, "" if risk.succeeded else INJURED)
    return battle


def _follow(
    battle: Battle, hero: Hero, consequence: Consequence, effect: int, dice: Dice, unit: Unit | None, sabotage: bool
) -> Battle:
    enemy = 1 - hero.side
    match consequence:
        case "carry" if bonus := effect // 2:
            return battle.with_hero(hero.id, carried=bonus).noting(f"{hero.name}: +{bonus} to the next task.")
        case "opening":
            return _open(battle, hero.side, hero, effect)
        case "suppress" if unit:
            battle = battle.with_force(enemy, suppressed=(*battle.forces[enemy].suppressed, unit))
            return battle.noting(f"{hero.name} pins down the enemy's {unit} this turn.")
        case "repair":
            return battle.with_force(hero.side, repairs=battle.forces[hero.side].repairs + 1)
        case "report":
            return battle.with_report(hero.side, hero.name, sabotage=sabotage)
        case "duel":
            return _mark(battle, hero, "Accolades" if effect >= ACCOLADES_FROM else "A Rival")
        case "outmanoeuvred" if hero.role == "fighter-pilot":
            return _mark(battle, hero, SHIP_HIT)
        case "outmanoeuvred":
            return _open(battle, enemy, hero, -effect)
        case "gap" if dice.roll("Whether the enemy exploits the gap", 6) <= 2:
            return _open(battle, enemy, hero, -effect)
    return battle


def _open(battle: Battle, side: int, hero: Hero, value: int) -> Battle:
    battle = battle.with_opening(side, f"Encounter of {hero.name}", value)
    return battle.noting(f"{battle.forces[side].name}: {signed(value)} Effectiveness this turn.")


def _mark(battle: Battle, hero: Hero, mark: str) -> Battle:
    if not mark:
        return battle
    return battle.with_hero(hero.id, marks=(*battle.hero(hero.id).marks, mark)).noting(f"{hero.name}: {mark}.")
