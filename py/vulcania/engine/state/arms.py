"""The things someone can attack with, in one shape for characters, drones and stat blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Area
from vulcania.catalogue.equipment import Weapon
from vulcania.catalogue.vocabulary import Fact
from vulcania.character.character import HANDS
from vulcania.character.hands import weapon_facts
from vulcania.character.inventory.ammunition import own_rule
from vulcania.character.rolls import attack_facts
from vulcania.character.sheet import Owned, Sheet

UNARMED, IMPROVISED = "unarmed", "improvised"
IMPROVISED_PENALTY = -2


@dataclass(frozen=True, kw_only=True, slots=True)
class Arm:
    """`range` is a melee arm's reach. `brawl` is set for what is swung with Brawl at that modifier, for 1 damage."""

    id: str
    name: str
    facts: Mapping[Fact, bool]
    ranged: bool = False
    range: int | None = 1
    area: Area | None = None
    piercing: bool = False
    fixed_damage: int | None = None
    brawl: int | None = None
    at_hand: bool = True
    possession: str = ""
    weapon: Weapon | None = None
    attack: Attack | None = None

    @property
    def using(self) -> tuple[str, ...]:
        return (self.possession,) if self.brawl is None else ()


def character_arms(sheet: Sheet) -> Iterator[Arm]:
    """List what a character can attack with, those in hand first."""
    owned = {each.id for each in sheet.character.equipment}
    for weapon in sorted(
        sheet.weapons, key=lambda each: (each.possession.place not in HANDS, each.possession.place == "off-hand")
    ):
        possession, entry = weapon
        if possession.broken or (entry.form == "graft" and possession.id in owned):
            continue
        at_hand = possession.place in HANDS or possession.id not in owned
        arm = replace(weapon_arm(weapon), facts=attack_facts(sheet, weapon), at_hand=at_hand)
        yield arm
        swung = replace(
            arm, id=f"{arm.id}/melee", name=f"{arm.name} in melee", ranged=False, range=1, area=None, piercing=False,
            facts={**arm.facts, "melee": True, "ranged": False, "firearm": False},
        )  # fmt: skip
        if blade := sheet.catalogue.weapons.get(entry.in_melee):
            yield replace(swung, weapon=blade)
        elif rule := own_rule(entry, "strikes-in-melee"):
            yield replace(swung, brawl=rule.amount, fixed_damage=1)
    bare = attack_facts(sheet, None)
    yield Arm(id=UNARMED, name="Unarmed", facts=bare, brawl=0, fixed_damage=1)
    yield Arm(
        id=IMPROVISED, name="Improvised", facts={**bare, "unarmed": False}, brawl=IMPROVISED_PENALTY, fixed_damage=1
    )


def weapon_arm(weapon: Owned[Weapon]) -> Arm:
    possession, entry = weapon
    return Arm(
        id=possession.id,
        name=entry.name,
        facts=weapon_facts(entry),
        ranged=entry.ranged,
        range=_range(entry.range, entry.ranged, entry.area),
        area=entry.area,
        piercing=entry.piercing,
        fixed_damage=entry.fixed_damage,
        possession=possession.id,
        weapon=entry,
    )


def block_arms(catalogue: Catalogue, block: Adversary) -> Iterator[Arm]:
    for attack in block.attacks:
        weapon = catalogue.weapons.get(attack.weapon)
        yield Arm(
            id=attack.id,
            name=attack.name,
            facts={**weapon_facts(weapon), "melee": not attack.ranged, "ranged": attack.ranged},
            ranged=attack.ranged,
            range=_range(attack.range, attack.ranged, attack.area),
            area=attack.area,
            piercing=attack.piercing,
            fixed_damage=attack.fixed_damage,
            weapon=weapon,
            attack=_with_known_doses(catalogue, attack),
        )
    blades = [catalogue.weapons.get(attack.weapon) for attack in block.attacks if not attack.ranged]
    if any(attack.weapon for attack in block.attacks) and all(each and each.family != "unarmed" for each in blades):
        yield Arm(id=UNARMED, name="Unarmed", facts=weapon_facts(None), brawl=0, fixed_damage=1)


def _with_known_doses(catalogue: Catalogue, attack: Attack) -> Attack:
    """Leave out of what an attack delivers any homebrew that has since been deleted or switched off."""
    known = tuple(id for id in attack.delivers if id in catalogue.items)
    return attack if known == attack.delivers else replace(attack, delivers=known)


def _range(printed: int | None, ranged: bool, area: Area | None) -> int | None:
    if printed is not None:
        return printed
    return area.size if area else None if ranged else 1
