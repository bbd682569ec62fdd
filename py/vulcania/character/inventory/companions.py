"""Drones, swarms and Phi animals: their own numbers, and the Tests that their Markonist rolls for them."""

from dataclasses import dataclass
from typing import Any, Literal

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.effects import Grant
from vulcania.catalogue.equipment import Item, Weapon
from vulcania.catalogue.in_force import Facts, InForce, Source
from vulcania.character.character import Animal, Character, Possession
from vulcania.character.hands import weapon_facts
from vulcania.character.inventory.fitting import fitted, is_drone
from vulcania.character.inventory.stacks import change
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Owned, Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.core.skills import Skill
from vulcania.dice.tests import Test
from vulcania.dice.total import Term, Total

CompanionKind = Literal["drone", "swarm", "animal"]


@dataclass(frozen=True, kw_only=True)
class Companion:
    """A drone, swarm or animal.

    `id` is its possession's or its animal's. A number that the book does not give is None.
    """

    id: str
    kind: CompanionKind
    name: str
    entry: Item | Adversary
    in_force: InForce
    wounds: Total | None = None
    wounds_lost: int = 0
    movement: Total | None = None
    damage_reduction: Total = Total()
    reach: int | None = None
    """How far from its Markonist it can be controlled."""
    weapons: tuple[Owned[Weapon], ...] = ()
    """A drone's, each with its graft as the possession. An animal's attacks are in its `entry`."""
    repairing: int = 0
    """Seconds until a swarm that took damage can do more than move."""

    @property
    def wounds_left(self) -> int | None:
        return None if self.wounds is None else max(0, self.wounds.value - self.wounds_lost)

    @property
    def flying(self) -> int | None:
        """Its Movement in the air: the wings' own, and what the grafts over them add."""
        wings = self.in_force.rule("flies", {})
        if wings is None or self.kind != "drone":
            return None
        over = [each for each in self.in_force.sources if wings.source.entry.id in getattr(each.entry, "upgrades", ())]
        return wings.effect.amount + sum(term.value for term in InForce(over).terms("movement", {}))

    @property
    def proficiencies(self) -> list[str]:
        return [
            id for held in self.in_force.all(Grant) if held.effect.of == "proficiencies" for id in held.effect.options
        ]


def companions(sheet: Sheet) -> list[Companion]:
    remotes = [(each, item) for each, item in sheet.owned if isinstance(item, Item) and item.category == "remote"]
    creatures = ((each, sheet.catalogue.adversaries.get(each.creature)) for each in sheet.character.animals)
    return [
        *(_drone(sheet, each, item) for each, item in remotes if is_drone(item)),
        *(_swarm(sheet, each, item) for each, item in remotes if item.repair_minutes),
        *(_animal(sheet, each, creature) for each, creature in creatures if creature),
    ]


def companion(sheet: Sheet, id: str) -> Companion:
    for each in companions(sheet):
        if each.id == id:
            return each
    raise Refusal(f"{sheet.character.name} no longer has that companion.")


def link_range(sheet: Sheet, item: Item) -> int | None:
    """How far a remote works from its Markonist (pp. 162-163)."""
    linked = InForce([Source(item)]).rule("linked", {})
    if linked is None or item.link is None:
        return None
    score = sheet.build.attributes["mind"] if item.link == "mind" else sheet.skills["analysis"]
    return linked.effect.amount * score.value


def mind_touch_range(sheet: Sheet) -> int | None:
    touch = sheet.in_force.rule("mind-touch", sheet.facts)
    if touch is None:
        return None
    return (
        touch.effect.amount * sheet.build.attributes["mind"].value * (2 if sheet.has_rule("double-mind-touch") else 1)
    )


def controlled_at_once(sheet: Sheet, kind: CompanionKind) -> int:
    if kind == "swarm":
        return int(sheet.has_rule("controls-swarm"))
    return sheet.modifiers("drones" if kind == "drone" else "animals").value


def require_control(sheet: Sheet, companion: Companion) -> None:
    """Refuse if it cannot be made to act."""
    if not controlled_at_once(sheet, companion.kind):
        page = 90 if companion.kind == "animal" else 88
        raise Refusal(f"None of {sheet.character.name}'s Arts controls {companion.name}.", page, waivable=True)
    if companion.wounds_left == 0:
        raise Refusal(f"{companion.name} is out of Wounds.", 120, waivable=True)
    if companion.repairing:
        raise Refusal(f"{companion.name} can only move until it has repaired itself.", 163, waivable=True)


