"""A whole simulation: the encounter as it stands, and then the one change that brings it nearest an aim."""

from collections.abc import Generator, Iterator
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
    """What a worker is asked to simulate.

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


def study(request: Request) -> Iterator[float | Tally | Advice]:
    """Gives the encounter's tally and then advice. After each fight it gives the share that is done of the next."""
    scenario, aim, tally = request.scenario, request.aim, request.known
    catalogue, dice = Catalogue(scenario.packs), SeededDice(request.seed)

    def fought(scenario: Scenario, fights: int, done: int, whole: int) -> Generator[float, None, Tally]:
        arena, endings = Arena(scenario, catalogue, dice), []
        for n in range(fights):
            endings.append(arena.fight())
            yield (done + n + 1) / whole
        return tallied(endings, arena)

    if tally is None:
        tally = yield from fought(scenario, FIGHTS, 0, FIGHTS)
        yield tally
    changes = candidates(scenario, catalogue, harder=100 * tally.winning.value >= aim)
    if not changes:
        yield Advice()
        return
    tried = changes if len(changes) > 1 else []
    whole, misses = len(tried) * TRYOUT + FIGHTS, {}
    for n, change in enumerate(tried):
        tryout = yield from fought(changed(scenario, change), TRYOUT, n * TRYOUT, whole)
        misses[change] = (abs(100 * tryout.winning.value - aim), -change.more * tryout.anyone_dying)
    best = min(misses, key=misses.__getitem__, default=changes[0])
    yield Advice(change=best, tally=(yield from fought(changed(scenario, best), FIGHTS, whole - FIGHTS, whole)))
