"""Making a stat block: numbers suggested by the book's blocks of a Rank and Role, and parts borrowed from any."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Literal

from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.names import new_id, unused
from vulcania.core.skills import Rank

Role = Literal["add", "antagonist", "villain"]
NUMBERS = ("difficulty", "initiative", "dodge", "evade", "movement", "wounds", "damage_reduction")


def peers(rank: Rank, role: Role) -> list[Adversary]:
    """The book's people of this Rank and Role (pp. 298-345). It has none above Legendary."""
    rank = "legendary" if rank == "too-cool-to-care" else rank
    return [each for each in BOOK.adversaries if (each.type, each.rank, each.role) == ("enemy", rank, role)]


def _middle(values: Iterable[int | None]) -> int:
    """The median, or the lower of the middle two."""
    known = sorted(value for value in values if value is not None)
    return known[(len(known) - 1) // 2]


@cache
def suggested(rank: Rank, role: Role) -> Mapping[str, int]:
    """The median of each number among the peers. "attack" is that of their best attacks' Difficulties."""
    blocks = peers(rank, role)
    best = (max((attack.difficulty or 0 for attack in each.attacks), default=None) for each in blocks)
    return {name: _middle(getattr(each, name) for each in blocks) for name in NUMBERS} | {"attack": _middle(best)}


def suggested_for(block: Adversary) -> Mapping[str, int]:
    return suggested(block.rank or "newbie", block.role or "antagonist")


def with_suggested(block: Adversary) -> Adversary:
    """Give a block the suggested numbers. Its attacks and Skills move by as much as its best attack and Difficulty."""
    numbers: dict[str, Any] = dict(suggested_for(block))
    harder = numbers.pop("attack") - max((each.difficulty or 0 for each in block.attacks), default=0)
    attacks = (replace(each, difficulty=each.difficulty and max(1, each.difficulty + harder)) for each in block.attacks)
    better = numbers["difficulty"] - (block.difficulty or numbers["difficulty"])
    skills = {skill: value + better for skill, value in block.skills.items()}
    return replace(block, attacks=tuple(attacks), skills=skills, **numbers)


def new_block(name: str, rank: Rank, role: Role) -> Adversary:
    id = new_id()
    return with_suggested(Adversary(id=id, series=id, name=name, rank=rank, role=role))


def first_attack(rank: Rank, role: Role) -> tuple[Adversary, Attack]:
    """A melee weapon that one of the peers uses, so that a new block can fight at once."""
    armed = ((block, attack) for block in peers(rank, role) for attack in block.attacks if not attack.ranged)
    return max(armed, key=lambda each: each[1].weapon in each[0].equipment)


def with_attack(block: Adversary, lender: Adversary, attack: Attack) -> Adversary:
    """Add a borrowed attack at the suggested Difficulty, with the weapon or the bombs that it takes."""
    id = unused(attack.id, {each.id for each in block.attacks}, "-")
    borrowed = replace(attack, id=id, difficulty=suggested_for(block)["attack"])
    carried = (each for each in lender.equipment if each in (attack.weapon, *attack.delivers))
    return replace(block, attacks=(*block.attacks, borrowed), equipment=(*block.equipment, *carried))


def without_attack(block: Adversary, id: str) -> Adversary:
    """Take an attack away, with the equipment that no other uses."""
    kept = tuple(each for each in block.attacks if each.id != id)
    before, after = (
        {item for each in some for item in (each.weapon, *each.delivers)} for some in (block.attacks, kept)
    )
    return replace(block, attacks=kept, equipment=tuple(e for e in block.equipment if e not in before - after))
