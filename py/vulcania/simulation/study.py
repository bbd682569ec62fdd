"""A whole simulation: the encounter as it stands, and then the one change that brings it nearest an aim.

It is made of series of fights. Each fight has dice of its own, so any number of workers can share a series.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.stored import Large, Stored
from vulcania.simulation.advice import Adjustment, candidates, changed
from vulcania.simulation.margins import FIGHTS
from vulcania.simulation.scenario import Scenario
from vulcania.simulation.tally import Tally, tallied
from vulcania.simulation.trial import Arena, SeededDice

TRYOUT = 100
"""Fights for each candidate. The best is then fought afresh, so that luck in its tryout does not flatter it."""


@dataclass(frozen=True, kw_only=True)
class Request(Stored):
    """What the workers are asked to simulate.

    `aim` is the chance to win that the Narrator wants, in percent. With a `known` tally, only advice is sought.
    """

    scenario: Scenario
    aim: int
    seed: Large
    known: Tally | None = None


@dataclass(frozen=True, kw_only=True)
class Advice(Stored):
    """A suggested change, and how it played. Without a `change`, there was none to try."""

    change: Adjustment | None = None
    tally: Tally | None = None


@dataclass(frozen=True, kw_only=True)
class Series(Stored):
    """Fights of the encounter, with a `change` or as it stands.

    Of the `whole` number that the next result needs, `done` come before these.
    """

    change: Adjustment | None = None
    fights: int
    done: int
    whole: int


class Study:
    """One worker's side of a request."""

    def __init__(self, request: Request) -> None:
        self.request, self._catalogue = request, Catalogue(request.scenario.packs)
        self._arenas: dict[Series, Arena] = {}

    def next_after(self, played: Sequence[Tally]) -> Series | Advice:
        """Give the series that follows those `played`, or at last the advice. The first is the encounter's own."""
        aim, known = self.request.aim, self.request.known
        if not (known or played):
            return Series(fights=FIGHTS, done=0, whole=FIGHTS)
        tally, *tryouts = (known, *played) if known else played
        changes = candidates(self.request.scenario, self._catalogue, harder=100 * tally.winning.value >= aim)
        if not changes:
            return Advice()
        tried = changes if len(changes) > 1 else []
        whole = len(tried) * TRYOUT + FIGHTS
        if len(tryouts) < len(tried):
            return Series(change=tried[len(tryouts)], fights=TRYOUT, done=len(tryouts) * TRYOUT, whole=whole)
        misses = {
            change: (abs(100 * tryout.winning.value - aim), -change.more * tryout.anyone_dying)
            for change, tryout in zip(tried, tryouts, strict=False)
        }
        best = min(misses, key=misses.__getitem__, default=changes[0])
        if len(tryouts) == len(tried):
            return Series(change=best, fights=FIGHTS, done=whole - FIGHTS, whole=whole)
        return Advice(change=best, tally=tryouts[-1])

    def play(self, series: Series, numbers: range) -> Tally:
        """Play the fights of a series that have these numbers, counted from 0."""
        if series not in self._arenas:
            scenario = changed(self.request.scenario, series.change) if series.change else self.request.scenario
            self._arenas = {series: Arena(scenario, self._catalogue, SeededDice(0))}
        arena, endings = self._arenas[series], []
        first = (self.request.seed << 16) + (FIGHTS + series.done if series.change else 0)
        for number in numbers:
            arena.dice = SeededDice(first + number)
            endings.append(arena.fight())
        return tallied(endings, arena)
