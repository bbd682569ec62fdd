"""Sharing between two devices: what travels, the preview, and replacing or keeping both."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN, pregen
from device import Device
from sharing_steps import SAMPLES, backup_of, exported, offer_file, paste
from vulcania.activities.campaign.party import Party
from vulcania.catalogue.adversaries import Adversary, Encounter, Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Character, Possession
from vulcania.engine.state.fight import Fight, LogPage
from vulcania.engine.state.table_settings import Table
from vulcania_web.components.sharing.codes import texts_for
from vulcania_web.components.sharing.packing import everything
from vulcania_web.storage.files import read_file, write_file

CHOPPER = replace(BOOK.weapons["machete"], id="chopper", name="Chopper", page=None, defense=3)
SPOON = replace(CHOPPER, id="spoon", name="Spoon")
OGRE = Adversary(id="ogre", name="Ogre", wounds=9)
CHOPPER_BAR = Bar(id="chopper", name="Chopper", damage=(2,) * 12)
PACK = Pack(id="p", name="Ours", entries=Entries(weapons=(CHOPPER, SPOON), adversaries=(OGRE,), bars=(CHOPPER_BAR,)))
BUTCHER = replace(ADOORN, equipment=(Possession(id="c", item="chopper", place="main-hand"),))
PARTY = Party(id="crew", name="Crew", members=("adoorn",))


def characters(device):
    return sorted(device.reloaded().app.store.all(Character), key=lambda each: each.name)


def test_the_sheets_menu_exports_a_readable_file_and_notes_when():
    device = Device(ADOORN, route="#/characters/adoorn").tap("More")
    assert "Last exported: never" in device.text
    [handed] = device.tap("Export").commands("hand-over")
    assert handed["name"] == "vulcania-character-Adoorn.json"
    assert '\n  "name": "Adoorn",\n' in handed["text"]
    assert "Last exported: never" in device.text
    assert (
        "Last exported: just now" in device.send("components.sharing.offer.sent", how="file", **handed["receipt"]).text
    )


@pytest.mark.parametrize("how", ["file", "link"])
def test_a_preview_changes_nothing_until_import_is_tapped(how):
    device = paste(Device(), exported(Device(ADOORN), ADOORN, how=how))
    assert "Adoorn Nuugard Wanderer" in device.text
    assert not device.storage.texts
    assert device.tap("Import").route == "#/characters/adoorn"
    assert characters(device) == [ADOORN]


def test_opening_a_link_shows_the_preview():
    device = Device(route=exported(Device(ADOORN), ADOORN, how="link"))
    assert characters(device.tap("Import")) == [ADOORN]


def test_a_bad_file_names_its_cause_and_changes_nothing():
    device = Device(ADOORN)
    before = dict(device.storage.texts)
    assert offer_file(device, b"%PDF-1.7 ...").toast.startswith("This is a PDF")
    assert "is cut off" in paste(device, write_file(ADOORN)[:90]).text
    assert device.storage.texts == before


def test_the_preview_lists_what_differs_and_replace_keeps_the_old_one_in_the_bin():
    newer = replace(ADOORN, money=0, arts=("explorer",), equipment=ADOORN.equipment[:1], growth={"luck": 2})
    device = paste(Device(ADOORN), write_file(newer))
    rows = [[cell.text for cell in row.select("th, td")] for row in device.screen.select("tbody tr")]
    assert rows == [
        ["Growth › Luck", "none", "2"],
        ["Arts", "Explorer, Scout", "Explorer"],
        ["Equipment › Rifle", "Rifle", "none"],
        ["Money", "15", "0"],
    ]
    assert characters(device.tap("Replace")) == [newer]
    device.visit("#/settings").tap("Bin").tap("Restore Adoorn").tap("Replace")
    assert characters(device) == [ADOORN]


def test_keeping_both_gives_new_ids_throughout():
    original = next(
        each
        for each in map(
            pregen, ("rafo-poznak", "loto-lucignani", "raul-van-goof", "aziz-jabhar", "xyiu-hunda", "paalvi-saarinen")
        )
        if any(p.fitted_to for p in each.equipment)
    )
    mine, copy = characters(paste(Device(original), write_file(original)).tap("Keep both"))
    assert mine == original
    assert copy.name == f"{original.name} (copy)"
    assert {copy.id, *(each.id for each in copy.equipment)}.isdisjoint({mine.id, *(each.id for each in mine.equipment)})
    assert [each.item for each in copy.equipment] == [each.item for each in mine.equipment]
    fittings = [[c.possession(each.fitted_to).item for each in c.equipment if each.fitted_to] for c in (mine, copy)]
    assert fittings[0] == fittings[1]


def test_a_party_brings_its_members_and_a_copy_names_the_copies():
    text = exported(Device(PARTY, ADOORN), PARTY, "party")
    assert characters(paste(Device(), text).tap("Import")) == [ADOORN]
    device = paste(Device(PARTY, replace(ADOORN, money=1)), text).tap("Keep both")
    mine, copy = characters(device)
    assert (mine.money, copy.money) == (1, 15)
    assert {each.name: each.members for each in device.app.store.all(Party)} == {
        "Crew": ("adoorn",),
        "Crew (copy)": (copy.id,),
    }


def test_an_encounter_brings_its_homebrew_once():
    ambush = Encounter(id="ambush", name="Ambush", groups=(Group(adversary="ogre"),))
    home = Device(ambush, PACK)
    text = exported(home, ambush, "encounter")
    assert paste(Device(), text).tap("Import").app.catalogue.packs == (Entries(adversaries=(OGRE,)),)
    assert paste(home, text).tap("Done").app.store.all(Pack) == [PACK]


def test_a_copied_pack_stands_beside_its_original():
    device = paste(Device(PACK), write_file(PACK)).tap("Keep both")
    choppers = [each.id for each in device.app.catalogue.weapons if each.name == "Chopper"]
    assert len(choppers) == 2
    assert all(id in device.app.catalogue.bars for id in choppers)


def test_a_character_carries_only_the_homebrew_in_use():
    device = paste(Device(), exported(Device(BUTCHER, PACK), BUTCHER)).tap("Import")
    assert characters(device)[0].homebrew == Entries(weapons=(CHOPPER,), bars=(CHOPPER_BAR,))
    assert device.app.sheet("adoorn").defense.value == 3


@pytest.mark.parametrize("later", [replace(PACK, on=False), replace(PACK, entries=Entries())])
def test_losing_a_pack_never_harms_a_character(later):
    device = paste(Device(BUTCHER, PACK), write_file(later)).tap("Replace").reloaded()
    assert "chopper" not in device.app.catalogue.weapons
    assert device.app.sheet("adoorn").defense.value == 3


def test_a_carried_correction_can_be_dropped():
    sharper = replace(BOOK.weapons["machete"], defense=5)
    device = Device(replace(ADOORN, homebrew=Entries(weapons=(sharper,))), route="#/characters/adoorn")
    assert device.app.sheet("adoorn").defense.value == 5
    assert characters(device.tap("More").tap("Drop carried corrections")) == [ADOORN]


def test_a_backup_restores_every_record_and_one_can_be_left_out():
    records = (ADOORN, PARTY, PACK, Table(starting_gears=3))
    home = Device(*records)
    original = dict(home.storage.texts)
    text = exported(home)
    assert paste(Device(), text).tap("Import").storage.texts == original
    device = paste(Device(), text).fill("wanted", False).tap("Import")
    assert device.storage.texts.keys() == original.keys() - {"vulcania:character:adoorn"}


def test_one_bad_record_does_not_cost_the_rest_of_a_backup():
    device = paste(Device(), backup_of([ADOORN, '{"format": "vulcania", "vers']))
    assert "Record 2 cannot be read: this is cut off" in device.text
    assert characters(device.tap("Import")) == [ADOORN]


def test_pictures_are_handed_to_the_browser():
    picture = {"face": "data:image/png;base64,AAAA"}
    text = json.dumps(json.loads(write_file(replace(ADOORN, portrait="face"))) | {"pictures": picture})
    device = paste(Device(), text).tap("Import")
    assert device.commands("keep-pictures") == [{"pictures": picture}]
    assert device.tap("More").tap("Export").commands("hand-over")[0]["pictures"] == ["face"]


def test_a_long_character_crosses_as_several_codes_in_any_order():
    wordy = replace(ADOORN, story=" ".join(str(n**3) for n in range(900)))
    home = Device(wordy, route="#/characters/adoorn")
    codes = texts_for(exported(home, wordy, how="link"))
    assert len(home.tap("More").tap("Share").tap("Show a QR code").screen.select(".qr svg")) == len(codes) > 3
    device = Device(route=codes[0]).tap("Scan a QR code")
    assert device.send("components.sharing.scanning.saw", text="A menu").toast == "That QR code is not from this app."
    for code in [codes[1], *codes[:0:-1]]:
        device.send("components.sharing.scanning.saw", text=code)
    assert f"{len(codes) - 1} of {len(codes)} codes read" in device.text
    assert characters(device.send("components.sharing.scanning.saw", text=codes[0]).tap("Import")) == [wordy]


def long_fight():
    fight, *enclosed = read_file((SAMPLES / "fight.json").read_bytes()).records
    page = LogPage(lines=fight.log[:2])
    return replace(fight, pages=(page.id,)), page, *enclosed


def test_a_copied_fight_has_its_own_log_and_its_own_characters():
    fight, page, *enclosed = long_fight()
    device = Device(fight, page, *enclosed)
    paste(device, exported(device, fight, "fight")).tap("Keep both")
    [copy] = [each for each in device.app.store.all(Fight) if each != fight]
    assert device.route == f"#/fight/{copy.id}"
    assert copy.pages != fight.pages
    lines = device.app.store.need(LogPage, copy.pages[0]).lines
    assert [each.text for each in lines] == [each.text for each in page.lines] and lines[0].who in copy.character_ids
    assert sorted(each.id for each in characters(device)) == sorted([*fight.character_ids, *copy.character_ids])
    assert not set(fight.character_ids) & set(copy.character_ids)


def test_a_fight_leaves_the_bin_with_its_whole_log():
    fight, *others = long_fight()
    device = Device(fight, *others)
    before = [*everything(device.app)]
    device.send("pages.fight.details.discard", id=fight.id).visit("#/settings").tap("Bin")
    assert len(device.screen.select("li")) == 1
    assert [*everything(device.tap("Restore").reloaded().app)] == before


@pytest.mark.parametrize(("theirs", "warns"), [(3, True), (2, False), (None, False)])
def test_the_preview_says_when_the_sender_starts_with_other_gears(theirs, warns):
    text = exported(Device(ADOORN, Table(starting_gears=theirs)), ADOORN)
    device = offer_file(Device(Table(starting_gears=2)), text)
    assert ("3 on the sender’s device and 2 on this one" in device.text) is ("Gears of Fate" in device.text) is warns
    assert (characters(device.tap("Import")), device.app.table.starting_gears) == ([ADOORN], 2)
