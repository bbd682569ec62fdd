"""What came of many fights."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from vulcania.core.stored import Stored
from vulcania.simulation.margins import Estimate, chance
from vulcania.simulation.trial import Arena, Ending


@dataclass(frozen=True, kw_only=True)
class Toll(Stored):
    """What the fights cost one character. They lost `n` Wounds in `wounds_lost[n]` of them."""

    wounds_lost: tuple[int, ...]
    fell: int


@dataclass(frozen=True, kw_only=True)
class Tally(Stored):
    """How many fights went each way. Each number is a count of fights. `rounds[n]` of them ended in round `n`."""

    fights: int
    won: int
    undecided: int
    anyone_dying: int
    rounds: tuple[int, ...]
    tolls: tuple[Toll, ...]
    house_bars: tuple[str, ...]
    entered_bars: tuple[str, ...]
    """With the field above, the names of the bars that decided damage."""
    unused_powers: tuple[str, ...]
    refused: tuple[str, ...]

    @property
    def winning(self) -> Estimate:
        return chance(self.won, self.fights)


def tallied(endings: Sequence[Ending], arena: Arena) -> Tally:
    bars = arena.tactics.bars.values()
    verdicts = Counter(each.verdict for each in endings)
    lost = zip(*(each.wounds_lost for each in endings), strict=True)
    fell = zip(*(each.fell for each in endings), strict=True)
    return Tally(
        fights=len(endings),
        won=verdicts["won"],
        undecided=verdicts["undecided"],
        anyone_dying=sum(each.anyone_dying for each in endings),
        rounds=_counts(each.rounds for each in endings),
        tolls=tuple(Toll(wounds_lost=_counts(a), fell=sum(b)) for a, b in zip(lost, fell, strict=True)),
        house_bars=tuple(sorted(bar.name for bar in bars if bar.house)),
        entered_bars=tuple(sorted(bar.name for bar in bars if not bar.house)),
        unused_powers=tuple(sorted(arena.unused_powers())),
        refused=tuple(sorted({reason for each in endings for reason in each.refused})),
    )


def joined(parts: Sequence[Tally]) -> Tally:
    """Add up the tallies of the parts of one series."""
    return Tally(
        fights=sum(each.fights for each in parts),
        won=sum(each.won for each in parts),
        undecided=sum(each.undecided for each in parts),
        anyone_dying=sum(each.anyone_dying for each in parts),
        rounds=_sums(each.rounds for each in parts),
        tolls=tuple(
            Toll(wounds_lost=_sums(each.wounds_lost for each in tolls), fell=sum(each.fell for each in tolls))
            for tolls in zip(*(each.tolls for each in parts), strict=True)
        ),
        house_bars=tuple(sorted({name for each in parts for name in each.house_bars})),
        entered_bars=tuple(sorted({name for each in parts for name in each.entered_bars})),
        unused_powers=tuple(name for name in parts[0].unused_powers if all(name in e.unused_powers for e in parts)),
        refused=tuple(sorted({reason for each in parts for reason in each.refused})),
    )


def _sums(counts: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(map(sum, zip_longest(*counts, fillvalue=0)))


def _counts(numbers: Iterable[int]) -> tuple[int, ...]:
    counted = Counter(numbers)
    return tuple(counted[n] for n in range(max(counted) + 1))
