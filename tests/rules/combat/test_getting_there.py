"""What needs a touch or a shot fails as an attack would, if its maker never gets there or cannot fire."""

from dataclasses import replace

import pytest

from fights import Table, hero
from vulcania.activities.fights import fight_setup
from vulcania.battlefield.field import Battlefield, Zone
from vulcania.core.refusal import Refusal


def placed(table, **squares):
    table.state = fight_setup.with_map(table.state, Battlefield(rows=("." * 12,) * 12))
    for who, at in squares.items():
        table.do("place", who=who, at=at)
    return table


def behind_ice(table):
    ice = Zone(kind="ice", squares=tuple((5, y) for y in range(12)), rounds=3)
    table.state = table.state.with_saved(battlefield=table.fight.battlefield.with_zone(ice))
    return table


def stopped_short(table):
    return any("is stopped short" in line.text for line in table.fight.log)


def test_someone_felled_on_the_way_grapples_nobody():
    table = Table([hero(holding={"machete": "main-hand"})], "brute-newbie", "brute-newbie")
    placed(table, adoorn=(4, 5), a1=(3, 5), a2=(7, 5)).start(10)
    table.do("stow", possession="machete")  # half a move, and no Maneuver left to Disengage with
    table.do("set-wounds", who="adoorn", amount=1).do("grapple", "a2", dice=(5,))
    assert table["adoorn"].status == "dying"
    assert not table.suffers("a2")


def test_ice_stops_a_grapple_short():
    table = behind_ice(placed(Table([hero()], "brute-newbie"), adoorn=(4, 5), a1=(8, 5)).start(11))
    assert stopped_short(table.do("grapple", "a1"))
    assert not table.suffers("a1")


def test_ice_stops_a_rescue_short():
    table = Table([hero(), replace(hero(), id="bo", name="Bo")], "brute-newbie")
    placed(table, adoorn=(4, 5), bo=(8, 5), a1=(0, 0)).start(11, 2).do("set-wounds", who="bo", amount=0, dice=(3,))
    assert stopped_short(behind_ice(table).do("revive", "bo"))
    assert table["bo"].status == "dying"


def test_ice_stops_a_touch_short():
    table = placed(
        Table([hero(holding={"claymore": "both-hands"}, arts=("mower",))], "brute-newbie"), adoorn=(4, 5), a1=(8, 5)
    ).start(11)
    assert stopped_short(behind_ice(table).use("Uppercut", "a1"))
    assert not table.suffers("a1")


@pytest.mark.parametrize("trouble", ["jammed", "broken", "taken"])
def test_cover_fire_needs_a_gun_that_works(trouble):
    table = Table([hero()], "brute-newbie").start(2)
    *others, brute = table.fight.combatants
    table.state = table.state.with_saved(combatants=(*others, replace(brute, troubles={"pistol": trouble})))
    with pytest.raises(Refusal, match=f"Pistol is {trouble}"):
        table.do("cover-fire", "adoorn", arm="pistol")
