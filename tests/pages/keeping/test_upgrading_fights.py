"""Fights that format 1 stored go on from where they were.

Each sample has the device's `stored` texts, and what that release showed: at first, once the choice was `answered` or a
Gear spent with every new die a 7, and on the sheets once the fight had `ended`.
"""

import json
from dataclasses import replace

import pytest

from older_formats import FIGHTS, device_with, unknown_in, unread_fields
from sharing_steps import exported, offer_file
from vulcania.character.character import Character
from vulcania.engine.state.command import Answer, SpendGear
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.vehicle import Vehicle
from vulcania.table.commands import read_command
from vulcania_web.components.playing import give, looked_at
from vulcania_web.storage.records import from_json
from vulcania_web.storage.upgrades.steps import feature_key

RUNNING = sorted(FIGHTS.keys() - {"finished"})


def having(part):
    return pytest.mark.parametrize("name", [name for name, sample in FIGHTS.items() if part in sample])


def fight_of(device):
    [fight] = device.app.store.all(Fight)
    return fight


def opened(name):
    device = device_with(FIGHTS[name]["stored"])
    return device.visit(f"#/fight/{fight_of(device).id}")


def tell(device, command):
    give(device.app, fight_of(device), command)
    device.app.store.commit()
    device.send()


def shown(device):
    fight = fight_of(device)
    scene = looked_at(device.app, fight)
    return {
        "asks": fight.ask and fight.ask.prompt,
        "acting": scene.actor and scene.actor.id,
        "narrator_gears": scene.narrator_gears,
        "dice": [each.roll.die for each in fight.script.thrown] if fight.script else [],
        "combatants": {
            who.id: f"{who.status}, {who.wounds_left} Wounds, {who.gears} Gears, "
            + (" ".join(sorted(each.condition for each in who.conditions)) or "no condition")
            for who in scene.fighters.values()
        },
    }


def stored_record(name, key):
    return from_json(json.loads(FIGHTS[name]["stored"][f"vulcania:{key}"]))


@pytest.mark.parametrize("name", RUNNING)
def test_a_fight_stands_as_it_stood(name):
    device = opened(name).reloaded()
    assert shown(device) == FIGHTS[name]["shown"]
    assert not unread_fields(device)
    script = fight_of(device).script
    assert not unknown_in([read_command(json.loads(each.command)) for each in (script.commands if script else ())])


@having("answered")
def test_a_waiting_choice_is_answered_on_the_same_dice(name):
    device, answered = opened(name), FIGHTS[name]["answered"]
    tell(device, Answer(key=feature_key(answered["key"])))
    assert shown(device) == answered["shown"]


@having("gear_spent")
def test_a_gear_on_offer_can_still_be_spent(name):
    device, spent = opened(name), FIGHTS[name]["gear_spent"]
    roll = fight_of(device).script.thrown[spent["roll"]].key
    tell(device, SpendGear(roll=roll, use=feature_key(spent["use"])))
    assert shown(device) == spent["shown"]


@having("ended")
def test_ending_it_leaves_the_sheets_and_vehicles_as_format_1_did(name):
    device = opened(name)
    if name != "finished":
        device.tap("Fight menu").tap("End fight")
    for fields in FIGHTS[name]["ended"]:
        expected = from_json(
            {"format": "vulcania", "version": 1, "kind": "vehicle" if "item" in fields else "character"} | fields
        )
        found = device.app.store.need(type(expected), expected.id)
        newer = dict.fromkeys(("luck_tested", "lineage"))
        assert vars(found) | newer == vars(expected) | newer


@pytest.mark.parametrize("name", RUNNING)
def test_discarding_it_takes_back_all_that_it_did(name):
    device = opened(name).tap("Fight menu").tap("Discard")
    for key in FIGHTS[name]["stored"]:
        if key.startswith(("vulcania:character:", "vulcania:vehicle:")):
            assert device.app.store.at(key) == stored_record(name, key.removeprefix("vulcania:"))


def test_a_character_whom_only_the_fight_held_is_on_the_roster():
    assert opened("sheet-deleted").app.store.need(Character, "adoorn").wounds_lost == 3


def test_a_finished_fight_still_says_what_it_cost():
    assert "Pistol: 1 fired" in opened("finished").text


@pytest.mark.parametrize("name", RUNNING)
def test_its_file_carries_its_characters_and_vehicles(name):
    sender = opened(name)
    receiver = offer_file(device_with({}), exported(sender, fight_of(sender), "fight")).tap("Import")
    for shape in (Fight, Character, Vehicle):
        assert receiver.app.store.all(shape) == sender.app.store.all(shape)


@pytest.mark.parametrize("name", RUNNING)
def test_a_copy_is_played_and_discarded_apart_from_its_original(name):
    device, sample = opened(name), FIGHTS[name]
    fight, originals = fight_of(device), [*device.app.store.all(Character), *device.app.store.all(Vehicle)]
    offer_file(device, exported(device, fight, "fight")).tap("Keep both")
    device.app.store.delete(fight)
    device.app.store.commit()
    assert not set(fight_of(device).character_ids) & set(fight.character_ids)
    expected = sample["shown"]
    if "gear_spent" in sample:
        roll = fight_of(device).script.thrown[sample["gear_spent"]["roll"]].key
        tell(device, SpendGear(roll=roll, use=feature_key(sample["gear_spent"]["use"])))
        expected = sample["gear_spent"]["shown"]
    assert [*shown(device)["combatants"].values()] == [*expected["combatants"].values()]
    assert shown(device)["dice"] == expected["dice"]
    device.send().tap("Fight menu").tap("Discard")
    assert [device.app.store.need(type(each), each.id) for each in originals] == originals
    for id in fight.character_ids if name != "sheet-deleted" else ():
        before = stored_record(name, f"character:{id}")
        [copy] = [each for each in device.app.store.all(Character) if each.name == f"{before.name} (copy)"]
        assert replace(copy, id=id, name=before.name) == before


@pytest.mark.parametrize("name", RUNNING)
def test_restoring_a_discarded_fight_brings_back_what_it_did(name):
    device = opened(name).tap("Fight menu").tap("Discard").visit("#/settings").tap("Bin").tap("Restore")
    assert shown(device) == FIGHTS[name]["shown"]


def test_what_a_combatant_had_used_is_unpacked():
    texts = dict(FIGHTS[RUNNING[0]]["stored"])
    key = next(key for key in texts if key.startswith("vulcania:fight:"))
    raw = json.loads(texts[key])
    content = next(each for each in (raw, *raw.values()) if isinstance(each, dict) and "combatants" in each)
    content.pop("script", None)
    old = next(each for each in content["combatants"] if each.get("block"))
    old["used"] = ["spent/bombard", "shot/pistol", "shot/pistol", "arrived", "near/a9/fear/Fear"]
    old["used"] += ["round/art/Quick Step/0", "target/art/Go With the Flow/a9", "round/initiative/14"]
    old["reloading"] = "pistol/3"
    new = next(each for each in fight_of(device_with(texts | {key: json.dumps(raw)})).combatants if each.block)
    assert (new.items_spent, new.shots_fired, new.arrived, new.initiative) == ({"bombard": 1}, {"pistol": 2}, True, 14)
    assert (new.reloading, new.reloading_since, new.faced[0].source, new.faced[0].feature) == (
        "pistol",
        3,
        "a9",
        "fear/fear",
    )
    assert [(use.power, use.target, use.this_round) for use in new.uses] == [
        ("art/quick-step/0", "", True),
        ("art/go-with-the-flow", "a9", False),
    ]
