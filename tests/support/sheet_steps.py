"""Adoorn's sheet on a phone. He has 7 Wounds, Resistance 6, Handicraft 2, Analysis 4, Insight 2 and Discipline 2."""

from dataclasses import replace

from characters import ADOORN, sheet_of
from device import Device
from vulcania.engine.state.table_settings import Table

SHEET = "#/characters/adoorn"
TABLE = Table(starting_gears=2, vice_gears=1, house_bars_everywhere=True)


def phone_with(holding=None, friend=None, **changes):
    """With `friend`, a dict of changes, his twin Bo is on the device too."""
    twin = [replace(ADOORN, id="bo", name="Bo", **friend)] if friend is not None else []
    return Device(sheet_of(holding=holding, **changes).character, *twin, TABLE, route=SHEET)


def sheet(device, id="adoorn"):
    return device.app.sheet(id)


def conditions(device, id="adoorn"):
    return [each.condition for each in sheet(device, id).character.conditions]


def offered(device):
    """The options of the waiting question that show without "Show all"."""
    return [each.b.text for each in device.screen.select("#ask > .options button")]


def owned(device, id="adoorn"):
    return [each.item for each in sheet(device, id).character.equipment]
