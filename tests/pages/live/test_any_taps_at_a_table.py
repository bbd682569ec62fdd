"""Random taps on two phones and their host cause no fault, drop nobody, and leave the characters in step."""

import random
import re
from dataclasses import replace

import pytest

from characters import pregen
from fight_steps import SETTLED
from live_table import Room
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import blank
from vulcania.catalogue.catalogue import BOOK
from wandering import SeededDice, take

STEPS = 100
PARTY = [replace(pregen(id), id=id) for id in ("xyiu-hunda", "loto-lucignani")]
_ELSEWHERE = r"sharing|discard|delete|\.menu"


@pytest.mark.sweep
@pytest.mark.parametrize(("seed", "fights"), [(0, False), (1, True)])
def test_any_taps(seed, fights):
    chance = random.Random(seed)
    state = with_map(new_fight(BOOK, PARTY, [BOOK.adversaries["brute-newbie"]] * 2, SETTLED), blank(6, 6))
    room = Room(SETTLED, *PARTY, *[state.saved] * fights, route="#/fight", dice=SeededDice(chance))
    phones = {each.id: room.seat(each) for each in PARTY}
    if fights:
        room.host.tap("Roll Initiative")
    for _ in range(STEPS):
        id, device = chance.choice([*phones.items(), *[("", room.host)] * fights])
        controls = device.screen.select("[data-action]:not([disabled])")
        controls = [each for each in controls if not re.search(_ELSEWHERE, each["data-action"])]
        if id and (chance.random() < 0.15 or not controls):
            places = [f"#/characters/{id}{tab}" for tab in ("", "/gear", "/arts", "/skills", "/recovery", "/shop")]
            device.visit(chance.choice([*places, *["#/fight"] * 12 * fights]))
        elif controls:
            take(device, chance.choice(controls), chance, "Gull's Rest")
        assert "could not do that" not in device.toast
        assert "not this device's" not in device.toast
    assert not room.dropped
    assert [phones[each.id].character(each) for each in PARTY] == [room.host.character(each) for each in PARTY]
