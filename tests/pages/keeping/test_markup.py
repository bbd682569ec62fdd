"""Markup in any name, note, id or pack stays text, on every route and in whatever dialogs a wanderer finds."""

import json
import random
import re
from itertools import product

import pytest

from device import Device
from sharing_steps import SAMPLES, backup_of, offer_file
from vulcania_web.components.sharing.importing import address_of
from vulcania_web.components.sharing.packing import everything
from vulcania_web.framework.routes import ROUTES, address
from vulcania_web.storage.files import read_file
from vulcania_web.storage.homebrew import PROSE
from wandering import SeededDice, wander

HOSTILE = '\'"><x-evil x-evil=1>{{7*7}} {0} %s </textarea></title><x-evil>" x-evil="1'


def spoiled(value, key=""):
    if isinstance(value, dict):
        return {name: spoiled(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [spoiled(each, key) for each in value]
    return value + HOSTILE if isinstance(value, str) and key in PROSE else value


def hostile_device(chance):
    files = sorted(SAMPLES.glob("*.json"))
    records = {(type(each), each.id): each for file in files for each in read_file(file.read_bytes()).records}
    raw = spoiled(json.loads(backup_of(records.values())))
    text = re.sub(r"\b[0-9a-f]{12}\b|\bour-[\w-]+", lambda id: id[0] + json.dumps(HOSTILE[:20])[1:-1], json.dumps(raw))
    device = offer_file(Device(dice=SeededDice(chance), wide=chance.random() < 0.5), text)
    assert "cannot be read" not in device.text
    require_text(device)
    return device.tap("Import").reloaded()


def require_text(device):
    assert not device.soup.select("x-evil, [x-evil]"), device.route


@pytest.mark.sweep
def test_every_route_with_every_record():
    device = hostile_device(random.Random(1))
    ids = {HOSTILE, *(key.split(":", 2)[2] for key in device.storage.texts)}
    for route, id in product(ROUTES, ids):
        if id != HOSTILE and "{id}" not in route:
            continue
        parts = re.sub("/{tab}$", "", route).replace("{step}", "origin").split("/")
        require_text(device.visit(address(*(id if part.startswith("{") else part for part in parts))))
        for tab in device.soup.select(".tabs a") if "{tab}" in route else ():
            require_text(device.visit(tab["href"]))


def test_every_homebrew_entry():
    device = hostile_device(random.Random(1))
    for kind, entries in vars(device.app.catalogue.packs[0]).items():
        for entry in entries:
            require_text(device.visit(address("compendium", kind, entry.id)))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_wandering_keeps_markup_as_text_and_saves_only_what_can_be_read_back(seed):
    chance = random.Random(seed)
    device, shown = hostile_device(chance), 0
    for record in everything(device.app):
        for _ in wander(device.visit("#/dice").visit(address_of(record)), chance, 15, HOSTILE):
            require_text(device)
            shown += "<x-evil" in device.text
    assert shown > 20
    assert not device.reloaded().visit("#/settings").app.store.damaged
