"""The starter maps, and the floors, masonry and furniture that any map can have."""

from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from fight_steps import SETTLED
from fights import hero
from live_table import Room
from map_fights import Touching
from sharing_steps import offer_file
from vulcania.activities.campaign.party import Party
from vulcania.battlefield import fog
from vulcania.battlefield.decor import FLOORS, FURNITURE, read_piece
from vulcania.battlefield.field import blank
from vulcania.battlefield.fixtures import Fog
from vulcania.battlefield.prepared import Map
from vulcania.battlefield.sight import in_sight
from vulcania.battlefield.starters import starter_maps
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.engine.state.fight import Fight
from vulcania_web.components.map.painting import as_image
from vulcania_web.components.sharing.packing import with_needs
from vulcania_web.storage.files import write_file

STARTERS = {each.name: each.battlefield for each in starter_maps()}
BRAWL = Encounter(id="brawl", name="Brawl", rank="newbie", groups=(Group(adversary="brute-newbie", count=3),))


@pytest.mark.parametrize("name", STARTERS)
def test_the_sides_start_apart_in_sight_and_can_walk_to_everything(name):
    field = STARTERS[name]
    party, foes = ([each.at for each in field.starts if each.side == side] for side in ("party", "foes"))
    assert len(party) >= 6 and len(foes) >= 8 and len({*party, *foes}) == len(field.starts)
    assert any(in_sight(field, party[0], each) for each in foes[:3])
    assert all(max(abs(x - party[0][0]), abs(y - party[0][1])) > 2 for x, y in foes)
    opened = replace(field, doors=tuple(replace(door, state="open") for door in field.doors))
    walked = [party[0]]
    for square in walked:
        walked += [each for each in opened.barriers.exits(square) if each not in walked]
    cover = {(x, y) for y, row in enumerate(field.rows) for x, mark in enumerate(row) if mark in "123^"}
    assert len(cover) > 10
    assert {*party, *foes, *cover} <= set(walked)


def test_every_texture_and_piece_draws_at_any_size():
    pieces = tuple(f"{kind} 0,0 {size}" for kind in FURNITURE for size in ("1x1", "1x9 90", "2x9", "12x12 180"))
    everything = replace(blank(12, 12), floors=("".join(FLOORS.values()),) * 12, furniture=pieces, masonry="rock")
    for field in (everything, *STARTERS.values()):
        parts = [*ElementTree.fromstring(unquote(as_image(field).partition(",")[2])).iter()]
        defined = {part.get("id") for part in parts if len(part)}
        used = {
            value.partition("#")[2].rstrip(")") for part in parts for value in part.attrib.values() if "(#" in value
        }
        assert used | {part.get("href")[1:] for part in parts if part.get("href")} <= defined
        assert not [part for part in parts for size in ("width", "height", "r") if float(part.get(size, 0)) < 0]


def test_a_phone_in_the_tavern_gets_nothing_of_the_kitchen():
    me = hero()
    room = Room(BRAWL, SETTLED, me, Party(name="Us", members=(me.id,)))
    phone = room.seat(me)
    room.host.visit("#/narrator/encounters/brawl").tap("Choose a map").tap("Tavern")
    assert "Map: Tavern" in room.host.text
    [fight] = room.host.tap("Start the fight").app.store.all(Fight)
    assert fight.battlefield.positions[me.id] == (6, 10)
    assert not room.host.app.store.all(Map)
    phone.visit("#/fight")
    assert phone.soup.select_one("#texture-planks") and not phone.soup.select_one("#texture-tiles")
    assert "counter 7,3" in "".join(room.heard[phone.name])
    assert not [text for text in room.heard[phone.name] if "hearth 16,1" in text or "ttttt" in text]


@pytest.mark.parametrize("name", STARTERS)
def test_fog_cuts_floors_and_furniture_to_what_is_known(name):
    field = replace(STARTERS[name], fog=Fog())
    shown = fog.as_known(fog.by_hand(field, [(x, y) for x in range(8) for y in range(6)], reveal=True), ())
    assert shown.floors == tuple((row[:8] * (y < 6)).ljust(field.width, ".") for y, row in enumerate(field.floors))
    assert shown.furniture == tuple(e for e in field.furniture if read_piece(e).x < 8 and read_piece(e).y < 6)


def test_a_starter_is_changed_as_a_copy():
    device = Touching(route="#/narrator/maps").tap("Cave").tap("Change a copy")
    device.tap("Masonry").tap("Brick")
    [copy] = device.app.store.all(Map)
    assert (copy.name, copy.battlefield) == ("Cave (copy)", replace(STARTERS["Cave"], masonry="brick"))


def test_floors_and_furniture_are_laid_erased_and_cropped():
    device = Touching(route="#/narrator/maps").tap("Draw")

    def field():
        return device.app.store.all(Map)[0].battlefield

    device.tap("Floor").tap("Planks").stroke((1.5, 0.5), (5.5, 1.5))
    device.tap("Furniture").tap("Rug").stroke((0.5, 0.5), (2.5, 2.5))
    device.tap("Furniture").tap("Cart").stroke((1.5, 2.5), (1.5, 0.5)).stroke((5.5, 0.5))
    assert field().furniture == ("rug 0,0 3x3", "cart 1,0 1x3 270", "cart 5,0")
    assert field().rows[0][:7] == ".2...2."
    device.tap("Erase").stroke((1.5, 1.5))
    assert (field().furniture, field().rows[0][:7]) == (("rug 0,0 3x3", "cart 5,0"), ".....2.")
    device.tap("Size and picture").fill("width", "4").tap("Resize")
    assert (field().furniture, field().floors[:3]) == (("rug 0,0 3x3",), (".ppp", ".ppp", "...."))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"furniture": ("throne 1,1",)}, "these kinds: table"),
        ({"furniture": ("bed",)}, "bed 3,4 1x2 90"),
        ({"furniture": ("bed 3,3 2x1",)}, "off the map"),
        ({"floors": ("pppp",)}, "same size"),
        ({"floors": ("pp?p",) * 4}, "made of p f c"),
    ],
)
def test_bad_decor_is_refused_with_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        replace(blank(4, 4), **changes)


def test_an_encounter_takes_its_starter_map_to_another_device():
    sender = Touching(replace(BRAWL, map="starter-train"))
    subject, *enclosed = with_needs(sender.app, sender.app.store.need(Encounter, "brawl"))
    receiver = offer_file(Touching(), write_file(subject, enclosed).encode()).tap("Import")
    assert "Map: Train" in receiver.visit("#/narrator/encounters/brawl").text
