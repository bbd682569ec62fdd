"""Files of format version 1, frozen: every later release must open them whole."""

import json

import pytest

from device import Device
from older_formats import holds, unknown_in
from sharing_steps import SAMPLES, offer_file
from vulcania.catalogue.pack import Pack
from vulcania_tools.cli import main
from vulcania_web.storage.files import read_file
from vulcania_web.storage.records import DROPPED_KIND, KINDS, from_json, to_json

FILES = sorted(SAMPLES.glob("*.json"))
EXPORTED = sorted(SAMPLES.glob("exported/*"))
NEWER_KINDS = {"book", "adventure", "person", "handout", "map", "scene", "call", "seating"}
_LINES = (SAMPLES / "device-records.jsonl").read_bytes().splitlines()
DEVICE_RECORDS = [each for each in map(json.loads, _LINES) if each["kind"] != DROPPED_KIND]


def test_every_kind_of_record_that_format_1_had_has_a_sample():
    assert {file.stem for file in FILES} | {each["kind"] for each in DEVICE_RECORDS} == {*KINDS, "backup"} - NEWER_KINDS


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_sample_opens_whole(file):
    raw, bundle = json.loads(file.read_bytes()), read_file(file.read_bytes())
    assert bundle.pictures == raw.pop("pictures", {})
    enclosed = raw.pop("enclosed", [])
    for record, old in zip(bundle.records, raw["records"] if bundle.backup else [raw, *enclosed], strict=True):
        if latest := old.pop("latest", None):  # a sky battle's, which its log holds too
            assert record.lines[-1].text == latest["text"]
        assert raw["kind"] == "fight" or holds(to_json(record), old | {"version": 2})
    assert not unknown_in(bundle.records)
    device = offer_file(Device(), file.read_bytes())
    assert "lacks" not in device.text
    assert device.tap("Import").toast.startswith("Imported")


@pytest.mark.parametrize("file", EXPORTED, ids=lambda file: file.name)
def test_a_file_or_link_from_a_game_night_is_imported_with_nothing_unread(file):
    bundle = read_file(file.read_bytes())
    assert not bundle.unreadable and not unknown_in(bundle.records)
    device = offer_file(Device(), file.read_bytes()).tap("Import").reloaded()
    assert all(device.app.store.get(type(each), each.id) for each in bundle.records)
    assert main(["check", str(file)]) == 0


def test_the_records_that_stay_on_a_device_open_whole():
    records = tuple(map(from_json, DEVICE_RECORDS))
    assert [to_json(record) for record in records] == [each | {"version": 2} for each in DEVICE_RECORDS]
    assert not unknown_in(records)


def test_the_sample_link_opens():
    assert read_file((SAMPLES / "link.txt").read_bytes()).records[0].name == "Aziz Jabhar"


def test_check_lists_a_good_file_and_gives_one_line_for_a_bad_one(tmp_path, capsys):
    assert main(["check", str(SAMPLES / "pack.json")]) == 0
    assert capsys.readouterr().out == 'pack "House rules"\n'
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(to_json(Pack(id="a", name="A")) | {"on": "two\nlines"}))
    assert main(["check", str(bad)]) == 1
    assert capsys.readouterr().err == "The field “on” should be true or false.\n"
    assert main(["check", str(tmp_path / "absent")]) == 1
