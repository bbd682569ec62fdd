"""A file with an extreme number or a circle of references is refused by the field's name, or else its pages work."""

import json
import random
from dataclasses import fields, is_dataclass, replace
from typing import Annotated, get_args, get_origin

import pytest

from adventures import NEWER
from characters import ADOORN
from device import Device
from sharing_steps import SAMPLES, offer_file
from vulcania.activities.campaign.party import Party
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import ActiveCondition, Possession
from vulcania.core.refusal import Refusal
from vulcania.core.stored import LARGEST_COUNT, LARGEST_NUMBER, read
from vulcania_tools.schemas import FILE_KINDS
from vulcania_web.storage.files import read_file, write_file
from wandering import SeededDice

EXTREMES = (LARGEST_NUMBER, 10**9, LARGEST_COUNT, 9_999, 999, 99)
LARGEST_PAGE = 400_000
TABS = ("", "/skills", "/gear", "/arts", "/growth", "/companions", "/recovery", "/shop", "/learn", "/print")


def numbers_of(value, path=()):
    """The path and type of every field that holds numbers, at its default or not. Empty lists are left out."""
    if is_dataclass(value):
        for field in fields(value):
            if holds(field.type, lambda shape: shape is int):
                if getattr(value, field.name) not in ((), {}):
                    yield (*path, field.name), type(value), field.type
            else:
                yield from numbers_of(getattr(value, field.name), (*path, field.name))
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from numbers_of(each, (*path, index))


def holds(shape, test):
    return test(shape) or any(holds(each, test) for each in get_args(shape))


def filled(value, number):
    if isinstance(value, dict):
        return {key: filled(each, number) for key, each in value.items()}
    return [filled(each, number) for each in value] if isinstance(value, list) else number


def with_number(raw, path, number):
    key, *rest = path
    inner = raw[key] if isinstance(raw, list) else raw.get(key, {} if rest else 0)
    changed = with_number(inner, rest, number) if rest else filled(inner, number)
    return [*raw[:key], changed, *raw[key + 1 :]] if isinstance(raw, list) else raw | {key: changed}


def imported(text):
    device = offer_file(Device(dice=SeededDice(random.Random(0)), wide=True), text).tap("Import")
    assert len(device.html) < LARGEST_PAGE
    return device


def is_read(raw):
    try:
        return bool(read_file(json.dumps(raw)))
    except Refusal:
        return False


@pytest.mark.sweep
@pytest.mark.parametrize("kind", FILE_KINDS)
def test_each_number_is_bounded_and_its_page_works_at_the_bounds(kind):
    record, *enclosed = NEWER.get(kind) or read_file((SAMPLES / f"{kind}.json").read_bytes()).records
    raw = json.loads(write_file(record, enclosed))
    distinct = {(owner, path[-1]): (path, shape) for path, owner, shape in numbers_of(record)}
    for path, shape in distinct.values():
        if not holds(shape, lambda each: get_origin(each) is Annotated):
            with pytest.raises(Refusal, match=f"{path[-1]}|outside|off the map"):
                read_file(json.dumps(with_number(raw, path, LARGEST_COUNT + 1)))
    for sign in (1, -1):
        extreme = raw
        for path, _ in distinct.values():
            extreme = next(filter(is_read, (with_number(extreme, path, sign * n) for n in EXTREMES)), extreme)
        imported(json.dumps(extreme))


def test_a_tap_that_would_take_a_number_out_of_range_changes_nothing():
    device = Device(Party(name="Old hands", session=99_999, members=(ADOORN.id,)), ADOORN, route="#/narrator")
    before = dict(device.storage.texts)
    assert "“session” at 100000, outside 1 to 99999" in device.tap("New session").toast
    assert device.storage.texts == before


def test_a_count_that_could_not_be_read_back_is_never_saved():
    device = Device()
    device.app.store.put(Party(name="Wreckers", props_damaged={"door": LARGEST_COUNT + 1}))
    assert "“props_damaged” at 1000001" in device.send("pages.settings.page.set_theme", theme="dark").toast
    assert device.send("pages.settings.page.set_theme", theme="dark").reloaded().app.preferences.theme == "dark"
    assert not device.app.store.all(Party)


def entry(id, **more):
    return {"id": id, "name": id.title(), **more}


def feature(*effects):
    return [{"name": "Feature", "effects": [*effects]}]


def circles():
    """Each entry of a kind refers to them all."""
    ids = ["one", "two", "three", "four", "five", "six"]
    grants = feature(*({"kind": "grant", "of": kind, "options": ids} for kind in ("arts", "equipment")))
    onset = feature({"kind": "response", "on": "onset", "steps": [{"do": "inflict", "condition": id} for id in ids]})
    return {
        "arts": [entry(id, type="combat", school="Circle", price=1, requires=ids, features=grants) for id in ids],
        "conditions": [entry(id, includes=ids, features=onset) for id in ids],
        "items": [entry(id, category="graft", price=1, upgrades=ids, contains=ids) for id in ids],
    }


def heaps():
    """Numbers that are each in range, and add up."""
    tough = feature(*[{"kind": "modifier", "to": ["wounds", "movement"], "value": 99}] * 500)
    return circles() | {"conditions": [entry("one", features=tough)]}


@pytest.mark.parametrize("entries", [circles, heaps])
def test_homebrew_that_runs_in_circles_or_piles_up_has_working_pages(entries):
    things = (Possession(id="a", item="one", fitted_to="b"), Possession(id="b", item="two", fitted_to="a"))
    character = replace(ADOORN, arts=("one", "two"), conditions=(ActiveCondition(condition="one"),), equipment=things)
    pack = Pack(id="odd", name="Odd", entries=read(entries(), Entries))
    device = imported(write_file(character, [pack]))
    routes = [f"#/characters/{ADOORN.id}{tab}" for tab in TABS]
    for route in (*routes, "#/narrator", *(f"#/compendium/{kind}/one" for kind in entries())):
        assert len(device.visit(route).html) < LARGEST_PAGE
    device.send("components.belongings.loot.take", id=ADOORN.id, item="one")
    device.send("components.conditions.suffer", id=ADOORN.id, condition="two")
    device.visit("#/fight/new").send("pages.fight.fight_setup.count", adversary="brute-newbie", more=True)
    assert "Roll Initiative" in device.send("pages.fight.fight_setup.start").tap("Play with house values").text
