"""Storage has a quota: deleting frees it, what cannot fit costs nothing else, and every backup can be read back."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN, pregen
from device import Device, MemoryStorage
from fights import PREGENS
from sharing_steps import backup_of, exported, offer_file
from vulcania.activities.campaign.party import Party
from vulcania.character.character import Character, Possession
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania_web.storage import files, parsing
from vulcania_web.storage.backend import StorageError
from vulcania_web.storage.before_commit import before_commit
from vulcania_web.storage.files import read_file, write_file
from vulcania_web.storage.records import to_json
from vulcania_web.storage.upkeep import BIN_SIZE, in_bin, put_in_bin

STORY = "#/characters/adoorn/story"


class Quota(MemoryStorage):
    """Counts keys and texts, as browsers do."""

    room = 100_000

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def set(self, key, text):
        old = len(key) + len(self.texts[key]) if key in self.texts else 0
        if text is not None and self.used - old + len(key) + len(text) > self.room:
            raise StorageError(key)
        super().set(key, text)


def diarist(name, letters):
    return replace(ADOORN, id=name.lower(), name=name, notes="ж" * letters)


def delete(device, id):
    return device.visit(f"#/characters/{id}").tap("More").tap("Delete")


def names(device):
    return sorted(each.name for each in device.reloaded().app.store.all(Character))


@pytest.mark.parametrize("letter", "aж語")
def test_a_letter_of_any_script_takes_one_place_also_in_the_bin(letter):
    device = Device(replace(ADOORN, notes=letter * 10_000), storage=Quota())
    assert 10_000 < device.storage.used < 13_000
    assert 10_000 < delete(device, "adoorn").storage.used < 13_000


def test_deleting_frees_a_storage_that_is_full_to_the_last_letter():
    device = Device(ADOORN, diarist("Olga", 50_000), storage=Quota())
    device.storage.room = device.storage.used
    assert "the bin no longer keeps Olga" in delete(device, "olga").toast
    assert (names(device), device.app.store.unsaved) == (["Adoorn"], {})
    assert names(device.tap("Undo")) == ["Adoorn", "Olga"]


def test_the_bin_gives_up_its_oldest_and_only_when_the_room_is_needed():
    device = Device(ADOORN, diarist("Olga", 40_000), diarist("Ivan", 40_000), storage=Quota())
    delete(delete(device, "olga"), "ivan").visit(STORY).fill("notes", "x" * 5_000)
    assert [each.name for each in in_bin(device.app.store)] == ["Ivan", "Olga"]
    assert "Not saved" not in device.fill("notes", "x" * 30_000).text
    assert [each.name for each in in_bin(device.reloaded().app.store)] == ["Ivan"]


def test_an_import_that_cannot_fit_changes_nothing_and_holds_up_nothing():
    device = delete(Device(ADOORN, diarist("Ivan", 100), storage=Quota()), "ivan")
    before = dict(device.storage.texts)
    offer_file(device, backup_of([diarist("Vera", 10), diarist("Olga", 200_000)])).tap("Import")
    assert "nothing was imported" in device.toast
    assert (device.storage.texts, device.commands("keep-pictures")) == (before, [])
    assert "Not saved" not in device.visit(STORY).fill("notes", "Saved").text
    assert names(device) == ["Adoorn"]


def test_a_browser_that_stores_nothing_still_imports_to_memory():
    device = Device()
    device.storage.full = True
    offer_file(device, write_file(ADOORN)).tap("Import")
    assert "Not saved" in device.text
    assert device.app.store.get(Character, "adoorn")


def test_one_edit_that_cannot_fit_does_not_hold_up_other_characters():
    device = Device(ADOORN, diarist("Olga", 0), storage=Quota(), route=STORY).fill("notes", "x" * 200_000)
    assert "Not saved" in device.visit("#/characters/olga/story").fill("notes", "Saved").text
    assert device.reloaded().app.store.need(Character, "olga").notes == "Saved"


def test_the_banners_backup_has_the_edit_that_another_tab_displaced():
    first = Device(ADOORN, storage=Quota(), route=STORY)
    second = first.reloaded()
    first.fill("notes", "x" * 200_000)
    second.fill("notes", "From the second")
    first.app.handle({"route": STORY, "changed": None})
    assert "Not saved" in first.send().text
    kept = {each.name: each.notes for each in read_file(exported(first)).records if isinstance(each, Character)}
    assert kept == {"Adoorn": "From the second", "Adoorn (copy)": "x" * 200_000}


def test_the_deepest_record_that_is_read_can_be_backed_up_and_enclosed():
    def deep(levels):
        return to_json(ADOORN) | {"extra": json.loads("[" * levels + "]" * levels)}

    device = offer_file(Device(), json.dumps(deep(31))).tap("Import")
    [character] = read_file(exported(device)).records
    assert json.loads(character.unknown) == {"extra": deep(31)["extra"]}
    assert read_file(write_file(diarist("Olga", 0), [character])).records[1] == character
    with pytest.raises(Refusal, match="32 levels"):
        read_file(json.dumps(deep(33)))


def test_pictures_do_not_count_towards_the_20_mb():
    pictures = {f"map{n}": "data:image/jpeg;base64," + "ABC"[n] * 7_000_000 for n in range(3)}
    text = json.dumps(json.loads(backup_of([ADOORN])) | {"pictures": pictures})
    assert offer_file(Device(), text).tap("Import").commands("keep-pictures") == [{"pictures": pictures}]


@pytest.mark.parametrize(("module", "limit", "value"), [(parsing, "LARGEST_FILE", 30_000), (files, "MOST_LISTED", 2)])
def test_a_backup_past_a_limit_comes_as_several_files_that_are_each_read(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    device = Device(*(diarist(name, 5_000) for name in "ABCDE")).send("components.sharing.offer.back_up")
    parts = device.commands("hand-over")
    assert len({each["name"] for each in parts}) == len(parts) > 1
    assert [record.name for each in parts for record in read_file(each["text"].encode()).records] == [*"ABCDE"]


def test_a_character_cannot_gather_more_things_than_a_file_holds():
    things = tuple(Possession(id=f"rope{n}", item="rope") for n in range(1_001))
    app = Device(replace(ADOORN, equipment=things[:-1])).app
    app.store.put(replace(ADOORN, equipment=things))
    with pytest.raises(Refusal, match="1,000 different things"):
        before_commit(app.store, app.catalogue)


def test_namesakes_in_the_bin_say_how_they_differ():
    device = Device(*(replace(ADOORN, id=f"a{money}", money=money) for money in (7, 80, 900)))
    for id in ("a7", "a80", "a900"):
        delete(device, id)
    rows = [each.get_text(" ") for each in device.visit("#/settings").tap("Bin").screen.select("li")]
    assert ["Money: 80" in rows[1], "Money: 7" in rows[2], len(set(rows))] == [True, True, 3]


def test_fights_do_not_push_a_deleted_character_out_of_the_bin():
    device = delete(Device(ADOORN, diarist("Olga", 0)), "olga")
    for number in range(BIN_SIZE + 5):
        put_in_bin(device.app.store, Fight(id=f"fight{number}", name=f"Fight {number}"), why="deleted")
    assert [each.what for each in in_bin(device.app.store)].count("fight") == 3
    assert in_bin(device.app.store)[-1].name == "Olga"


def test_deleting_a_character_and_emptying_the_bin_leaves_no_copy():
    device = Device(ADOORN, SavedScene(id="adoorn"), route=STORY).fill("notes", "ж" * 1_000)
    exported(device, ADOORN)
    delete(device, "adoorn").visit("#/settings").tap("Bin").tap("Empty the bin")
    assert [key for key, text in device.storage.texts.items() if "adoorn" in key or "ж" in text] == []


def test_500_nights_of_six_characters_fit_in_a_quarter_of_the_quota():
    """Each night they are paid, grow, shop and are sent to their players. Storage grows evenly, so 8 tell."""
    party = [replace(pregen(id), id=f"{n}a3f09c41be7") for n, id in enumerate(PREGENS)]
    storage = Quota()
    storage.room = 5 * 2**20
    app = Device(*party, Party(name="Crew", members=tuple(each.id for each in party)), storage=storage).app

    def act(action, **args):
        assert app.handle({"route": "#/dice", "action": action, "args": args})["done"], app.toast

    used = []
    for night in range(8):
        act("pages.narrator.awards.give", growth=1, money=150, split=False, reason="")
        for each in party:
            build = app.sheet(each.id).build
            skill = min(SKILLS, key=lambda skill: build.bonuses[skill].value)
            act("pages.characters.growth.tab.grow", id=each.id, skill=skill)
            act("pages.shop.ware.buy", id=each.id, item="rope", price=5 + night)
            act("components.sharing.offer.send", kind="character", id=each.id)
        used.append(storage.used)
    nightly, three_fights_and_the_log = (used[7] - used[2]) / 5, 200_000
    assert used[7] + 492 * nightly + three_fights_and_the_log < storage.room / 4
