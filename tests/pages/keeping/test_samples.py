"""Files of format version 1, frozen: every later release must open them whole."""

import json

import pytest

from device import Device
from sharing_steps import SAMPLES, offer_file
from vulcania.catalogue.pack import Pack
from vulcania_tools.cli import main
from vulcania_web.storage.files import read_file
from vulcania_web.storage.records import KINDS, from_json, to_json

FILES = sorted(SAMPLES.glob("*.json"))
DEVICE_RECORDS = [json.loads(line) for line in (SAMPLES / "device-records.jsonl").read_bytes().splitlines()]


def has_unknown_fields(value):
    if isinstance(value, tuple):
        return any(map(has_unknown_fields, value))
    parts = (
        value
        if isinstance(value, dict)
        else {name: getattr(value, name) for name in getattr(value, "__dataclass_fields__", ())}
    )
    return bool(parts.get("unknown")) or any(map(has_unknown_fields, parts.values()))


def test_every_kind_of_record_has_a_sample():
    """For a new kind, export one from the app and save it as KIND.json beside the others."""
    assert {file.stem for file in FILES} | {each["kind"] for each in DEVICE_RECORDS} == {*KINDS, "backup"}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_sample_opens_whole(file):
    raw, bundle = json.loads(file.read_bytes()), read_file(file.read_bytes())
    assert bundle.pictures == raw.pop("pictures", {})
    enclosed = raw.pop("enclosed", [])
    assert [to_json(record) for record in bundle.records] == (raw["records"] if bundle.backup else [raw, *enclosed])
    assert not has_unknown_fields(bundle.records)
    device = offer_file(Device(), file.read_bytes())
    assert "lacks" not in device.text
    assert device.tap("Import").toast.startswith("Imported")


def test_the_records_that_stay_on_a_device_open_whole():
    records = tuple(map(from_json, DEVICE_RECORDS))
    assert [to_json(record) for record in records] == DEVICE_RECORDS
    assert not has_unknown_fields(records)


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
