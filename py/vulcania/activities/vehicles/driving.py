"""The Test to ride or drive, and Table 5.2's accidents (pp. 73, 180-183)."""

from dataclasses import dataclass
from typing import NamedTuple

from vulcania.catalogue.book import book
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Skill

HIT_IN_MELEE, HIT_AT_RANGE = 6, 8
TEAM_BONUS = 2


class Handling(NamedTuple):
    """How to roll for a mount or vehicle. `toggles` are the rider's modifiers that apply at the controls."""

    skill: Skill
    difficulty: int | None
    bonus: int = 0
    toggles: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Accident(Entry):
    """A row of the table of Accidents.

    Each occupant takes `damage`, or 1 if they pass a Reflexes Test against `escape`.
    """

    faces: tuple[int, ...]
    damage: int = 0
    escape: int | None = None
    wrecks: bool = False
    stops: bool = False


def accidents() -> tuple[Accident, ...]:
    return book("accidents", Accident)


def accident_name(id: str) -> str:
    return next((accident.name for accident in accidents() if accident.id == id), id)


def accident_for(die: int) -> Accident:
    return next(accident for accident in accidents() if die in accident.faces)


def handling(item: Item, sheet: Sheet, *, waived: bool = False) -> Handling:
    if item.category == "mount":
        return Handling("athletics", item.difficulty)
    if item.hull is None:
        trained = any(sheet.build.has("proficiencies", each) for each in ("riding", "training-animals"))
        return Handling("charm", item.difficulty, TEAM_BONUS * trained)
    if not sheet.build.has("proficiencies", "driving") and not waived:
        raise Refusal(f"{sheet.character.name} is not proficient in Driving and cannot start it.", 181, waivable=True)
    return Handling("insight", item.difficulty, toggles=skill_test(sheet, "insight").bonus.toggles_about("driving"))


def preload() -> None:
    accidents()
