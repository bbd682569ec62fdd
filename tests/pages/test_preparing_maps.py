"""The library of maps, the editor's tools, and Universal VTT files."""

import base64
import json

import pytest

from fight_steps import SETTLED
from fights import hero
from map_fights import Mapped, Touching, fight_on
from sharing_steps import offer_file
from vulcania.activities.campaign.party import Party
from vulcania.battlefield.prepared import Map
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania_tools.cli import main
from vulcania_web.components.sharing.packing import with_needs
from vulcania_web.storage.files import read_file, write_file

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").decode()


class Editor(Touching):
    def __init__(self, *records):
        super().__init__(*records, route="#/narrator/maps")
        self.id = self.tap("Draw").route.rpartition("/")[2]

    @property
    def field(self):
        return self.app.store.need(Map, self.id).battlefield


def test_a_room_a_door_and_the_eraser():
    editor = Editor().stroke((0.8, 1.2), (5.3, 3.9))
    assert editor.field.walls == ("1,1 5,1 5,4 1,4 1,1",)
    editor.tap("Door").stroke((5.1, 2.5))
    assert editor.field.walls == ("1,1 5,1 5,2", "5,3 5,4 1,4 1,1")
    assert [editor.stroke((4.9, 2.4)).field.doors[0].state for _ in range(3)] == ["open", "locked", "closed"]
    editor.tap("Room").stroke((5, 1), (8, 4))
    assert editor.field.walls[2:] == ("5,1 8,1 8,4 5,4",), "the wall that two rooms share keeps its door"
    editor.tap("Erase").stroke((2.5, 1.1))
    assert editor.field.walls[:2] == ("1,1 2,1", "3,1 5,1 5,2")
    assert editor.tap("Undo").field.walls[0] == "1,1 5,1 5,2"


def test_a_wall_at_any_angle_and_off_the_grid():
    editor = Editor().tap("Thin wall").stroke((1.1, 0.9), (4, 3)).stroke((7.5, 7.9))
    editor.tap("Snap to grid").stroke((4.1, 3.1), (25, 4.62))
    assert editor.field.walls == ("1,1 4,3", "8,8 7,8", "4,3 20,4.62")


def test_labels_stay_text_and_resizing_crops_everything():
    editor = Editor().stroke((2, 2), (12, 6)).tap("Label").stroke((10.5, 3.5))
    editor.fill("text", "<b>Vault</b>").tap("Write it").tap("Trap").stroke((11.5, 3.5)).tap("Bear")
    assert editor.soup.select_one(".map-label").text == "<b>Vault</b>"
    editor.tap("Size and picture").fill("width", "8").tap("Resize")
    assert (editor.field.walls, editor.field.labels, editor.field.traps) == (("2,2 8,2", "8,6 2,6 2,2"), (), ())


def test_a_picture_keeps_its_shape_and_its_grid_lines_up():
    """The picture is 12 by 8 squares of 50 pixels, in a margin of 20."""
    editor = Editor()
    editor.send("components.map.settings.set_picture", kind="map", id=editor.id, picture="p", width=640, height=440)
    _, _, right, bottom = editor.field.picture_at
    assert right / bottom == pytest.approx(640 / 440, rel=0.002)
    pixel = right / 640 / 100
    editor.tap("Size and picture").tap("Line up").stroke((0, 0), (20 * pixel, 20 * pixel))
    editor.stroke((19, 13), (620 * pixel, 420 * pixel))
    assert "From 1 to 100" in editor.fill("across", "0").tap("Line it up").text
    editor.fill("across", "12").tap("Line it up")
    assert (editor.field.width, editor.field.height) == (12, 8)
    assert editor.field.picture_at == pytest.approx((-40, -40, 1240, 840), abs=1)
    assert not editor.tap("Size and picture").tap("Grid lines").soup.select(".rules")


