from dataclasses import replace

from characters import ADOORN, pregen
from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Possession


def weapon_rows(phone):
    rows = (row for row in phone.soup.select(".weapons tbody tr") if row.th)
    return {next(row.th.stripped_strings): [cell.get_text(" ").strip() for cell in row.select("td")] for row in rows}


def test_a_hurt_character_prints_rested_with_the_dodge_of_each_weapon():
    aziz = replace(pregen("aziz-jabhar"), wounds_lost=4, next_test=-1)
    phone = Device(aziz, route="#/characters/aziz-jabhar").tap("More").tap("Print")
    assert {name: cells[:2] for name, cells in weapon_rows(phone).items()} == {
        "Knife": ["+4", "3"],
        "Revolver": ["+4", "0"],
    }
    assert phone.tap("Print").commands("print") == [{}]


def test_a_house_bar_is_marked_and_the_tables_own_is_not():
    bar = Bar(id="machete", name="Machete", damage=(1,) * 11 + (4,))
    pack = Pack(id="bars", name="Bars", entries=Entries(bars=(bar,)))
    rows = weapon_rows(Device(ADOORN, pack, route="#/characters/adoorn/print"))
    assert rows["Machete"][-1].endswith("11 1 12 4")
    assert "House bar" in rows["Rifle"][-1]


def test_everything_in_the_book_can_be_printed():
    equipment = tuple(Possession(item=thing.id) for thing in BOOK.equipment)
    hoarder = replace(ADOORN, equipment=equipment, arts=tuple(art.id for art in BOOK.arts))
    text = Device(hoarder, route="#/characters/adoorn/print").text
    assert all(entry.name in text for entry in (*BOOK.equipment, *BOOK.arts))


def test_the_blank_sheet_is_reached_from_the_front_page():
    phone = Device().tap("Print a blank")
    assert "Athletics" in phone.text
    assert not any(cell.text for cell in phone.soup.select("td"))


def test_a_drones_numbers_are_printed():
    loto = pregen("loto-lucignani")
    row = Device(loto, route=f"#/characters/{loto.id}/print").soup.select_one(".companions tbody tr")
    assert (row.th.text, row.td.text) == ("Drone", "2")  # its Wounds (p. 162)
