"""What an Action must know before it can be rolled: a number, or a thing to work on."""

from collections.abc import Iterable
from typing import NamedTuple

from vulcania.catalogue.effects import Action
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.held_doses import DOSE, contents
from vulcania.catalogue.in_force import Held
from vulcania.character.inventory import gizmos
from vulcania.character.sheet import Sheet
from vulcania.core.names import title
from vulcania.core.refusal import Refusal

# Table 2.17 (p. 77).
DAMAGE = {"superficial": 0, "medium": 1, "serious": 2, "critical": 4}


class Asking(NamedTuple):
    """One of these numbers, or one of these items, given as id and name."""

    text: str
    amounts: range = range(0)
    items: tuple[tuple[str, str], ...] = ()


def does(held: Held[Action], deed: str) -> bool:
    return any(step.do == deed for step in held.effect.steps)


def for_a_friend(held: Held[Action]) -> bool:
    return any(step.who == "ally" for step in held.effect.steps)


def for_amount(sheet: Sheet, held: Held[Action], friend: Sheet | None) -> Asking | None:
    check = held.effect.test
    if check is None:
        return None
    if check.plus == "targets":
        return Asking("How many are in its area?", range(10))
    if check.plus == "target-wounds-lost" and friend is None:
        return Asking("How many Wounds has the patient lost?", range(1, 13))
    if check.plus in ("complexity", "complexity-and-damage") and not (check.things or does(held, "recharge")):
        return Asking("What is the thing's Complexity?", range(4, 22))
    if "mind-touched" in held.when and sheet.has_rule("many-minds"):
        return Asking("How many minds do you touch?", range(1, 13))
    return None


def for_item(sheet: Sheet, held: Held[Action], friend: Sheet | None, drone: str) -> Asking | None:
    """Refuses if it needs something and there is nothing to choose."""
    check, catalogue, page = held.effect.test, sheet.catalogue, held.source.entry.page
    if does(held, "inject"):
        if drone:
            ids, lack = sheet.character.possession(drone).doses, "The drone holds no dose: load one on its card."
        else:
            inside = contents(held.source.entry.id, DOSE)
            ids, lack = (
                (inside,) if inside else (*(each.item for each in sheet.character.equipment),),
                "No dose is at hand.",
            )
        found = (item for item in catalogue.items if item.id in ids and item.category in ("mutagen", "toxin"))
        return _among("Which dose?", found, Refusal(lack, page))
    if does(held, "rig"):
        bombs = (item for _, item in sheet.owned if isinstance(item, Item) and item.category == "bomb")
        return _among("Which Bomb?", bombs, Refusal(f"{sheet.character.name} carries no Bomb.", page))
    if does(held, "recharge"):
        spent = (each.entry for each in gizmos.spent_gizmos(sheet))
        return _among("Which gizmo?", spent, Refusal(f"{sheet.character.name} has no gizmo out of pressure.", 160))
    if friend and does(held, "implant"):
        carried = (
            item for each, item in friend.owned if each.place == "carried" and isinstance(item, Item) and item.mends
        )
        return _among("Which one?", carried, Refusal(f"{friend.character.name} carries no Spare Bit to fit.", 170))
    if friend and does(held, "maim"):
        limbs = (each for each in catalogue.mutilations if any(item.mends == each.id for item in catalogue.items))
        return Asking("What are they left with?", items=_named(limbs))
    if check and check.things:
        return Asking("Which one?", items=_named(item for item in catalogue.items if item.category in check.things))
    if check and check.plus == "complexity-and-damage":
        return Asking(
            "How bad is the damage?", items=tuple((id, f"{title(id)} +{more}") for id, more in DAMAGE.items())
        )
    return None


def _named(entries: Iterable[Entry]) -> tuple[tuple[str, str], ...]:
    return tuple({entry.id: entry.name for entry in entries}.items())


def _among(text: str, entries: Iterable[Entry], otherwise: Refusal) -> Asking:
    if items := _named(entries):
        return Asking(text, items=items)
    raise otherwise
