"""Devices that start on what an older release stored."""

import json

from device import Device, MemoryStorage
from sharing_steps import SAMPLES

FIGHTS = {file.stem: json.loads(file.read_bytes()) for file in sorted(SAMPLES.glob("fights/*.json"))}
WELL_USED = json.loads((SAMPLES / "device" / "local-storage.json").read_bytes())


class Sevens:
    def roll(self, purpose, sides=12):
        return min(7, sides)


def device_with(texts, storage=None):
    storage = storage or MemoryStorage()
    storage.texts = dict(texts)
    return Device(storage=storage, dice=Sevens())


def holds(new, old):
    """Whether all of the old value is there. The new may have more fields, such as the ids of features."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], old[name]) for name in old)
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def unknown_in(value):
    """The fields that nothing has read, anywhere in these records."""
    if isinstance(value, tuple | list):
        return [text for each in value for text in unknown_in(each)]
    if isinstance(value, dict):
        return unknown_in([*value.values()])
    parts = [getattr(value, name) for name in getattr(value, "__dataclass_fields__", ())]
    return [*filter(None, [getattr(value, "unknown", "")]), *unknown_in(parts)] if parts else []


def unread_fields(device):
    """With why any record cannot be read at all."""
    store = device.app.store
    return [*unknown_in([store.at(key) for key in store.listing()]), *store.damaged.values()]
