"""Writing and running a Narrator's own adventure, without a browser."""

import json
from dataclasses import replace

import pytest

from adventures import BLOCK, HEIST, PACK, QUAY, RECORDS, VESPER
from characters import pregen
from device import Device
from live_table import Room
from sharing_steps import offer_file
from vulcania.activities.campaign.adventure import Adventure, usual_suspects
from vulcania.activities.campaign.party import Party
from vulcania.activities.campaign.people import Person
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.prepared import Map
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.book import DATA
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.table_settings import Table
from vulcania_web.storage.files import read_file

RUN, WRITE = "adventures/heist/quay", "adventures/heist/quay/write"
DOCK = Map(id="dock", name="Fish Dock", battlefield=Battlefield(rows=("." * 12,) * 9))


def desk(part, *records, wide=True):
    aziz = replace(pregen("aziz-jabhar"), id="aziz")
    return Device(Table(starting_gears=2), aziz, *records, route=f"#/narrator/{part}", wide=wide)


def go(device, part):
    return device.visit(f"#/narrator/{part}")


def only(device, shape):
    (record,) = device.app.store.all(shape)
    return record


def cues(device):
    return [each.text for each in device.soup.select(".cue")]


def foes(device):
    return [each.name for each in only(device, Fight).combatants if each.side == "foes"]


def exported(device, kind, id):
    return device.send("components.sharing.offer.send", kind=kind, id=id).commands("hand-over")[0]


def test_tests_adversaries_money_and_names_can_be_tapped():
    device = desk(RUN, *RECORDS)
    assert cues(device) == [
        *("Madame Vesper", "Tavern", "Insight 12", "$600", "Alchem Fire", "Gerola"),
        *("Madame Vesper", "3 Scum", "$250", "2 Pistols"),
    ]
    assert device.soup.select_one(".read-aloud strong").text == "quay"
    for label, shown in (("Tavern", "p. 217"), ("Alchem Fire", "Disarm"), ("Madame Vesper", "Cannot read")):
        assert shown in go(device, RUN).send("framework.shell.close").tap(label).text
    assert (
        device.send("framework.shell.close").tap("$600").tap("They get it").screen.select_one("[name=money]")["value"]
        == "600"
    )
    call = json.loads(device.send("framework.shell.close").find("Insight 12")["data-args"])["call"]
    assert call == {"skills": ["insight"], "difficulty": 12}


def test_a_fight_in_the_text_starts_on_the_scenes_map_and_remembers_its_scene():
    device = desk(WRITE, *RECORDS, DOCK).send("pages.narrator.adventures.write.set_map", id="heist~quay", map="dock")
    device.tap("Done").tap("Fight: Madame Vesper, 3 × Scum")
    assert foes(device) == ["Madame Vesper", "Scum 1", "Scum 2", "Scum 3"]
    fight = only(device, Fight)
    assert (fight.scene, fight.battlefield.width) == ("heist~quay", 12)
    go(device, "adventures/heist/vault").tap("Two guards").tap("Join the fight")
    assert foes(device)[4:] == ["Guard 1", "Guard 2"]


def test_no_secret_goes_with_a_fight_a_party_or_a_character():
    device = desk(RUN, *RECORDS).tap("Fight: Madame")
    go(device, RUN).tap("Scene played")
    for kind, id in (("fight", only(device, Fight).id), ("party", only(device, Party).id), ("character", "aziz")):
        text = exported(device, kind, id)["text"]
        assert not any(secret in text for secret in ("Cannot read", "guards the way"))
    assert "The quay" not in exported(device, "fight", only(device, Fight).id)["text"]


def test_a_fight_says_who_cannot_be_in_it():
    device = desk(WRITE, HEIST, replace(VESPER, block=""))
    assert "Madame Vesper has no stat block yet" in device.text
    assert "Name adversaries from the Bestiary" in device.fill("text", "Fight: 3 Goblins").text


