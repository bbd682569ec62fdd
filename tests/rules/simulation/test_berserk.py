"""Berserk strikes whoever is nearest (p. 89), so the tactics keep it for an enemy who has a friend to strike."""

from dataclasses import replace

import pytest

from drawn_fights import FOE
from fights import Table, hero
from vulcania.simulation.tactics import Tactics


@pytest.mark.parametrize(("enemies", "used"), [(1, False), (2, True)])
def test_a_lone_enemy_is_not_set_on_the_party(enemies, used):
    party = [hero(holding={}, arts=("magister-psi",)), hero("Bo")]
    table = Table(party, *[replace(FOE, dodge=30)] * enemies).start(10, 9)
    assert ("/berserk/" in Tactics().next_order(table.scene).power) == used