def test_an_encounter_is_fought_on_a_copy_of_its_map_from_its_starting_places():
    me = hero()
    alley = Encounter(id="alley", name="Alley", rank="newbie", groups=(Group(adversary="brute-newbie", count=3),))
    editor = Editor(me, alley, SETTLED, Party(name="Us", members=(me.id,))).stroke((9, 9), (11, 10))
    editor.tap("Party").stroke((1.5, 1.5)).tap("Hidden").stroke((15.5, 2.5)).tap("Enemies").stroke((9.5, 9.5))
    prepared = editor.field
    editor.visit("#/narrator/encounters/alley").tap("Choose a map").tap("Map 1")
    subject, *enclosed = with_needs(editor.app, editor.app.store.need(Encounter, "alley"))
    assert read_file(write_file(subject, enclosed)).records[1].battlefield == prepared
    [fight] = editor.tap("Start the fight").app.store.all(Fight)
    assert [fight.battlefield.positions[each.id] for each in fight.combatants] == [(1, 1), (15, 2), (9, 9), (15, 1)]
    assert [each.hidden for each in fight.combatants] == [False, True, False, False]
    assert editor.field == prepared


def test_a_fights_map_is_kept_and_used_again():
    device = Mapped(fight_on("A.#w")).tap("Edit the map").tap("Size and picture").tap("Keep a copy")
    device.tap("Fight menu").tap("Remove the map").tap("Fight menu").tap("Add a map").tap("Fight 20 by 20")
    assert device.fight.battlefield.rows[0][:4] == "..#."


def vtt(size=(6, 5), **changes):
    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    resolution = {"map_origin": {"x": 3, "y": -2}, "map_size": line(size)[0], "pixels_per_grid": 32}
    whole = {
        "format": 0.3,
        "resolution": resolution,
        "line_of_sight": [line((6, -9), (6, 0)), line((6, 1), (6, 2.5), (20, 2.5)), line((20, 20), (21.5, 20))],
        "objects_line_of_sight": [line((3.25, -1), (4, -1))],
        "portals": [{"bounds": line((6, 0), (6, 1)), "closed": False}, {"bounds": line((50, 0), (50, 1))}],
        "image": PNG,
    }
    return json.dumps(whole | changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_universal_vtt_file_is_shifted_and_clipped(encoding):
    device = offer_file(Touching(), vtt().encode(encoding))
    assert "Map · 6 by 5 squares · 1 door" in device.text
    [imported] = device.tap("Import").app.store.all(Map)
    field = imported.battlefield
    assert field.walls == ("3,0 3,2", "3,3 3,4.5 6,4.5", "0.25,1 1,1")
    assert [(door.line, door.state) for door in field.doors] == [("3,2 3,3", "open")]
    assert device.commands("keep-pictures")[0]["pictures"] == {field.picture: f"data:image/png;base64,{PNG}"}
    assert device.route == f"#/narrator/maps/{imported.id}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (vtt(size=(101, 5)), "101 by 5 squares"),
        (vtt(size=(0, 5)), "0 by 5 squares"),
        (vtt(size=("6", 5)), "map_size"),
        (vtt(line_of_sight=[[{"x": 1}]]), "line_of_sight"),
        (vtt(line_of_sight=7), "line_of_sight"),
        (vtt(portals=[{}]), "portals"),
        (vtt(image="PHN2Zz4="), "image"),
        (vtt(line_of_sight=[[{"x": 3 + n % 2 * 5, "y": 0} for n in range(5100)]]), "at most 5,000"),
        (vtt((99, 99), line_of_sight=[[{"x": 3 + n % 2 * 99, "y": 0} for n in range(300)]]), "length of wall"),
        (vtt()[:-40], "cut off"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_universal_vtt_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(text)


def test_the_command_line_reads_up_to_50_mb(tmp_path, capsys):
    file = tmp_path / "old_mill.dd2vtt.txt"
    file.write_text(vtt(size=(100, 100), image=PNG.rstrip("=") + "A" * 21_000_000))
    main(["check", str(file)])
    assert capsys.readouterr().out == 'map "Old mill"\n'
    with file.open("r+b") as longer:
        longer.truncate(50_000_001)
    assert main(["check", str(file)])
    assert "50 MB" in capsys.readouterr().err
    device = Touching().send("components.sharing.importing.read_bytes", size=50_000_001, content=vtt().encode())
    assert "50 MB" in device.toast + device.text