def test_typing_saves_suggests_and_previews():
    device = desk(WRITE, *RECORDS)
    for typed in ("ve", "ves"):
        device.fill("text", QUAY.replace("waits", f"waits for {typed}"))
    assert [(each.text, each["data-replaces"]) for each in device.soup.select(".suggested")] == [
        ("Madame Vesper", "ves")
    ]
    device.fill("text", "Vesper hires 2 veteran brutes. Hidden perception or Insight vs 14").reloaded()
    assert cues(device) == ["Vesper", "2 veteran brutes", "Hidden perception or Insight vs 14"]
    assert "is not saved" in device.fill("text", "x" * 50_001).text
    assert only(device, Adventure).scenes["quay"].text.startswith("Vesper hires")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "- item\n<div onclick=x>",
        "> - <img src=x onerror=y>",
        "![a](http://localhost/x.png) [b](javascript:y) <http://localhost>",
        "[a]: http://localhost\n\n`<i>` &lt;b&gt;",
        "# <b>\n```html\n<u>\n```",
        "- " * 300 + "*" * 300 + "\n" + "> " * 300 + "x",
    ],
)
def test_markup_in_a_scene_stays_text(text):
    story = desk(WRITE, *RECORDS).fill("text", text).soup.select_one(".story")
    assert {each.name for each in story.find_all()} <= {
        *["div", "p", "ul", "li", "br", "hr", "h3", "em", "strong", "code", "pre", "blockquote", "svg", "use"]
    }
    assert not story.select("[onclick], [onerror], [src]")


def test_a_deleted_person_or_map_leaves_the_scene_readable_and_says_what_is_missing():
    device = desk(WRITE, *RECORDS, DOCK).send("pages.narrator.adventures.write.set_map", id="heist~quay", map="dock")
    go(device, "people/vesper").tap("Delete")
    device.app.store.delete(DOCK)
    device.app.store.commit()
    go(device, WRITE).fill("text", QUAY + "\n\nMore.")
    text = go(device.reloaded(), RUN).text
    assert "Missing from this device: Madame Vesper, the map “Fish Dock”" in text
    assert "Madame Vesper (missing) waits by the Tavern" in text
    assert foes(go(device, RUN).tap("Fight: 3 × Scum")) == ["Scum 1", "Scum 2", "Scum 3"]


def test_someone_made_up_after_the_scene_was_written_is_missed_too():
    device = desk("adventures/heist/vault/write", *RECORDS).fill("text", "Ask Olo Brandt.")
    go(device, "people").tap("Someone new").fill("name", "Olo Brandt")
    assert "The vault" in device.text
    assert "Olo Brandt (missing)" in go(device.tap("Delete"), "adventures/heist/vault").text


def test_a_renamed_person_stays_in_their_scenes_and_half_a_name_ties_nothing():
    device = desk("people/vesper", *RECORDS)
    for name in ("Fog", "Fogg", "Lady Fogg"):
        device.fill("name", name)
    assert "Cannot read" in go(device, RUN).tap("Madame Vesper").text
    go(device, "people/vesper").tap("Use the new name")
    assert only(device, Adventure).scenes["quay"].text == QUAY.replace("Madame Vesper", "Lady Fogg")


def test_one_file_carries_the_people_homebrew_map_and_pictures():
    stranger, olson = Person(id="other", name="Nobody Special"), Person(id="olson", name="Olson", portrait="face")
    device = desk(WRITE, HEIST, VESPER, PACK, DOCK, stranger, Party(name="Us", people=(olson,)))
    device.send("pages.narrator.adventures.write.set_map", id="heist~quay", map="dock").fill(
        "text", QUAY + "\n\nOlson."
    )
    device.send(
        "pages.narrator.adventures.write.picture_handout", id="heist", scene="quay", handout="letter", picture="p"
    )
    file = exported(go(device, "adventures/heist").tap("Share"), "adventure", "heist")
    assert file["pictures"] == ["face", "p"]
    empty = offer_file(desk("adventures"), file["text"]).tap("Import")
    assert empty.route == "#/narrator/adventures/heist"
    assert {each.name for each in empty.app.store.all(Person)} == {"Madame Vesper", "Olson"}
    assert (empty.app.catalogue.adversaries["duellist"], only(empty, Map)) == (BLOCK, DOCK)
    assert "issing" not in empty.tap("Run it").text


def test_the_books_adventure_is_an_ordinary_file_whose_copy_can_be_changed():
    assert read_file((DATA / "adventures/the-usual-suspects.json").read_bytes()).records == (usual_suspects(),)
    device = desk("adventures").tap("The Usual Suspects").tap("Copy to change").tap("Write Margarita")
    device.tap("They go at once").fill("difficulty0", "15").fill("test1", "").tap("Save").tap("Done")
    assert [each.text[-2:] for each in device.soup.select(".beat .difficulty")[:2]] == ["15", "10"]
    sheet = device.route
    assert "4 × Guard" in device.tap("Militia on the stairs").tap("More Guard").visit(sheet).text
    assert "3 × Guard" in go(device, "adventure/1.2").text


