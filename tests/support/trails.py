"""Prints the way to each kind of tap on the tour as JSON, for the benchmark's `walk` to take again in a browser.

A trail is the stored texts that a device began with, and each message since, with the randomness that it drew.
Of the taps of one kind, the one that shows the most is taken.
"""

import json
import random
from unittest.mock import patch

from device import Device
from touring import place_of, tour

AT_A_TABLE = ("live.", "pages.table.")
"""These need other devices, so the live table has a measure of its own."""


def trails():
    starts, found, sizes, deliver = [], {}, {}, Device.deliver

    def noted(device, message):
        if not hasattr(device, "trail"):
            starts.append(dict(device.storage.texts))
            device.start, device.trail, device.shown = len(starts) - 1, (), None
        step = {"message": {"route": device.route} | message, "dice": [], "bytes": []}
        with (
            patch("random._urandom", _noting(random._urandom, step["bytes"], bytes.hex)),
            patch.object(device.dice, "roll", _noting(device.dice.roll, step["dice"], int)),
        ):
            deliver(device, message)
        device.trail = (*device.trail, step)
        before, device.shown = device.shown, device.route
        alone = not any((each["message"].get("action") or "").startswith(AT_A_TABLE) for each in device.trail)
        if before is not None and alone and device.reply["done"] and not device.app.store._lent:
            place = place_of(step["message"]["route"] or "#/characters")
            name = f"{message['action']} at {place}" if "action" in message else f"opening {place}"
            before = "#/dice" if "action" not in message and before == device.route else before
            if len(device.html) > sizes.get(kind := message.get("action", name), 0):
                sizes[kind] = len(device.html)
                found[kind] = {"name": name, "start": device.start, "route": before, "steps": device.trail}
        return device

    with patch.object(Device, "deliver", noted):
        tour(wide=False)
    return {"starts": starts, "trails": sorted(found.values(), key=lambda each: each["start"])}


def _noting(source, notes, written):
    def draw(*arguments):
        notes.append(written(drawn := source(*arguments)))
        return drawn

    return draw


if __name__ == "__main__":
    print(json.dumps(trails()))
