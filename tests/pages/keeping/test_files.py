"""Reading files as people really save, type and break them."""

import base64
import json
import random
import tracemalloc
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters import ADOORN, pregen
from device import Device
from sharing_steps import SAMPLES, exported, offer_file
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition, Character, Possession
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.skills import ATTRIBUTES, SKILLS
from vulcania_web.components.sharing.importing import address_of
from vulcania_web.storage.files import file_name, read_file, write_file
from vulcania_web.storage.links import link_to
from vulcania_web.storage.records import to_json

WORLDLY = replace(ADOORN, name="Žofie عدورن 蒸気 🎲")
TEXT = write_file(WORLDLY)
RAW = to_json(WORLDLY)
LINK = link_to(TEXT, "https://example.org/")
quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def changed(**fields):
    return json.dumps(RAW | fields)


def nested(levels):
    return changed(extra=0).replace('"extra": 0', f'"extra": {"[" * levels}{"]" * levels}')


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        TEXT.replace("\n", "\r\n").encode(),
        f"\ufeff \n{TEXT}\n\n",
        f"```json\n{TEXT}\n```",
        json.dumps(dict(reversed(RAW.items()))),
        TEXT.replace('"money"', '"Money"').replace('"past_experience"', '"Past Experience"').replace("15", "15.0"),
        TEXT.replace('"format": "vulcania"', '"Format": "Vulcania"').replace('"character"', '"Character"'),
        TEXT.replace('"tough-as-nails"', '" Tough as Nails"').replace('"reflexes"', '"Reaction"'),
        f"Here she is: {LINK[:70]}\r\n{LINK[70:]} Have fun!",
    ],
    ids=range(12),
)
def test_the_same_character_comes_from_any_form(data):
    assert read_file(data).records == (WORLDLY,)


def test_aliases_and_choices_are_read_by_name():
    [character] = read_file(
        changed(arts=["STABBER"], equipment=[{"item": "rapier"}], conditions=[{"condition": "On Fire"}])
    ).records
    sheet = Sheet(character, BOOK)
    assert (sheet.missing, sheet.owned[0].entry.name, sheet.conditions[0].name) == ([], "Foil", "Burning")
    rafo = pregen("rafo-poznak")
    shouted = {key.upper(): [each.upper() for each in picked] for key, picked in rafo.choices.items()}
    assert shouted
    assert read_file(json.dumps(to_json(rafo) | {"choices": shouted})).records == (rafo,)


BAD = {
    "is empty": b" \r\n",
    "is cut off: its end": TEXT[:-30],
    "is a PDF": b"%PDF-1.4\n\xe2\xe3",
    "not text saved as UTF-8": write_file(replace(ADOORN, name="Zoë")).encode("cp1252"),
    "not one of the app’s files": "name,class\nVas,rogue",
    "not from this app": '{"name": "Vas", "class": "rogue"}',
    "not valid JSON at line 3": TEXT.replace('"version": 2,', '"version" 2,'),
    "newer version": changed(version=3),
    "“kind” names nothing": changed(kind="zeppelin"),
    "“name” is missing": json.dumps({key: RAW[key] for key in RAW.keys() - {"name"}}),
    r"“equipment\[0\].quantity” should be a whole number": changed(equipment=[{"item": "rifle", "quantity": 1.5}]),
    "“money” at -1, outside": changed(money=-1),
    "“money” should be a whole number of at most 15 digits": changed(money=10**40),
    "thousands of digits": TEXT.replace("15", "9" * 5000),
    "“NaN”": changed(extra=float("nan")),
    "“1e999”": TEXT.replace("15", "1e999"),
    "“money” is given twice": TEXT.replace('"money"', '"money": 1, "money"'),
    "under two spellings": changed(growth={"senses": 1, "Perception": 2}),
    "“id” should be 1 to 100": changed(id="../dice"),
    "each with an id of its own": changed(equipment=[{"id": "a", "item": "rifle"}] * 2),
    "More than one character": changed(enclosed=[RAW | {"money": 1}]),
    "only JPEG, PNG or WebP": changed(pictures={"a": "https://example.org/a.png"}),
    "nested more than 32 levels": nested(32),
    "link is cut off": LINK[:-20],
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_one_sentence_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_file(BAD[cause])
    assert ". " not in str(refused.value)


def test_what_is_just_within_the_limits_is_read():
    assert read_file(nested(31)).records[0].name == WORLDLY.name
    assert read_file(changed(notes="[" * 100)).records[0].notes == "[" * 100
    assert read_file(TEXT.encode().ljust(20_000_000)).records == (WORLDLY,)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * 20_000_001, "larger than 20 MB"),
        (lambda: b"[" * 1_000_000, "nested more than"),
        (lambda: b"[" + b"[]," * 6_000_000, "million values"),
        (lambda: "#/import/" + base64.urlsafe_b64encode(zlib.compress(bytes(100_000_000))).decode(), "more than 1 MB"),
    ],
)
def test_past_a_limit_the_refusal_takes_little_memory(make, cause):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            read_file(data)
        assert tracemalloc.get_traced_memory()[1] < 45_000_000
    finally:
        tracemalloc.stop()


