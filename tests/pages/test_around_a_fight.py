"""What a fight keeps once it is over, discarded or upgraded, and what its dialogs offer."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from fight_steps import SETTLED
from fights import Table, hero
from older_formats import FIGHTS, device_with
from vulcania.character.character import Character, Possession
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania_web.storage.files import read_file
from vulcania_web.storage.upkeep import in_bin


def wounded(character=ADOORN):
    device = Device(character, SETTLED, route="#/fight").tap("Brute").tap("Start fight")
    device.tap("Roll Initiative", dice=[10])
    id = device.app.store.all(Fight)[0].id
    return device.send("components.fight.playing.give", id=id, do="set-wounds", who="adoorn", amount=5), id


def test_the_summary_lists_wounds_that_have_healed_since():
    device, id = wounded()
    device.send("components.fight.playing.give", id=id, do="finish")
    device.app.store.put(replace(device.app.store.need(Character, "adoorn"), wounds_lost=0))
    device.app.store.commit()
    assert "2 Wounds lost" in device.visit(f"#/fight/{id}").text


def test_a_fight_exported_from_the_bin_has_its_characters_as_they_fought():
    device, id = wounded()
    device.send("pages.fight.details.discard", id=id)
    device.send("pages.settings.bin.export", id=in_bin(device.app.store)[0].id)
    _, character = read_file(device.commands("download")[0]["text"]).records
    assert (character.id, character.wounds_lost) == ("adoorn", 2)


def test_a_stowed_gun_is_drawn_before_it_is_reloaded():
    gun = Possession(id="gun", item="pistol", shots_fired=6)
    table = Table([hero(equipment=(gun,))], "brute-newbie").start(10)
    with pytest.raises(Refusal, match="yet to draw the Pistol"):
        table.do("reload", arm="gun")


def test_two_toggles_of_one_feature_say_what_each_adds_to():
    device, id = wounded(replace(ADOORN, personality="tough-guy"))
    device.send("pages.fight.details.combatant", id=id, who="adoorn")
    assert "Iron Knuckles (Attack)" in device.text
    assert "Iron Knuckles (Brawl)" in device.text


def test_a_format_1_fight_remembers_who_was_surprised_until_initiative():
    stored = dict(FIGHTS["conditions"]["stored"])
    key = next(each for each in stored if ":fight:" in each)
    old = json.loads(stored[key])
    name = old["combatants"][0]["name"]
    old |= {"progress": {"phase": "opening"}, "script": None, "fresh": 0, "log": [{"text": f"{name}: Surprised."}]}
    [fight] = device_with(stored | {key: json.dumps(old)}).app.store.all(Fight)
    assert [each.name for each in fight.combatants if "caught-unaware" in each.postures] == [name]


def test_discarding_a_fight_takes_back_a_mutilation_given_on_the_sheet_during_it():
    device, id = wounded()
    mark = next(each.id for each in device.app.catalogue.mutilations if not each.rerolls)
    device.send("pages.recovery.mutilations.gain", id="adoorn", table="mutilations", mark=mark)
    assert device.app.store.need(Character, "adoorn").mutilations == (mark,)
    device.send("pages.fight.details.discard", id=id)
    assert device.app.store.need(Character, "adoorn").mutilations == ()
