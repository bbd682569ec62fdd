"""What format 1 knew by its words gets an id."""

import pytest

from fights import hero
from vulcania.activities.campaign.adventure import reinforcements
from vulcania.activities.vehicles.driving import accident_name
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.core.stored import read
from vulcania_web.storage.upgrades.steps import upgraded


@pytest.mark.parametrize(("about", "topic"), [("clues", "searching"), ("First Aid", "first-aid"), ("juggling", None)])
def test_a_packs_toggles_and_tests_get_their_topics(about, topic):
    effects = [
        {"kind": "modifier", "to": ["handicraft"], "value": 3, "ask": "giving First Aid to a horse"},
        {"kind": "action", "test": {"skill": "handicraft", "about": about}},
    ]
    trait = {"id": "vet", "name": "Vet", "features": [{"name": "Horse Sense", "effects": effects}]}
    pack = read(upgraded("pack", {"id": "p", "name": "P", "entries": {"traits": [trait]}}), Pack)
    bonus = skill_test(Sheet(hero(trait="vet"), Catalogue([pack.entries])), "handicraft").bonus
    assert bonus.about("first-aid").value == bonus.value + 3
    assert pack.entries.traits[0].features[0].effects[1].test.about == topic


@pytest.mark.parametrize("name", ["Dead Battery", "Rollover", "Shut Down"])
def test_a_stopped_vehicle_keeps_its_accident(name):
    id = upgraded("vehicle", {"stopped_by": name})["stopped_by"]
    assert (id != name, accident_name(id)) == (True, name)


@pytest.mark.parametrize("name", ["The waiting room", "Boarders in the corridor"])
def test_a_copied_encounter_keeps_its_reinforcements(name):
    assert reinforcements(upgraded("encounter", {"name": name})["copy_of"])
