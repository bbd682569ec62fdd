from dataclasses import replace

from characters import ADOORN, pregen
from device import Device
from vulcania.character.character import Character
from vulcania.character.creation.legality import flags
from vulcania_web.storage import store


def crowd(count):
    return Device(*(replace(ADOORN, id=f"c{n}", name=f"Ådoorn {n:03}") for n in range(count)))


def test_one_tap_plays_a_copy_of_a_ready_made_character():
    phone = Device().tap("Play Loto")
    (loto,) = phone.app.store.all(Character)
    assert phone.route == f"#/characters/{loto.id}"
    original = pregen("loto-lucignani")
    assert not {loto.id, *(each.id for each in loto.equipment)} & {
        original.id,
        *(each.id for each in original.equipment),
    }
    (drone,) = (each.id for each in loto.equipment if each.item == "drone")
    assert sum(each.fitted_to == drone for each in loto.equipment) == 5
    assert phone.visit("#/characters").tap("Play Loto").soup.h1.text == "Loto Lucignani 2"


def test_one_tap_makes_a_legal_surprise():
    phone = Device().tap("Surprise me")
    (character,) = phone.app.store.all(Character)
    assert phone.soup.h1.text == character.name
    assert not flags(phone.app.sheet(character.id).build)


def test_only_a_page_of_many_characters_is_read(monkeypatch):
    phone, read, from_json = crowd(200), [], store.from_json
    monkeypatch.setattr(store, "from_json", lambda raw: read.append(raw["id"]) or from_json(raw))
    phone = phone.reloaded()
    assert read == [f"c{n}" for n in range(12)]
    assert "Ådoorn 012" in phone.tap("Next").text
    assert [each.text for each in phone.fill("words", " adoorn 199").soup.select("a.card b")] == ["Ådoorn 199"]
    assert "No character has that" in phone.fill("words", "zz").text


def test_the_list_follows_a_new_name_and_a_deletion():
    phone = crowd(2).reloaded().visit("#/characters/c0/story").fill("name", "<b>Zed")
    assert [each.text for each in phone.visit("#/characters").soup.select("a.card b")] == ["Ådoorn 001", "<b>Zed"]
    assert len(phone.tap("Ådoorn 001").tap("More").tap("Delete").soup.select("a.card")) == 1