def test_scenes_are_added_moved_and_played_in_order():
    device = desk("adventures/heist", *RECORDS).tap("Add an act").tap("Arrange").fill("act2", "Escape")
    device.tap("Later: The vault").tap("Done").tap("Add a scene").fill("name", "The tram")
    acts = [(act.name, [scene.name for scene in act.scenes]) for act in only(device, Adventure).acts]
    assert acts == [("Arrival", ["The quay", "The tram"]), ("Escape", ["The vault"])]
    go(device, RUN).tap("Scene played")
    assert go(device, "adventure").soup.h2.text.strip() == "The tram"
    go(device, "adventures/heist").tap("Title and background").tap("Delete the adventure")
    assert go(device, "adventure").soup.h2.text.startswith("The lawyer")


def test_pasted_notes_become_scenes():
    device = desk("adventures").tap("Paste notes").fill("notes", "# Rust\n## Docks\nInsight 9\n## Roofs\n2 Brutes")
    assert "Made 2 scenes" in device.tap("Make scenes").toast
    assert cues(device.tap("Roofs")) == ["2 Brutes"]


def test_the_events_chart_is_in_order_of_days():
    device = (
        desk("adventures/heist", *RECORDS).tap("Add an event").fill("day", "1").fill("text", "Charm 10").tap("Save")
    )
    assert [each.text.strip() for each in device.soup.select(".events .story")] == ["Charm 10", "The vault is emptied."]
    assert [each.happened for each in only(device.tap("Day 2"), Adventure).events] == [True, False]


def test_a_person_takes_one_tap():
    person = only(desk("people").fill("origin", "nuugard").tap("Someone new"), Person)
    assert person.origin == "nuugard"
    assert all((person.name, person.trade, person.manner, person.wish, person.secret))


def test_a_new_villain_takes_suggested_numbers_borrows_and_joins_an_encounter():
    device = desk("bestiary").tap("New").fill("called", "Iron Jo").tap("Make it")

    def block():
        return device.app.catalogue.adversaries.find("Iron Jo")

    newbie = block()
    assert "suggested" in device.text and "Use them" not in device.text
    device.fill("rank", "heroic")
    assert block().dodge == newbie.dodge
    device.tap("Use them")
    assert block().dodge > newbie.dodge and block().attacks[0].difficulty > newbie.attacks[0].difficulty
    device.tap("Borrow an attack").fill("words", "pistol").tap("Pistol").tap("Borrow a Training").tap("Command")
    assert (block().attacks[-1].ranged, block().abilities) == (True, ("command",))
    assert "Type 1 to 99" in device.fill("wounds", "0").text
    assert foes(device.tap("Add to an encounter").tap("A new encounter").tap("Start the fight")) == ["Iron Jo"]


def test_a_villain_made_from_a_scene_is_in_it():
    device = desk("adventures/heist/vault/write", *RECORDS).tap("Villain").fill("called", "Iron Jo").tap("Make it")
    assert foes(device.tap("Done").tap("Done").tap("Fight: Iron Jo")) == ["Iron Jo"]


def test_adversaries_are_renamed_in_an_encounter_and_in_a_fight():
    alley = Encounter(id="alley", name="Alley", rank="newbie", groups=(Group(adversary="scum-newbie", count=2),))
    device = desk("encounters/alley", alley).tap("Rename Scum").fill("called", "Dock Rat").tap("Rename")
    assert foes(device.fill("rank", "expert").tap("Start the fight")) == ["Dock Rat 1", "Dock Rat 2"]
    device.tap("Roll Initiative", dice=[12])
    device.send("pages.fight.details.combatant", id=only(device, Fight).id, who="a2").fill("called", "Limping Pete")
    assert foes(device) == ["Dock Rat 1", "Limping Pete"]


def test_no_secret_reaches_a_phone_at_a_live_table():
    room = Room(Table(starting_gears=2), *RECORDS)
    phone = room.seat(replace(pregen("aziz-jabhar"), id="aziz"))
    go(room.host, RUN).tap("Insight 12").tap("Close")
    go(room.host, RUN).tap("Scene played")
    go(room.host, RUN).tap("Fight: Madame Vesper")
    heard = " ".join([*room.heard[phone.name], *phone.storage.texts.values()])
    assert "Scum 3" in heard
    assert not any(secret in heard for secret in ("Cannot read", "guards the way", "The quay", "brass key"))
