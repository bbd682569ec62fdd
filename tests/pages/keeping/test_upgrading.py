"""A device that format 1 filled, opened by this release."""

import gzip
import json
from unittest.mock import patch

import pytest

from device import MemoryStorage
from older_formats import FIGHTS, WELL_USED, device_with, unknown_in, unread_fields
from sharing_steps import SAMPLES, exported, offer_file
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS
from vulcania.character.character import Character
from vulcania.engine.rules import powers
from vulcania.engine.state.fight import Fight
from vulcania_web.components.playing import looked_at
from vulcania_web.storage.backend import StorageError
from vulcania_web.storage.files import read_file
from vulcania_web.storage.upkeep import Binned

POINTS = json.loads((SAMPLES / "device" / "restore-points.json").read_bytes())
[FIGHT] = [key for key in WELL_USED if key.startswith("vulcania:fight:")]


class Watched(MemoryStorage):
    """Lists what is read and written, and refuses the one write that is `refused`, counting from 1."""

    def __init__(self, refused=0):
        super().__init__()
        self.refused, self.read, self.written = refused, [], []

    def get(self, key):
        self.read.append(key)
        return super().get(key)

    def set(self, key, text):
        self.written.append(key)
        if len(self.written) == self.refused:
            raise StorageError(key)
        super().set(key, text)


def adoorn(device):
    """The fight had left him 4 of 7 Wounds, and his sheet still said 6."""
    return device.app.store.need(Character, "adoorn")


def test_every_record_is_rewritten_with_nothing_unread():
    device = device_with(WELL_USED).reloaded()
    assert {key: json.loads(text)["version"] for key, text in device.storage.texts.items()} == {
        key: 2 for key in WELL_USED if ":versions:" not in key
    }
    assert not unread_fields(device)
    assert (adoorn(device).wounds_lost, adoorn(device).notes) == (3, "Owes Vas 3 coins")


def test_the_next_start_writes_nothing_and_reads_only_what_its_page_needs():
    again = device_with(device_with(WELL_USED).storage.texts, Watched())
    assert not again.storage.written
    assert not [key for key in again.storage.read if key.startswith(("vulcania:binned:", "vulcania:ship-books:"))]


