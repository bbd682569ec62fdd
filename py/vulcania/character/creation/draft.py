"""A character in the making."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.build import Build
from vulcania.character.character import Character, Number
from vulcania.character.creation.legality import Flag, flags
from vulcania.character.creation.paper import from_paper
from vulcania.character.history import recorded
from vulcania.character.inventory.outfit import dressed, outfitted
from vulcania.character.sheet import Sheet
from vulcania.core.bounds import Between
from vulcania.core.names import new_id, title
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.core.skills import RANK_LIMITS, RANKS, Rank
from vulcania.core.stored import Stored

HIGHEST_WRITTEN = 20

Part = Literal["trait", "attributes", "past", "skills", "shop"]


@dataclass(frozen=True, kw_only=True)
class Draft(Stored):
    """A character being made. The character gets its equipment, and a new id, when the draft is finished."""

    id: str
    character: Character = Character(id="draft", name="", origin="", trait="", past_experience="")
    bought: tuple[str, ...] = ()
    rank: Rank = "newbie"
    paper: bool = False
    """It is copied from a paper sheet: equipment is free, the money is as typed, and no rule refuses anything."""
    written: Mapping[Number, Annotated[int, Between(0, HIGHEST_WRITTEN)]] = field(default_factory=dict)
    """That sheet's Attribute scores and Skill Bonuses."""
    lost: tuple[str, ...] = ()
    """Starting equipment that the sheet no longer lists."""
    concept: str = ""
    own: tuple[Part, ...] = ()
    """The parts that the player has changed, which the concept then leaves alone."""


def money_left(draft: Draft, build: Build) -> int:
    """What the Past Experience and the trait give, less the shopping (p. 47)."""
    if draft.paper:
        return draft.character.money
    catalogue = build.catalogue
    past = catalogue.past_experiences.get(draft.character.past_experience)
    given = (past.money if past else 0) + Sheet(build.character, catalogue, build).modifiers("money").value
    return given - sum(thing.price or 0 for id in draft.bought if (thing := catalogue.equipment.get(id)))


def starting_equipment(draft: Draft, build: Build) -> list[str]:
    """List what the character is given. A paper sheet lists what comes packed inside too, so that it can be struck."""
    items = [*build.granted_equipment]
    containers = filter(None, map(build.catalogue.items.get, build.granted_equipment if draft.paper else ()))
    items += [inside for each in containers for inside in each.contains]
    for id in draft.lost:
        if id in items:
            items.remove(id)
    return items


def sheet_so_far(draft: Draft, build: Build) -> Sheet:
    """The numbers that the finished character will have with empty hands, wearing what they were given or bought."""
    items = [*starting_equipment(draft, build), *draft.bought]
    return Sheet(dressed(build.character, build.catalogue, items, as_listed=draft.paper), build.catalogue, build)


def draft_flags(draft: Draft, build: Build) -> list[Flag]:
    found = flags(build)
    if (left := money_left(draft, build)) < 0:
        found.append(Flag("shop", f"The shopping costs ${-left:,} more than the starting money (p. 47)."))
    if not draft.character.name.strip():
        found.append(Flag("name", "Give your character a name", unfinished=True))
    return found


def head_start(build: Build, rank: Rank) -> tuple[int, int]:
    """The Growth Points that reach a Rank, and money: the rise in the middle of Table 1.3's Wealth since Newbie."""
    points = max(0, RANK_LIMITS[rank].from_points - build.total_bonus)
    return points, _usual_wealth(rank) - _usual_wealth(RANKS[0])


def _usual_wealth(rank: Rank) -> int:
    least, most = RANK_LIMITS[rank].wealth
    return (least + (most or least)) // 2


def finished(draft: Draft, build: Build) -> Character:
    """The character to play, whatever its flags."""
    character, catalogue = build.character, build.catalogue
    if not (character.origin and character.past_experience and character.name.strip()):
        raise Refusal("A character needs at least an Origin, a Past Experience and a name.")
    points, money = head_start(build, draft.rank)
    money, points = money + max(0, money_left(draft, build)), points + character.growth_points
    character = replace(character, id=new_id(), name=character.name.strip(), money=money, growth_points=points)
    character = outfitted(
        character, catalogue, [*starting_equipment(draft, build), *draft.bought], as_listed=draft.paper
    )
    text = "Copied from a paper sheet" if draft.paper else f"Set out at {title(draft.rank)} Rank"
    return recorded(character, text, money)


def build_of(draft: Draft, catalogue: Catalogue) -> Build:
    character, catalogue = draft.character, catalogue.with_homebrew(draft.character.homebrew)
    return Build(from_paper(character, catalogue, draft.written) if draft.paper else character, catalogue)
