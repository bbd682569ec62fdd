"""The changes of one adversary that are worth trying on an encounter."""

from dataclasses import dataclass, replace

from vulcania.catalogue.adversaries import Adversary, Group
from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.stored import Stored
from vulcania.simulation.scenario import MOST_ADVERSARIES, Scenario, omitted

MOST_TRIED = 3


@dataclass(frozen=True, kw_only=True)
class Adjustment(Stored):
    """One adversary more or fewer. `more` is 1 to add the adversary, and -1 to drop one."""

    adversary: str
    more: int


def changed(scenario: Scenario, change: Adjustment) -> Scenario:
    counts = {group.adversary: group.count for group in scenario.groups}
    counts[change.adversary] = counts.get(change.adversary, 0) + change.more
    return replace(scenario, groups=tuple(Group(adversary=id, count=n) for id, n in counts.items() if n))


def candidates(scenario: Scenario, catalogue: Catalogue, *, harder: bool) -> list[Adjustment]:
    """The changes worth trying.

    Of many kinds, those with the fewest Wounds, the most, and one between. A Villain is never doubled.
    """
    blocks = [catalogue.adversaries[each.adversary] for each in scenario.groups]
    count = sum(group.count for group in scenario.groups)
    if count == (MOST_ADVERSARIES if harder else 1):
        return []
    if harder:
        blocks = [block for block in blocks if block.role != "villain"] or _henchmen(blocks[0], catalogue)
    else:
        blocks = [block for block in blocks if not _leaves_one_unled(block, blocks, scenario)]
    blocks.sort(key=lambda block: block.wounds or 0)
    if len(blocks) > MOST_TRIED:
        blocks = [blocks[n * (len(blocks) - 1) // (MOST_TRIED - 1)] for n in range(MOST_TRIED)]
    return [Adjustment(adversary=block.id, more=1 if harder else -1) for block in blocks]


def _henchmen(villain: Adversary, catalogue: Catalogue) -> list[Adversary]:
    """The Adds of a Villain's own type: those of the same Rank, if there are any."""
    adds = [each for each in catalogue.adversaries if each.role == "add" and each.type == villain.type]
    adds = [each for each in adds if not each.spoiler and not omitted(each)]
    return [each for each in adds if each.rank == villain.rank] or adds


def _leaves_one_unled(master: Adversary, blocks: list[Adversary], scenario: Scenario) -> bool:
    """Whether dropping this adversary strands a companion.

    Without this one, a drone or beast would have no Initiative to act on.
    """
    return any(
        block.id in master.companions
        and block.initiative is None
        and "initiative" not in scenario.numbers.get(block.id, {})
        for block in blocks
    )
