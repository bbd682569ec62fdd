"""Calls, crashes and sky battles under any taps: no fault, and no Gear of Fate made or lost (p. 65)."""

import json
import random
from dataclasses import replace

import pytest

from characters import pregen
from device import Device
from fight_steps import SETTLED
from vulcania.character.character import Character
from vulcania.engine.state.vehicle import Vehicle
from vulcania_web.components.playing import narrator_gears
from wandering import SeededDice

PARTY = [replace(pregen(id), id=id) for id in ("aziz-jabhar", "xyiu-hunda")]
VAN = Vehicle(id="v", name="Van", item="motorwagon", aboard=tuple(each.id for each in PARTY))
TAKEN = (
    "pages.narrator.calls.",
    "pages.skies.stations.",
    "pages.skies.helm.steer",
    "pages.skies.helm.next_round",
    "pages.skies.vehicles.accidents",
    "pages.skies.vehicles.crash",
    "pages.skies.vehicles.mend",
    "components.roll.script.",
    "components.roll.harm_done.",
)


def gears(app):
    return narrator_gears(app) + sum(app.sheet(each.id).gears(SETTLED.starting_gears) for each in PARTY)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("part", ["hazards", "vehicles", "skies"])
def test_any_taps_keep_the_gears_whole(part, seed):
    chance = random.Random(seed)
    device = Device(SETTLED, *PARTY, VAN, route=f"#/narrator/{part}", dice=SeededDice(chance))
    if part == "skies":
        device.tap("The Red Kite attacks").tap("To stations")
    at_first, seen = gears(device.app), []
    for _ in range(60):
        offered = [
            each for each in device.screen.select("button[data-action]") if each["data-action"].startswith(TAKEN)
        ]
        seen += offered
        control = chance.choice(offered if offered and chance.random() < 0.85 else seen)  # sometimes a stale one
        device.send(control["data-action"], **json.loads(control.get("data-args", "{}")))
        assert gears(device.app) == at_first


def test_undo_in_the_dialog_takes_back_a_gear_and_then_the_crash():
    device = Device(SETTLED, *PARTY, VAN, route="#/narrator/vehicles").tap("Accident").tap("1:", dice=[2, 2])
    device.tap("Xyiu Hunda's Gear: Reroll", dice=[12]).tap("Undo")
    assert [each.wounds_lost for each in device.app.store.all(Character)] == [3, 3]
    device.tap("Undo")
    assert [each.wounds_lost for each in device.app.store.all(Character)] == [0, 0]
    assert not device.soup.dialog
