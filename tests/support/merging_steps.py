"""Changing Aziz on a `Device` as any action would, and passing him between devices."""

from dataclasses import replace
from unittest.mock import patch

from sharing_steps import exported, offer_file
from vulcania.catalogue.catalogue import BOOK
from vulcania.character import growth
from vulcania.character.character import Character
from vulcania.character.inventory import stacks, trade
from vulcania.character.sheet import Sheet
from vulcania_web.components.pregens import pregens
from vulcania_web.framework import actions

AZIZ = replace(
    next(each for each in pregens().values() if each.name.startswith("Aziz")),
    id="aziz",
    money=20,
    equipment=(),
    history=(),
    notes="",
)


def aziz_on(device):
    return device.app.store.need(Character, AZIZ.id)


def ropes(device):
    return sum(each.quantity for each in aziz_on(device).equipment if each.item == "rope")


def change(device, rule=lambda aziz: aziz, **fields):
    def act(app):
        app.store.put(replace(rule(aziz_on(device)), **fields))

    with patch.object(actions, "resolve", return_value=(act, False)):
        device.send("change")
    assert device.reply["done"], device.toast
    return device


def pay(device, amount):
    return change(device, lambda aziz: trade.transact(aziz, amount, "Reward" if amount > 0 else "Fare"))


def buy(device, number=1):
    return change(device, lambda aziz: trade.buy(Sheet(aziz, BOOK), "rope", number))


def gift(device):
    return change(device, lambda aziz: stacks.add(aziz, BOOK, "rope"))


def award(device, points):
    return change(device, lambda aziz: growth.award(aziz, points))


def send(sender, receiver):
    """The receiver, looking at the sender's Aziz."""
    return offer_file(receiver, exported(sender, AZIZ))


def restore_point(device):
    records = ",".join(device.storage.texts.values())
    return f'{{"format": "vulcania", "version": 2, "kind": "backup", "records": [{records}]}}'


def restore(device, point):
    return device.send("pages.settings.restore_points.compare", backup=point).send("components.sharing.importing.take")
