"""What format version 2 stored and exported, frozen: every later release must open it whole."""

import json

import pytest

from device import Device
from older_formats import holds, unknown_in
from sharing_steps import SAMPLES, offer_file
from vulcania_tools.cli import main
from vulcania_web.storage.files import read_file
from vulcania_web.storage.records import KINDS, VERSION, from_json, to_json

FOLDER = SAMPLES.with_name("v2")
STORED = [json.loads(line) for line in (FOLDER / "stored.jsonl").read_bytes().splitlines()]
EXPORTED = sorted(FOLDER.glob("exported/*"))


def test_every_kind_of_record_has_a_sample():
    assert {each["kind"] for each in STORED} == set(KINDS)


@pytest.mark.parametrize("kind", sorted({each["kind"] for each in STORED}))
def test_a_stored_record_opens_whole(kind):
    for old in (each for each in STORED if each["kind"] == kind):
        record = from_json(old)
        assert holds(to_json(record), old | {"version": VERSION})
        assert not unknown_in(record)


@pytest.mark.parametrize("file", EXPORTED, ids=lambda file: file.name)
def test_a_file_or_link_is_imported_whole(file):
    bundle = read_file(file.read_bytes())
    assert not bundle.unreadable and not unknown_in(bundle.records)
    if file.suffix == ".json":
        raw = json.loads(file.read_bytes())
        assert bundle.pictures == raw.pop("pictures", {})
        raw.pop("table_gears", None)
        enclosed = raw.pop("enclosed", [])
        for record, old in zip(bundle.records, raw["records"] if bundle.backup else [raw, *enclosed], strict=True):
            assert holds(to_json(record), old | {"version": VERSION})
    device = offer_file(Device(), file.read_bytes()).tap("Import").reloaded()
    assert all(device.app.store.get(type(each), each.id) for each in bundle.records)
    assert main(["check", str(file)]) == 0
