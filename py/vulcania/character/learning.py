"""Learning Arts: what each one asks for, and how a school's Arts lead to one another (pp. 84-85, 219)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vulcania.catalogue.background import Art
from vulcania.character.build import Build
from vulcania.character.character import Character
from vulcania.character.choosing import broken_rule, with_art
from vulcania.character.history import recorded
from vulcania.core.names import fold, title
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.core.skills import RANKS, Rank

_GENDERS = {"woman": "female", "girl": "female", "f": "female", "she": "female", "she-her": "female"}

DEEPEST_BRANCH = 8


class Need(NamedTuple):
    name: str
    met: bool


class Branch(NamedTuple):
    """An Art, and those of its school that it leads to."""

    art: Art
    leads_to: tuple["Branch", ...]


def schools(arts: Iterable[Art]) -> dict[str, list[Branch]]:
    """Each school's trees. An Art hangs from its first prerequisite that is listed before it in the same school."""
    by_school: dict[str, list[Art]] = {}
    for art in arts:
        by_school.setdefault(art.school, []).append(art)
    return {school: _trees(taught) for school, taught in by_school.items()}


def _trees(arts: Sequence[Art]) -> list[Branch]:
    """An Art that would hang deeper than `DEEPEST_BRANCH` starts a tree of its own."""
    depths = {"": 0}
    children: dict[str, list[Art]] = {}
    for art in arts:
        parent = next((id for id in art.requires if id in depths), "")
        parent = parent if depths[parent] < DEEPEST_BRANCH else ""
        if art.id not in depths:
            depths[art.id] = depths[parent] + 1
            children.setdefault(parent, []).append(art)

    def under(parent: str) -> list[Branch]:
        return [Branch(art, tuple(under(art.id))) for art in children.get(parent, ())]

    return under("")


def needs(build: Build, art: Art) -> list[Need]:
    """Everything that an Art asks for, besides its price."""
    catalogue, gender = build.catalogue, fold(build.character.gender)
    found = [Need(getattr(catalogue.arts.get(id), "name", id), build.has("arts", id)) for id in art.requires]
    if art.rank != RANKS[0]:
        found.append(Need(f"{title(art.rank)} Rank", RANKS.index(build.rank) >= RANKS.index(art.rank)))
    if art.knowledge:
        name = getattr(catalogue.knowledges.get(art.knowledge), "name", art.knowledge)
        found.append(Need(name, build.has("knowledges", art.knowledge)))
    if art.gender:
        found.append(Need(f"a {art.gender} character", _GENDERS.get(gender, gender) == fold(art.gender)))
    return found


def lacks(build: Build, art: Art) -> list[str]:
    return [need.name for need in needs(build, art) if not need.met]


def opened_between(before: Rank, build: Build) -> list[Art]:
    """The unknown Arts of the Ranks reached since `before`. Those that lack nothing else come first."""
    ranks = RANKS[RANKS.index(before) + 1 : RANKS.index(build.rank) + 1]
    arts = [art for art in build.catalogue.arts if art.rank in ranks and not build.has("arts", art.id)]
    return sorted(arts, key=lambda art: bool(lacks(build, art)))


def art_closed(build: Build, art: Art) -> Refusal | None:
    missing = lacks(build, art)
    return broken_rule(f"{art.name} needs {' and '.join(missing)}", art.page) if missing else None


def learn(build: Build, art: Art, price: int, *, waived: bool = False) -> Character:
    """Pay for an Art and learn it. The teacher may ask for another price, or for a favor instead (p. 84)."""
    character = build.character
    if art.id in character.arts:
        raise Refusal(f"{character.name} already knows {art.name}.")
    if price < 0:
        raise Refusal("A price cannot be less than $0.")
    if price > character.money:
        raise Refusal(f"{art.name} costs ${price:,}, and {character.name} has ${character.money:,}", 84)
    closed = art_closed(build, art)
    if closed and not waived:
        raise closed
    learned = replace(with_art(build, art.id, known=True), money=character.money - price)
    return recorded(learned, f"Learned {art.name}{' (override)' * bool(closed)}", -price)


def forget(build: Build, art: Art) -> Character:
    """Strike an Art from the sheet. No money comes back."""
    return recorded(with_art(build, art.id, known=False), f"Gave up {art.name}")
