"""Crafting and repair: a Discipline Test to settle down, then a Handicraft Test against Complexity (pp. 128-129)."""

from dataclasses import dataclass, replace
from math import ceil

from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.inventory.fitting import TRADITIONAL_MELEE
from vulcania.character.inventory.stacks import add, change
from vulcania.character.inventory.trade import transact
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import Result, Task, posed
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import signed

Needs = tuple[tuple[str, ...], ...]
"""Knowledges and Proficiencies: one from each group."""

_ALCHEMY, _ENGINEERING, _MARKONISM = ("academic-alchemy",), ("academic-engineering",), ("academic-markonism",)
_METAL, _NATURE = ("metallurgy",), ("biome-nature",)

# By a weapon's family or an item's category, as each section of chapter 5 opens.
NEEDS: dict[str, Needs] = {
    **dict.fromkeys((*TRADITIONAL_MELEE, "thrown", "bow", "shield"), (("woodworking", "metallurgy"),)),
    **dict.fromkeys(("firearm", "tormentum"), (_ENGINEERING, _METAL)),
    **dict.fromkeys(("remote", "graft"), (_MARKONISM, _ENGINEERING)),
    **dict.fromkeys(("mutagen", "toxin"), (_ALCHEMY, ("academic-medicine",))),
    **dict.fromkeys(("poison", "remedy"), (_NATURE,)),
    "alchem": (_ALCHEMY, _METAL),
    "markon": (_MARKONISM, _METAL),
    "array": (_ALCHEMY, _ENGINEERING),
    "gizmo": (_ENGINEERING,),
    "bomb": (_ALCHEMY,),
}

_MAKING: dict[str, Topic] = {
    "bomb": "making-bombs",
    "gizmo": "making-gizmos",
    "mutagen": "making-mutagens",
    "toxin": "making-toxins",
}
_REPAIRING: dict[str, Topic] = {"gizmo": "repairing-gizmos", "vehicle": "repairing-vehicles"}


def difficulty_of(thing: Weapon | Armor | Item) -> int | None:
    """The Difficulty of making something.

    None for what cannot be made. A natural poison is gathered against its Toxicity (p. 174).
    """
    if thing.price is None:
        return None
    return thing.toxicity if isinstance(thing, Item) and thing.category == "poison" else thing.complexity


def lacking(sheet: Sheet, thing: Weapon | Armor | Item, *, repair: bool = False) -> list[str]:
    """The training that the character would need, by name. Mechanical Repairs is enough to mend anything (p. 73)."""
    if repair and sheet.build.has("proficiencies", "mechanical-repairs"):
        return []
    if isinstance(thing, Armor):  # Tormentum armor is the kind that has features
        needs: Needs = (("leatherworking", "metallurgy"), *[_ALCHEMY + _ENGINEERING] * bool(thing.features))
    else:
        needs = NEEDS.get(thing.family if isinstance(thing, Weapon) else thing.category, ())
    catalogue, build = sheet.catalogue, sheet.build
    return [
        " or ".join((catalogue.knowledges.get(id) or catalogue.proficiencies[id]).name for id in group)
        for group in needs
        if not any(build.has(kind, id) for id in group for kind in ("knowledges", "proficiencies"))
    ]


def materials(thing: Weapon | Armor | Item, *, repair: bool = False) -> int:
    """The cost of materials: half the price, or a quarter for a repair, rounded up."""
    return ceil((thing.price or 0) / (4 if repair else 2))


def inspiration(total: int) -> int | None:
    """What a roll for inspiration gives, by Table 5.1. None: not today."""
    return None if total <= 4 else min(4, (total - 11) // 2)


@dataclass(frozen=True)
class Focus(Task):
    """The Test of concentration before crafting. `repairs` is the possession to mend; without it a new one is made."""

    item: str
    repairs: str = ""
    judged = False

    def test(self, sheet: Sheet) -> Test:
        name = sheet.catalogue.equipment[self.item].name
        return posed(skill_test(sheet, "discipline"), f"Discipline: settle down to the {name}", None, "concentrating")

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        bonus = inspiration(roll.total)
        if sheet.has_rule("no-concentration-tests"):
            bonus = max(0, bonus or 0)
        if bonus is None:
            return Result(sheet.character, ("No good will come of it today. Nothing is spent (p. 129).",))
        return Result(
            sheet.character, (f"{signed(bonus)} to the work (p. 129).",), CraftingWork(self.item, self.repairs, bonus)
        )


@dataclass(frozen=True)
class CraftingWork(Task):
    item: str
    repairs: str
    bonus: int

    def test(self, sheet: Sheet) -> Test:
        thing = sheet.catalogue.equipment[self.item]
        about = (_REPAIRING if self.repairs else _MAKING).get(thing.category) if isinstance(thing, Item) else None
        name = f"Handicraft: {'repair' if self.repairs else 'make'} the {thing.name}"
        test = posed(skill_test(sheet, "handicraft"), name, difficulty_of(thing), about)
        untrained = bool(lacking(sheet, thing, repair=bool(self.repairs)))
        return replace(test.plus("Table 5.1", self.bonus), unproficient=untrained)

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        thing = sheet.catalogue.equipment[self.item]
        cost = materials(thing, repair=bool(self.repairs))
        done = ("Repaired" if self.repairs else "Made") if roll.success else "Spoiled the materials for"
        character = transact(sheet.character, -cost, f"{done} {thing.name}")
        if roll.success and self.repairs:
            character = change(character, self.repairs, broken=False, jammed=False, wounds_lost=0)
        elif roll.success:
            character = add(character, sheet.catalogue, self.item)
        return Result(character, (f"{done} the {thing.name}. The materials cost ${cost:,}.",))
