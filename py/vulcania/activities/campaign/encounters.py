"""Who stands against a party, and the book's guide to a fair fight: equal total Wounds (p. 296)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from vulcania.catalogue.adversaries import Adversary, Encounter, Group
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS, Rank, rank_for

Danger = Literal["easy", "fair", "hard", "deadly"]
AdversaryKind = Literal["people", "creatures", "aquatic", "drones"]

# The adversaries' Wounds for each of the party's. Only "fair" is the book's.
DANGERS: dict[Danger, float] = {"easy": 0.6, "fair": 1.0, "hard": 1.4, "deadly": 1.8}
AQUATIC_PAGES = range(376, 380)
MOST_IN_A_GROUP = 200


class Lineup(NamedTuple):
    """An encounter's blocks with how many of each, and the ids that the catalogue lacks."""

    groups: list[tuple[Adversary, int]]
    missing: list[str]

    @property
    def wounds(self) -> int:
        return sum((block.wounds or 0) * count for block, count in self.groups)

    @property
    def one_by_one(self) -> list[Adversary]:
        """A block for each adversary, as a fight takes them."""
        return [block for block, count in self.groups for _ in range(count)]

    @property
    def as_groups(self) -> tuple[Group, ...]:
        return tuple(Group(adversary=block.id, count=count) for block, count in self.groups)


def kind_of(block: Adversary) -> AdversaryKind:
    if block.type == "creature":
        return "aquatic" if block.page in AQUATIC_PAGES else "creatures"
    return "drones" if block.type == "drone" else "people"


def party_rank(sheets: Sequence[Sheet]) -> Rank:
    """The Rank of the members' average Skill Bonus."""
    return rank_for(sum(sheet.build.total_bonus for sheet in sheets) // max(1, len(sheets)))


def party_wounds(sheets: Iterable[Sheet]) -> int:
    return sum(sheet.wounds.value for sheet in sheets)


def danger_of(adversary_wounds: int, party_wounds: int) -> Danger:
    return min(DANGERS, key=lambda danger: abs(DANGERS[danger] * party_wounds - adversary_wounds))


def rank_gap(block: Adversary, rank: Rank) -> int:
    """How many Ranks the block is above this one."""
    return RANKS.index(block.rank or rank) - RANKS.index(rank)


def at_rank(block: Adversary, rank: Rank, catalogue: Catalogue) -> Adversary:
    """The same adversary at this Rank, or at the nearest that it has, the lower of two."""
    versions = catalogue.versions_of(block)
    return min((block, *versions), key=lambda each: (abs(rank_gap(each, rank)), rank_gap(each, rank)))


def _as_named(block: Adversary, encounter: Encounter) -> Adversary:
    name = encounter.names.get(block.family) if encounter.names else None
    return replace(block, name=name) if name else block


def lineup(encounter: Encounter, catalogue: Catalogue, rank: Rank) -> Lineup:
    """Look up an encounter's stat blocks. `rank` is the party's, which an encounter without a Rank of its own takes."""
    counts: Counter[str] = Counter()
    for group in encounter.groups:
        block = catalogue.adversaries.get(group.adversary)
        counts[at_rank(block, rank, catalogue).id if block and not encounter.rank else group.adversary] += group.count
    blocks = catalogue.adversaries
    return Lineup(
        [
            (_as_named(blocks[id], encounter), min(count, MOST_IN_A_GROUP))
            for id, count in counts.items()
            if id in blocks
        ],
        [id for id in counts if id not in blocks],
    )


def ranked(encounter: Encounter, catalogue: Catalogue, rank: Rank) -> Encounter:
    """The encounter with every adversary fixed at this Rank or its nearest. Missing ones stay listed."""
    found = lineup(replace(encounter, rank=None), catalogue, rank)
    missing = (group for group in encounter.groups if group.adversary in found.missing)
    return replace(encounter, rank=rank, groups=(*found.as_groups, *missing))


def with_more(encounter: Encounter, adversary: str, more: int) -> Encounter:
    """The encounter with more of one adversary, or fewer. A group that falls to none leaves."""
    counts: Counter[str] = Counter()
    for group in encounter.groups:
        counts[group.adversary] += group.count
    counts[adversary] += more
    if max(counts.values()) > MOST_IN_A_GROUP:
        raise Refusal(f"A group holds at most {MOST_IN_A_GROUP}.")
    return replace(encounter, groups=tuple(Group(adversary=id, count=n) for id, n in counts.items() if n > 0))
