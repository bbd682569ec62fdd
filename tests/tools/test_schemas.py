"""The schemas and the reader accept and refuse the same things."""

import json

import pytest
from jsonschema import Draft202012Validator

from adventures import NEWER
from characters import ADOORN
from device import Device
from sharing_steps import SAMPLES, backup_of, exported
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS, Entries, Pack
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania.engine.state.table_settings import Table
from vulcania_tools.schemas import FILE_KINDS, FOLDER, Definitions, schemas, texts
from vulcania_web.components.pregens import pregens
from vulcania_web.storage.files import read_file, write_file
from vulcania_web.storage.records import kind_of, shape_of

SCHEMAS = schemas()
DEFINITIONS = Definitions()
for each_kind in FILE_KINDS:
    DEFINITIONS.describe(shape_of(each_kind))
ANYTHING = [None, True, "", "no such word", -(10**16), -7, 0, 1, 2.5, 10**12, [], [None], ["?"], [7], {}, {"?": None}]


def resolved(schema):
    return DEFINITIONS.schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def least(schema):
    """The smallest value that a schema allows."""
    return next(near(schema, deep=False))


def near(schema, deep=True):
    """Values that a schema allows, the smallest first, and values just outside its limits."""
    schema = resolved(schema)
    if "anyOf" in schema:
        for option in schema["anyOf"]:
            tag = {"kind": least(resolved(option)["properties"]["kind"])} if "required" in schema else None
            yield from [least(option) | tag, least(option)] if tag else near(option, deep)
    elif "enum" in schema:
        yield from schema["enum"]
    elif "properties" in schema:
        yield {name: least(schema["properties"][name]) for name in schema["required"]}
    elif schema["type"] == "integer":
        low, high = schema["minimum"], schema["maximum"]
        yield from (min(max(1, low), high), low, high, low - 1, high + 1)
    elif "prefixItems" in schema:
        yield [least(item) for item in schema["prefixItems"]]
    elif schema["type"] == "array":
        count = schema.get("minItems", 0)
        yield [least(schema["items"]) for _ in range(count)]
        yield from ([value] * max(count, 1) for value in near(schema["items"]))
    elif schema["type"] == "object":
        yield {}
        key = least(schema["propertyNames"]) if "propertyNames" in schema else "a"
        yield from ({key: value} for value in near(schema["additionalProperties"]))
    else:
        yield {"string": "a", "boolean": False, "null": None, "number": 0.5}[schema["type"]]


def checked_further(schema):
    """It is, or holds, a part whose fields the reader also checks against one another."""
    if isinstance(schema, list):
        return any(map(checked_further, schema))
    if not isinstance(schema, dict):
        return False
    if "$ref" in schema:
        part = resolved(schema)
        return "$comment" in part or checked_further([part["properties"][name] for name in part["required"]])
    return checked_further(list(schema.values()))


def reads(raw, shape):
    try:
        read(raw, shape)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(("shape", "name"), DEFINITIONS.names.items(), ids=DEFINITIONS.names.values())
def test_schema_and_reader_agree_on_each_field(shape, name):
    whole = {"$ref": f"#/$defs/{name}"}
    validator = Draft202012Validator(whole | {"$defs": DEFINITIONS.schemas})
    smallest = least(whole)
    for field, schema in resolved(whole)["properties"].items():
        without = {key: value for key, value in smallest.items() if key != field}
        for raw in (without, *(smallest | {field: value} for value in (*near(schema), *ANYTHING))):
            allowed, accepted = validator.is_valid(raw), reads(raw, shape)
            assert allowed == accepted or (allowed and checked_further([whole, schema])), raw


@pytest.mark.parametrize("kind", SCHEMAS)
def test_each_schema_is_well_formed(kind):
    Draft202012Validator.check_schema(SCHEMAS[kind])


def test_what_the_app_writes_is_valid():
    book = Pack(id="book", name="All", entries=Entries(**{kind: tuple(BOOK.shelf(kind)) for kind in KINDS}))
    records = [book, *pregens().values(), *BOOK.encounters]
    for record in records:
        Draft202012Validator(SCHEMAS[kind_of(type(record))]).validate(json.loads(write_file(record)))
    Draft202012Validator(SCHEMAS["backup"]).validate(json.loads(backup_of(records)))


def require_described(raw):
    """Valid, with no key that its schema does not name. So is each record inside it."""
    schema = SCHEMAS[raw["kind"]]
    root = schema.get("$ref", "").rpartition("/")[2]
    parts = {name: part | {"additionalProperties": name == root} for name, part in schema.get("$defs", {}).items()}
    named = {*schema["properties"], *parts.get(root, {}).get("properties", ())}
    assert set(raw) <= named
    Draft202012Validator(schema | {"$defs": parts}).validate(raw)
    for record in (*raw.get("enclosed", ()), *raw.get("records", ())):
        require_described(record)


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_the_schemas_describe_every_key_of_an_exported_file(kind):
    records = NEWER.get(kind) or read_file((SAMPLES / f"{kind}.json").read_bytes()).records
    device = Device(*records)
    require_described(json.loads(exported(device, records[0], kind)))
    require_described(json.loads(exported(device)))


def test_the_schemas_describe_a_lineage_and_the_pictures_that_the_browser_adds():
    device = Device(ADOORN)
    device.send("pages.characters.play.set_wounds", id=ADOORN.id, left=1)
    raw = json.loads(exported(device, ADOORN))
    assert raw["lineage"]["writers"]
    require_described(raw | {"pictures": {"face": "data:image/png;base64,AAAA"}})
    for broken in ({"lineage": "one"}, {"pictures": {"face": "face.png"}}):
        assert not Draft202012Validator(SCHEMAS["character"]).is_valid(raw | broken)
        with pytest.raises(Refusal):
            read_file(json.dumps(raw | broken))


def test_the_schemas_describe_the_senders_gears():
    raw = json.loads(exported(Device(ADOORN, Table(starting_gears=3, vice_gears=2)), ADOORN))
    assert raw["table_gears"] == {"starting": 3, "vice": 2}
    require_described(raw)


@pytest.mark.parametrize("kind", ["character", "party", "encounter", "pack"])
def test_the_smallest_valid_file_imports_and_one_without_its_heading_does_not(kind):
    validator = Draft202012Validator(SCHEMAS[kind])
    raw = least(DEFINITIONS.describe(shape_of(kind))) | {"format": "vulcania", "version": 2, "kind": kind}
    validator.validate(raw)
    assert kind_of(type(read_file(json.dumps(raw)).records[0])) == kind
    for broken in (raw | {"format": "other"}, raw | {"version": 3}, raw | {"kind": "other"}):
        assert not validator.is_valid(broken)
        with pytest.raises(Refusal):
            read_file(json.dumps(broken))


def test_the_published_schemas_are_up_to_date():
    published = {file.name: file.read_text("utf-8") for file in FOLDER.glob("*.json")}
    current = texts()
    stale = sorted(name for name in {*published, *current} if published.get(name) != current.get(name))
    assert not stale, "Regenerate docs/schemas with: PYTHONPATH=py .venv/bin/python -m vulcania_tools.schemas"