@pytest.mark.parametrize("refused", [1, len(WELL_USED) // 2, len(WELL_USED)])
def test_when_storage_refuses_nothing_is_changed_and_all_of_it_still_opens(refused):
    device = device_with({}, Watched(refused))
    device.storage.texts = dict(WELL_USED)
    device.app.store.forget(None)
    assert device.storage.texts == WELL_USED
    assert "Not saved" in device.send().text
    assert adoorn(device) in read_file(exported(device)).records
    assert adoorn(device.reloaded()).wounds_lost == 3


def test_a_fight_that_cannot_be_upgraded_is_kept_as_it_was_and_changes_nobody():
    with patch("vulcania_web.storage.upgrades.fights.given_again", side_effect=ZeroDivisionError):
        device = device_with(WELL_USED)
    assert device.storage.texts[FIGHT] == WELL_USED[FIGHT]
    assert adoorn(device).wounds_lost == 1
    assert "Kept, but unreadable" in device.visit("#/settings").text
    assert adoorn(device.reloaded()).wounds_lost == 3


def test_a_damaged_record_is_left_alone_and_the_rest_is_upgraded():
    damaged = {
        "vulcania:character:cut": '{"format":"vulcania","version":1,"ki',
        FIGHT: WELL_USED[FIGHT].replace('"joined":{', '"joined":7,"x":{'),
    }
    texts = device_with(WELL_USED | damaged).storage.texts
    assert {key: text for key, text in texts.items() if '"version":1,' in text[:40]} == damaged


def test_a_fight_saved_by_a_tab_of_the_older_release_is_taken_up():
    device = device_with({key: text for key, text in WELL_USED.items() if key != FIGHT})
    device.storage.texts[FIGHT] = WELL_USED[FIGHT]
    assert device.app.store.at(FIGHT) is None  # read before the news of it arrives
    device.app.handle({"route": "", "changed": FIGHT})
    assert adoorn(device).wounds_lost == 3 and not unread_fields(device)


def test_features_stay_used_up_and_toggles_stay_flipped():
    device = device_with(FIGHTS["features-and-toggles"]["stored"])
    [fight] = device.app.store.all(Fight)
    scene = looked_at(device.app, fight)
    for who, name in (("quick", "Quick Draw"), ("quick", "Dance of the Sun"), ("a2", "Combat Mobility")):
        assert name in [held.feature.name for held in scene[who].stats.powers.values()]
        assert name not in [held.feature.name for held in powers.available(scene, scene[who]).values()]
    assert scene["hat"].flipped == tuple(term.toggle for term in device.app.sheet("hat").modifiers("dodge").toggles)
    assert device.app.store.need(Character, "prior").used == ("ritual-prayer/ritual-prayer",)


def test_everything_in_the_bin_can_be_restored():
    device = device_with(WELL_USED)
    device.send("pages.fight.details.discard", id=FIGHT.rpartition(":")[2])
    older = [each for each in device.app.store.all(Binned) if '"version":1,' in each.text]
    for binned in older:
        assert device.send("pages.settings.bin.restore", id=binned.id).toast.startswith("Restored")
    assert len(older) == 3 and not unread_fields(device.reloaded())
    assert device.app.store.need(Character, "loto-lucignani").possession("drone").wounds_lost == 1


def test_a_fight_from_the_bin_adds_to_the_sheet_that_is_here():
    stored = dict(FIGHTS["sheet-edited"]["stored"])
    text = stored.pop(next(key for key in stored if ":fight:" in key))
    device = device_with(stored)
    device.app.store.put(Binned(id="b", name="Fight", what="fight", when=1, text=text))
    device.send("pages.settings.bin.restore", id="b")
    assert (adoorn(device).wounds_lost, adoorn(device).money, adoorn(device).notes) == (4, 40, "Owes Vas 3 coins")


def test_a_character_sent_before_the_upgrade_is_merged_after_it():
    device = offer_file(device_with(WELL_USED), (SAMPLES / "exported" / "character-coming-back.json").read_bytes())
    sent = json.loads((SAMPLES / "exported" / "character-coming-back.json").read_bytes())
    assert "share no history" in device.text
    prior = device.tap("Here: 2").tap("Merge").app.store.need(Character, "prior")
    assert (prior.money, prior.wounds_lost) == (sent["money"], 2)


@pytest.mark.parametrize("texts", POINTS.values(), ids=POINTS)
def test_a_restore_point_comes_back_whole(texts):
    backup = f'{{"format": "vulcania", "version": 1, "kind": "backup", "records": [{",".join(texts.values())}]}}'
    device = device_with({}).send("pages.settings.restore_points.compare", backup=backup).tap("Import").reloaded()
    assert device.storage.texts.keys() >= {
        key for key in texts if key.split(":")[1] not in ("binned", "upkeep", "versions")
    }
    assert adoorn(device).wounds_lost == 3 and not unread_fields(device)


def test_a_fight_file_without_its_vehicle_keeps_it_as_a_target():
    device = offer_file(device_with({}), (SAMPLES / "exported" / "vehicle-fight.json").read_bytes()).tap("Import")
    assert looked_at(device.app, device.app.store.all(Fight)[0])["a2"].wounds_left == 3


def test_homebrew_in_any_of_format_1s_words_still_opens():
    """The pack has a copy of each of that release's entries."""
    [pack] = read_file(gzip.decompress((SAMPLES / "every-entry.json.gz").read_bytes())).records
    assert not unknown_in(pack)
    for kind in KINDS:
        for old in getattr(pack.entries, kind):
            assert {each.id for each in old.features} <= {each.id for each in BOOK.shelf(kind)[old.id].features}


def test_shots_doses_and_fear_stay_counted():
    [fight] = device_with(FIGHTS["shots-doses-and-fear"]["stored"]).app.store.all(Fight)
    xyiu, rifleman, guard, _, zombie = fight.combatants
    assert (rifleman.shots_fired, guard.items_spent, zombie.arrived) == ({"rifle": 1}, {"bombard": 1}, True)
    assert [(each.source, each.feature) for each in xyiu.faced] == [("a3", "abomination-heroic/terror")]
    assert [(each.power, each.target) for each in xyiu.uses] == [("merchant/go-with-the-flow", "a1")]
