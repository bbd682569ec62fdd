"""Making and correcting entries through the forms."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device, value_of
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Modifier, Opportunity, Step
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Possession
from vulcania.core.stored import read, write
from vulcania_web.pages.homebrew import form
from vulcania_web.pages.homebrew.layout import BLANKS, EFFECTS

MARKUP = '<img src=x onerror="alert(1)">'


def started(kind, id, how="Make a copy", *records):
    device = Device(*records, route=f"#/compendium/{kind}/{id}")
    return device.tap("Copy or correct").tap(how)


def made(device, kind):
    (pack,) = device.reloaded().app.store.all(Pack)
    return getattr(pack.entries, kind)[-1]


def add(device, path, choice):
    adders = device.screen.select("form, [data-action$='picking.begin']")
    (adder,) = [each for each in adders if json.loads(each["data-args"])["path"] == path]
    if adder.name == "button":
        device.send(adder["data-action"], **json.loads(adder["data-args"]))
        while not (found := device.screen.select_one(f"dialog [data-args*='\"{choice}\"}}']")):
            device.tap("Show more")
        return device.send(found["data-action"], **json.loads(found["data-args"]))
    assert adder.select_one(f'option[value="{choice}"]')
    return device.send(adder["data-action"], **json.loads(adder["data-args"]), choice=choice)


def test_adding_with_nothing_chosen_is_refused():
    device = started("weapons", "pistol").tap("Add a feature")
    before = made(device, "weapons")
    assert add(device, f"features.{len(before.features) - 1}.effects", "").toast == "Choose what to add first."
    assert made(device, "weapons") == before


def test_a_field_of_an_effect_that_has_gone_is_refused():
    device = started("weapons", "pistol").tap("Add a feature")
    path = f"features.{len(made(device, 'weapons').features) - 1}.effects"
    before = made(add(device, path, "modifier"), "weapons")
    place = device.route.split("/")[-3:]
    assert "no longer there" in device.send("pages.homebrew.form.change", place=place, **{f"{path}.0.pick": "1"}).toast
    assert "no longer there" in device.send("pages.homebrew.form.remove", place=place, path=f"{path}.0.test").toast
    assert made(device, "weapons") == before


def test_a_copy_is_homebrew_and_leaves_the_original():
    device = started("weapons", "pistol").fill("name", " Old Betsy ").fill("price", "$1,250").tap("More Handling")
    mine = made(device, "weapons")
    assert mine == replace(BOOK.weapons["pistol"], id=mine.id, name="Old Betsy", page=None, price=1250, handling=-1)
    assert device.app.catalogue.weapons["pistol"] == BOOK.weapons["pistol"]
    assert "Old Betsy Homebrew" in device.visit("#/compendium").fill("typed", "betsy").text


def test_a_correction_replaces_the_book_until_its_pack_is_off():
    device = started("arts", "fencer", "Correct it").fill("price", "800")
    assert device.app.catalogue.arts["fencer"].price == 800
    assert "Fencer Table\u2019s correction" in device.text
    assert device.visit("#/settings/homebrew").fill("on", False).app.catalogue.arts["fencer"].price == 700


def test_correcting_twice_edits_the_same_entry():
    device = started("arts", "fencer", "Correct it").fill("price", "800")
    device.visit("#/compendium/arts/fencer").tap("Copy or correct").tap("Edit it").fill("price", "900")
    assert made(device, "arts").price == 900
    assert device.tap("Go back to the book").app.catalogue.arts["fencer"] == BOOK.arts["fencer"]


def test_a_feature_is_built_without_typing_json():
    device = Device(route="#/settings/homebrew").tap("Make or correct").tap("Start from scratch")
    device.tap("Add a feature").fill("features.0.name", "Keen")
    add(device, "features.0.effects", "modifier").tap("More By").tap("Remove Attack")
    add(device, "features.0.effects.0.to", "stealth")
    add(device, "features.0.effects", "opportunity").fill("features.0.effects.1.steps.0.do", "inflict")
    device.fill("features.0.effects.1.steps.0.condition", "dazed").tap("Done")
    assert made(device, "weapons").features[0].effects == (
        Modifier(to=("stealth",), value=2),
        Opportunity(triggers=("melee-attack",), steps=(Step(do="inflict", condition="dazed"),)),
    )
    assert "+2 to Stealth. Inflict Dazed (target)." in device.text


def test_an_adversary_gains_an_attack_and_a_skill():
    device = started("adversaries", "brute-expert").tap("Add an attack")
    at = len(BOOK.adversaries["brute-expert"].attacks)
    device.fill(f"attacks.{at}.name", "Bite").fill(f"attacks.{at}.difficulty", "13").tap("Done")
    add(device, "skills", "charm").fill("skills.charm", "5")
    brute = made(device, "adversaries")
    assert (brute.attacks[-1].name, brute.attacks[-1].difficulty, brute.skills["charm"]) == ("Bite", 13, 5)
    assert "charm" not in made(device.tap("Remove Charm"), "adversaries").skills


def test_fields_that_the_app_does_not_know_survive_an_edit():
    raw = write(BOOK.items["graft-gemini"]) | {"glow": [1]}
    raw["features"][1]["effects"][0]["future"] = True
    pack = read({"id": "p", "name": "P", "entries": {"items": [raw]}}, Pack)
    device = Device(pack, route="#/settings/homebrew/p/items/graft-gemini").tap("Link").tap("More Amount")
    raw["features"][1]["effects"][0]["amount"] = 11
    assert write(made(device, "items")) == raw


@pytest.mark.parametrize(
    ("field", "typed"), [("name", "  "), ("wounds", "0"), ("dodge", "many"), ("dodge", "-3"), ("money", "9" * 12)]
)
def test_a_bad_value_is_explained_at_its_field_and_changes_nothing(field, typed):
    device = started("adversaries", "brute-expert")
    before = made(device, "adversaries")
    assert device.fill(field, typed).screen.select_one(f'[name="{field}"][aria-invalid]')
    assert made(device, "adversaries") == before


def test_rare_fields_are_edited_like_any_other():
    device = started("items", "drone").fill("wounds", "6").fill("link", "mind").fill("aliases", " Buzzer\r\nOld Pal \n")
    drone = made(device, "items")
    assert (drone.wounds, drone.link, drone.aliases) == (6, "mind", ("Buzzer", "Old Pal"))
    device = add(add(started("adversaries", "wolf-newbie"), "phi_bonus", "luck"), "companions", "brute-expert")
    wolf = made(device, "adversaries")
    assert (wolf.phi_bonus["luck"], wolf.companions, "Dokton" in device.html) == (1, ("brute-expert",), False)


def filled(raw, path=""):
    """The path of each value that a file would give, but for ids, kinds and the page."""
    if isinstance(raw, list) and all(isinstance(each, dict) for each in raw):
        raw = dict(enumerate(raw))
    if not isinstance(raw, dict):
        return [path]
    parts = {key: each for key, each in raw.items() if key not in ("id", "series", "kind", "page")}
    return [found for key, each in parts.items() for found in filled(each, f"{path}.{key}".lstrip("."))]


@pytest.mark.sweep
@pytest.mark.parametrize("kind", BLANKS)
def test_the_form_shows_every_field_of_every_entry_of_the_book(kind):
    entries = tuple(BOOK.shelf(kind))
    app = Device(Pack(id="p", name="P", entries=Entries(**{kind: entries}))).app
    for entry in entries:
        parts = (f"{name}.{n}" for name in ("features", "attacks") for n in range(len(getattr(entry, name, ()))))
        drawn = [form.page(app, "p", kind, entry.id), *(form.part(app, ("p", kind, entry.id), at) for at in parts)]
        html = "".join(drawn).replace("&#34;", '"')
        assert [path for path in filled(write(entry)) if f'"{path}"' not in html] == [], entry.id


@pytest.mark.parametrize("effect", EFFECTS)
def test_sending_each_field_as_it_is_shown_changes_nothing(effect):
    device = add(started("armors", "lorica").tap("Add a feature"), "features.0.effects", effect)
    before = made(device, "armors")
    for field in device.screen.select("[name][data-action]"):
        assert device.fill(field["name"], value_of(field)).reply["done"], field["name"]
    assert made(device, "armors") == before


def test_a_pack_is_renamed_deleted_and_brought_back():
    device = started("weapons", "pistol").tap("Done").fill("name", "House rules").tap("Delete pack")
    assert device.app.store.all(Pack) == []
    assert "House rules 1 entry" in device.tap("Undo").text


def test_markup_stays_text():
    device = started("weapons", "pistol").fill("name", MARKUP).fill("summary", f"Prone {MARKUP}")
    pages = [device.html, device.tap("Done").fill("name", MARKUP).html, device.tap("Back").html]
    pages.append(device.visit("#/compendium").fill("typed", MARKUP).tap("<img").html)
    assert all("<img" not in html and "&lt;img" in html for html in pages)


def test_a_character_keeps_their_homebrew_when_its_pack_is_deleted():
    device = started("weapons", "pistol").fill("name", "Old Betsy")
    id = made(device, "weapons").id
    pack = device.app.store.all(Pack)[0]
    device = Device(pack, replace(ADOORN, equipment=(Possession(id="gun", item=id),)))
    device.visit(f"#/settings/homebrew/{pack.id}").fill("name", "Ours").tap("Delete pack")
    assert device.app.sheet("adoorn").missing == []
    assert device.send("components.entries.entry.show", kind="equipment", id=id).text.startswith("Old Betsy Homebrew")


def test_taking_a_correction_back_gives_characters_the_book_again():
    device = started("weapons", "machete", "Correct it", ADOORN).tap("More Handling")
    assert device.app.sheet("adoorn").wielded[0].entry.handling == BOOK.weapons["machete"].handling + 1
    assert device.tap("Go back to the book").app.sheet("adoorn").wielded[0].entry == BOOK.weapons["machete"]


def test_arts_that_need_or_give_one_another_break_no_page():
    device = started("arts", "explorer", "Correct it", ADOORN)
    add(device, "requires", "scout").tap("Add a feature")
    at = f"features.{len(BOOK.arts['explorer'].features)}.effects"
    add(add(device, at, "grant").fill(f"{at}.0.of", "arts"), f"{at}.0.options", "explorer")
    assert "Explorer" in device.visit("#/characters/adoorn/arts").text
    assert "Explorer" in device.visit("#/characters/adoorn/learn").text


def test_a_long_list_of_options_is_searched_and_one_tap_adds():
    device = started("adversaries", "brute-newbie").tap("Add to Equipment").fill("words", " POTIO")
    assert "Pistol" not in device.text
    device.tap("Potio")
    assert not device.app.dialogs and made(device, "adversaries").equipment[-1] == "potio"
    assert "Nothing has that name" in device.tap("Add to Equipment").fill("words", "zzz").text