def test_half_an_emoji_does_not_cost_a_character():
    broken = replace(ADOORN, notes="\ud83c")
    assert read_file(write_file(broken)).records == read_file(json.dumps(to_json(broken))).records
    assert read_file(write_file(broken)).records[0].notes == "?"


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../../etc/pass wd", "vulcania-character-etc-pass-wd.json"),
        ('<b>"CON"\u202egpj.exe\n', "vulcania-character-b-CON-gpj-exe.json"),
        ("अडूर्न", "vulcania-character-अडूर्न.json"),
        ("???", "vulcania-character.json"),
    ],
)
def test_a_file_name_is_safe(name, file):
    assert file_name(name, "character") == file


def ids(shelf):
    return st.sampled_from([entry.id for entry in shelf])


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
possessions = st.builds(Possession, item=ids(BOOK.equipment), quantity=st.integers(1, 9_999), jammed=st.booleans())
characters = st.builds(
    Character,
    name=st.text(),
    notes=st.text(),
    origin=ids(BOOK.origins),
    trait=ids(BOOK.traits),
    past_experience=ids(BOOK.past_experiences),
    attribute_points=st.dictionaries(st.sampled_from(ATTRIBUTES), st.integers(0, 6)),
    growth=st.dictionaries(st.sampled_from(SKILLS), st.integers(0, 99)),
    arts=st.lists(ids(BOOK.arts), max_size=4).map(tuple),
    equipment=st.lists(possessions, max_size=4).map(tuple),
    conditions=st.lists(st.builds(ActiveCondition, condition=ids(BOOK.conditions)), max_size=2).map(tuple),
    money=st.integers(0, 10**9),
    unknown=st.just("") | json_values.map(lambda value: json.dumps({"later": value})),
)


@quick
@given(characters, st.sampled_from(["file", "link", "backup"]))
def test_export_then_import_is_the_identity(character, how):
    home = Device(character)
    before = dict(home.storage.texts)
    text = exported(home) if how == "backup" else exported(home, character, how=how)
    after = offer_file(Device(), text).tap("Import").storage.texts
    assert after == before


ODD_VALUES = (None, True, -1, 0, 10**9, 1.5, "", "x", "a/b", "\ud800", [], [[]], ["x"], {}, {"x": 1})


def mutated(data, chance):
    """With a few bytes spliced, or one value of the JSON removed, repeated or replaced."""
    if chance.random() < 0.25:
        start = chance.randrange(len(data))
        return data[:start] + chance.randbytes(chance.randrange(3)) + data[start + chance.choice((0, 1, 9, 10**6)) :]
    raw = json.loads(data)
    holders = [raw]
    for holder in holders:
        holders += [
            each
            for each in (holder.values() if isinstance(holder, dict) else holder)
            if each and isinstance(each, dict | list)
        ]
    holder = chance.choice(holders)
    key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if chance.random() < 0.2:
        del holder[key]
    elif isinstance(holder, list) and chance.random() < 0.3:
        holder.append(holder[key])
    else:
        alike = [each for each in ODD_VALUES if type(each) is type(holder[key])]
        holder[key] = chance.choice(alike if alike and chance.random() < 0.7 else ODD_VALUES)
    return json.dumps(raw).encode()


@pytest.mark.sweep
@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.json")), ids=lambda file: file.stem)
def test_a_mutated_file_either_loads_or_is_cleanly_refused(file):
    """A Device fails the test on any fault, so what loads must also be previewed, saved, read back and shown."""
    chance, refused = random.Random(file.stem), 0
    for _ in range(25):
        device = offer_file(Device(), data := mutated(file.read_bytes(), chance))
        if device.toast:
            refused += 1
            assert not device.storage.texts
            continue
        device = device.tap("Import").reloaded()
        device.visit(address_of(read_file(data).records[0]))
        assert not device.visit("#/settings").app.store.damaged
    assert refused