def companion_test(
    sheet: Sheet,
    companion: Companion,
    skill: Skill = "discipline",
    weapon: Owned[Weapon] | None = None,
    facts: Facts | None = None,
) -> Test:
    """A companion's Test.

    Whatever it tries, its Markonist rolls Discipline, with its own modifiers to `skill` (pp. 90, 162, 349).
    """
    known = {**weapon_facts(weapon.entry), **(facts or {})} if weapon else dict(facts or {})
    test = skill_test(sheet, "discipline")
    own = companion.in_force.terms("attack" if weapon else skill, known, [weapon.possession.id] if weapon else [])
    test = replace(test, bonus=Total(terms=(*test.bonus.terms, *own)))
    if weapon:
        return replace(test, name=f"{companion.name}: {weapon.entry.name}").plus("Handling", weapon.entry.handling)
    bonus = companion.entry.phi_bonus.get(skill, 0) if isinstance(companion.entry, Adversary) else 0
    return replace(test, name=f"{companion.name}: {skill.title()}").plus(companion.entry.name, bonus)


def set_companion_wounds(sheet: Sheet, companion: Companion, left: int) -> Character:
    full = companion.wounds.value if companion.wounds else 0
    lost = full - max(0, min(left, full))
    if companion.kind != "animal":
        return change(sheet.character, companion.id, wounds_lost=lost)
    return change_animal(sheet.character, companion.id, wounds_lost=lost)


def change_animal(character: Character, id: str, **changes: Any) -> Character:
    animals = (replace(each, **changes) if each.id == id else each for each in character.animals)
    return replace(character, animals=tuple(animals))


def hurt_companion(sheet: Sheet, companion: Companion, wounds: int) -> Character:
    """Deal a companion damage, counted after Damage Reduction.

    A swarm has no Wounds: it stops to repair itself (p. 163).
    """
    if isinstance(companion.entry, Item) and companion.kind == "swarm" and wounds > 0:
        return change(sheet.character, companion.id, recharging=60 * companion.entry.repair_minutes)
    return set_companion_wounds(sheet, companion, (companion.wounds_left or 0) - wounds)


def _scored(name: str, base: int | None, *terms: Term) -> Total | None:
    return None if base is None else Total(terms=(Term(name=name, value=base), *terms)).at_most(999)


def _drone(sheet: Sheet, possession: Possession, item: Item) -> Companion:
    grafts = [each for each in fitted(sheet, possession.id) if not each.possession.broken]
    replaced = {id for each in grafts if each.entry.weapon for id in each.entry.upgrades}
    profiles = ((each, sheet.catalogue.weapons.get(graft.weapon)) for each, graft in grafts if graft.id not in replaced)
    weapons = tuple(Owned(each, weapon) for each, weapon in profiles if weapon)
    in_force = InForce(
        [
            Source(item, possession.id),
            *(Source(graft, each.id) for each, graft in grafts),
            *(Source(weapon, each.id, weapon=True) for each, weapon in weapons),
        ]
    )
    return Companion(
        id=possession.id,
        kind="drone",
        name=possession.name or item.name,
        entry=item,
        in_force=in_force,
        wounds=_scored(item.name, item.wounds, *in_force.terms("wounds", {})),
        wounds_lost=possession.wounds_lost,
        movement=_scored(item.name, item.movement, *in_force.terms("movement", {})),
        damage_reduction=Total(terms=tuple(in_force.terms("damage-reduction", {}))),
        reach=link_range(sheet, item),
        weapons=weapons,
    )


def _swarm(sheet: Sheet, possession: Possession, item: Item) -> Companion:
    """A swarm as a companion. It moves, and is reached, as a drone is (p. 88)."""
    drone = next(each for each in sheet.catalogue.items if is_drone(each))
    return Companion(
        id=possession.id,
        kind="swarm",
        name=possession.name or item.name,
        entry=item,
        in_force=InForce([Source(item, possession.id)]),
        movement=_scored(drone.name, drone.movement),
        reach=link_range(sheet, drone),
        repairing=possession.recharging,
    )


def _animal(sheet: Sheet, animal: Animal, creature: Adversary) -> Companion:
    """An animal as a companion.

    It is reached by Mind Touch, or by a collar: a remote linked to Mind that is no drone (p. 162).
    """
    collars = (item for _, item in sheet.owned if isinstance(item, Item) and item.link == "mind" and not is_drone(item))
    abilities = filter(None, map(sheet.catalogue.abilities.get, creature.abilities))
    return Companion(
        id=animal.id,
        kind="animal",
        name=animal.name or creature.name,
        entry=creature,
        in_force=InForce([Source(creature), *map(Source, abilities)]),
        wounds=_scored(creature.name, creature.wounds or animal.wounds),
        wounds_lost=animal.wounds_lost,
        movement=_scored(creature.name, creature.movement),
        damage_reduction=Total().plus(creature.name, creature.damage_reduction),
        reach=max(
            filter(None, [mind_touch_range(sheet), *(link_range(sheet, each) for each in collars)]), default=None
        ),
    )
