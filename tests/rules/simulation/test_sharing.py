"""A series of fights comes out the same however it is shared among workers."""

import random
from dataclasses import replace

import pytest

from fights import random_character
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.adversaries import Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.stored import read, write
from vulcania.simulation.advice import Adjustment
from vulcania.simulation.scenario import Scenario, omitted
from vulcania.simulation.study import Request, Series, Study
from vulcania.simulation.tally import joined

SERIES = Series(fights=12, done=0, whole=12)


def worker(seed):
    """A study of a random fight. It reads its request, as a worker does, and so shares no record with another."""
    rng = random.Random(seed)
    party, blocks = [random_character(rng, number) for number in range(3)], rng.sample([*BOOK.adversaries], 3)
    scenario = Scenario(
        characters=tuple(party),
        groups=tuple(Group(adversary=block.id) for block in blocks),
        numbers={block.id: dict.fromkeys(omitted(block), 5) for block in blocks},
        battlefield=None if seed % 4 else Battlefield(rows=("." * 10,) * 8),
        gears=2,
    )
    return Study(read(write(Request(scenario=scenario, aim=80, seed=seed)), Request))


@pytest.mark.parametrize("seed", range(6))
def test_three_workers_out_of_order_agree_with_one(seed):
    first, second, third = (worker(seed) for _ in range(3))
    parts = [(first, range(9, 12)), (second, range(5, 9)), (third, range(1, 5)), (first, range(1))]
    assert joined([each.play(SERIES, numbers) for each, numbers in parts]) == worker(seed).play(SERIES, range(12))


def test_a_suggestion_is_tried_on_other_dice_than_its_tryout_and_the_encounter():
    study = worker(1)
    unchanged = replace(SERIES, change=Adjustment(adversary=study.request.scenario.groups[0].adversary, more=0))
    tallies = [study.play(each, range(12)) for each in (SERIES, unchanged, replace(unchanged, done=100))]
    assert len({each.tolls for each in tallies}) == 3
