"""Full storage, two tabs, unreadable records and the bin."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device, MemoryStorage
from sharing_steps import backup_of, exported, paste
from vulcania.activities.campaign.party import Party
from vulcania.character.character import Character
from vulcania_web.storage.backend import StorageError
from vulcania_web.storage.files import read_file
from vulcania_web.storage.long_texts import text_for
from vulcania_web.storage.upkeep import BIN_SIZE, Binned

STORY = "#/characters/adoorn/story"
KEY = "vulcania:character:adoorn"


class SmallStorage(MemoryStorage):
    room = 0

    def set(self, key, text):
        if sum(len(each or "") for each in (self.texts | {key: text}).values()) > self.room:
            raise StorageError(key)
        super().set(key, text)


def stored(device):
    return device.reloaded().app.store.need(Character, "adoorn")


def holding(**texts):
    storage = MemoryStorage()
    storage.texts = {f"vulcania:{key.replace('_', ':')}": text for key, text in texts.items()}
    return storage


def test_a_change_that_cannot_be_saved_stays_in_memory_under_a_banner():
    device = Device(ADOORN, route=STORY)
    device.storage.full = True
    assert "Not saved" in device.fill("notes", "Owes Vas $3").visit("#/dice").text
    assert read_file(exported(device)).records[0].notes == "Owes Vas $3"
    assert "still will not save" in device.tap("Try again").toast
    device.storage.full = False
    assert "Not saved" not in device.tap("Try again").text
    assert stored(device).notes == "Owes Vas $3"


def test_several_records_are_saved_together_or_not_at_all():
    storage = SmallStorage()
    storage.room = len(text_for(ADOORN))
    device = paste(Device(storage=storage), backup_of([ADOORN, Party(name="Crew")])).tap("Import")
    assert storage.texts == {}
    assert "nothing was imported" in device.toast
    storage.room *= 2
    assert len(device.tap("Import").storage.texts) == 2


def test_an_action_builds_on_what_another_tab_saved_before_any_event_arrives():
    first = Device(ADOORN, route=STORY)
    second = first.reloaded()
    first.fill("notes", "From the first")
    second.fill("story", "From the second")
    assert (stored(first).notes, stored(first).story) == ("From the first", "From the second")
    assert "can no longer be undone" in first.tap("Undo").toast
    assert stored(first).story == "From the second"


def test_a_change_in_memory_never_overwrites_another_tabs_and_is_not_lost():
    first = Device(ADOORN, route=STORY)
    second = first.reloaded()
    first.storage.full = True
    first.fill("notes", "Only in memory")
    first.storage.full = False
    second.fill("notes", "Saved")
    assert "in the bin" in first.tap("Try again").toast
    assert stored(first).notes == "Saved"
    assert "Only in memory" in first.reloaded().app.store.all(Binned)[0].text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_for(ADOORN)[:-40], "cut off or garbled"),
        (text_for(ADOORN).replace('"version":2', '"version":3'), "newer version"),
        (text_for(ADOORN).replace('"money":15', '"money":"lots"'), "“money” should be a number"),
        (text_for(replace(ADOORN, id="other")), "another record’s key"),
    ],
)
def test_an_unreadable_record_is_kept_and_exported_while_the_rest_loads(text, cause):
    device = Device(replace(ADOORN, id="vas", name="Vas"), storage=holding(character_adoorn=text), route="#/characters")
    assert "Vas" in device.text
    assert cause in device.visit("#/characters/adoorn").text
    assert cause in device.visit("#/settings").text
    assert device.tap("Export Adoorn").commands("download")[0]["text"] == text
    assert text in json.loads(exported(device))["records"]
    paste(device, text_for(ADOORN)).tap("Import")
    assert (device.storage.texts[KEY], stored(device)) == (text, ADOORN)


def test_an_unreadable_single_record_is_not_written_over_until_it_is_in_the_bin():
    device = Device(storage=holding(preferences_preferences="{oops"), route="#/settings").tap("Night")
    assert device.storage.texts["vulcania:preferences:preferences"] == "{oops"
    assert device.reloaded().app.preferences.theme == "dark"
    device = device.tap("Move Preferences to the bin").reloaded()
    assert (device.app.preferences.theme, device.app.store.damaged) == ("dark", {})
    assert device.tap("Bin").tap("Export Preferences").commands("download")[0]["text"] == "{oops"


def test_a_kind_from_a_later_release_goes_into_the_backup():
    text = '{"format":"vulcania","version":1,"kind":"zeppelin","id":"z"}'
    assert text in json.loads(exported(Device(ADOORN, storage=holding(zeppelin_z=text))))["records"]


def test_unknown_fields_and_missing_content_survive_an_edit():
    raw = json.loads(text_for(replace(ADOORN, arts=("cloud-tamer",)))) | {"aura": {"hue": [1.5]}}
    raw["equipment"][0]["rust"] = 2
    device = Device(storage=holding(character_adoorn=json.dumps(raw)), route=STORY).fill("notes", "x")
    assert device.app.sheet("adoorn").missing == ["cloud-tamer"]
    edited = json.loads(exported(device, ADOORN))
    assert edited == raw | {"notes": "x", "lineage": edited["lineage"]}


def test_a_deleted_character_comes_back_from_the_bin_after_a_reload():
    device = Device(ADOORN, route="#/characters/adoorn").tap("More").tap("Delete").reloaded()
    assert KEY not in device.storage.texts
    device.visit("#/settings").tap("Bin").tap("Restore Adoorn")
    assert device.storage.texts == {KEY: text_for(ADOORN)}


def test_the_bin_drops_its_oldest():
    old = [Binned(name=f"Old {n}", what="party", when=n, text="{}") for n in range(1, BIN_SIZE + 1)]
    device = Device(ADOORN, *old, route="#/characters/adoorn").tap("More").tap("Delete")
    assert {each.name for each in device.app.store.all(Binned)} == {"Adoorn", *(each.name for each in old[1:])}


def test_a_tap_does_not_list_the_keys_again():
    device = Device(ADOORN, route=STORY).fill("notes", "a")
    device.storage.keys = None
    assert device.fill("notes", "ab").app.sheet("adoorn").character.notes == "ab"
