"""Crafting and repair: a Discipline Test to settle down, then a Handicraft Test against Complexity (pp. 128-129)."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Annotated

from vulcania.activities.acting import character_in
from vulcania.activities.sheet.errands import thing_for
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.inventory.fitting import TRADITIONAL_MELEE
from vulcania.character.inventory.stacks import add, change
from vulcania.character.inventory.trade import require_money, transact
from vulcania.character.sheet import Sheet
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.dice.total import signed
from vulcania.engine.rules import rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene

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


@dataclass(frozen=True, kw_only=True)
class SettleDown(Activity):
    """The Discipline Test before the work. `repairs` is the possession to mend; without it a new one is made."""

    kind: str = "settle-down"
    item: str
    repairs: str = ""

    def carry_out(self, scene: Scene) -> None:
        who = character_in(scene, self.who)
        thing = thing_for(who, self.item)
        require_money(who.character, materials(thing, repair=bool(self.repairs)))
        test = rolling.skill_test(scene, who, "discipline", None, 0)
        test = replace(
            test, name=f"Discipline: settle down to the {thing.name}", bonus=test.bonus.about("concentrating")
        )
        if work := self.work_after(who.sheet, rolling.roll(scene, who, test)):
            scene.say(f"{signed(work.bonus)} to the work (p. 129).", "activity")
        else:
            scene.say("No good will come of it today. Nothing is spent (p. 129).", "activity")

    def work_after(self, sheet: Sheet, roll: Roll) -> "Craft | None":
        """Give the work that this roll leads to, if any can be done today."""
        bonus = inspiration(roll.total)
        if sheet.has_rule("no-concentration-tests"):
            bonus = max(0, bonus or 0)
        return None if bonus is None else Craft(who=self.who, item=self.item, repairs=self.repairs, bonus=bonus)


@dataclass(frozen=True, kw_only=True)
class Craft(Activity):
    """The Handicraft Test, with the `bonus` of Table 5.1. The materials are spent however it goes."""

    kind: str = "craft"
    item: str
    repairs: str = ""
    bonus: Annotated[int, Between(-3, 4)] = 0

    def carry_out(self, scene: Scene) -> None:
        who, repair = character_in(scene, self.who), bool(self.repairs)
        thing = thing_for(who, self.item)
        cost = materials(thing, repair=repair)
        require_money(who.character, cost)
        if repair and who.character.possession(self.repairs).item != self.item:
            raise Refusal(f"{who.name} has no such {thing.name} to repair.")
        about = (_REPAIRING if repair else _MAKING).get(thing.category) if isinstance(thing, Item) else None
        test = rolling.skill_test(scene, who, "handicraft", difficulty_of(thing), 0).plus("Table 5.1", self.bonus)
        test = replace(
            test,
            name=f"Handicraft: {'repair' if repair else 'make'} the {thing.name}",
            bonus=test.bonus.about(about),
            unproficient=bool(lacking(who.sheet, thing, repair=repair)),
        )
        success = rolling.succeeded(rolling.roll(scene, who, test))
        done = ("Repaired" if repair else "Made") if success else "Spoiled the materials for"
        character = transact(who.character, -cost, f"{done} {thing.name}")
        if success and repair:
            character = change(character, self.repairs, broken=False, jammed=False, wounds_lost=0)
        elif success:
            character = add(character, who.stats.catalogue, self.item)
        who.keep(character)
        scene.say(f"{done} the {thing.name}. The materials cost ${cost:,}.", "activity")
