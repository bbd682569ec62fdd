"""A tap from a screen that is out of date never falls on another object."""

import json

from device import Device
from vulcania_magazine.books.ship import Ship


def twice(device, label):
    button = device.find(label)
    for _ in range(2):
        device.send(button["data-action"], **json.loads(button["data-args"]))
    return device


def test_a_ledger_line_is_struck_out_once_even_beside_its_twin():
    ship = Ship(id="s", name="Beowulf").booking(("freight", 100, ""), ("freight", 100, ""), ("freight", 700, ""))
    device = Device(ship, route="#/narrator/tools/books/s")
    first = device.soup.select("[aria-label^='Strike out']")[-1]
    for _ in range(2):
        device.send(first["data-action"], **json.loads(first["data-args"]))
    assert [line.amount for line in device.app.store.need(Ship, "s").ledger] == [100, 700]
    assert "nothing was struck out" in device.toast


def test_airships_are_removed_once():
    device = Device(route="#/narrator/tools").tap("New battle")
    for _ in range(2):
        device.tap("Add Vulcania airships").tap("Add")
    assert len(twice(device, "Remove").soup.select("[aria-label^=Remove]")) == 1
