"""Exporting and importing on a `Device`, as a player would."""

from pathlib import Path

from vulcania_web.storage.files import write_backup
from vulcania_web.storage.long_texts import text_for
from vulcania_web.storage.parsing import dumps

SAMPLES = Path(__file__).parents[1] / "samples" / "v1"


def backup_of(records):
    """A backup's text. A string stands for a record that cannot be read."""
    return write_backup(dumps(each) if isinstance(each, str) else text_for(each) for each in records)


def exported(device, record=None, kind="character", how="file"):
    """The text that sharing a record hands to the browser. Without a record, a backup."""
    if record is None:
        device.send("components.sharing.offer.back_up", how=how)
    else:
        device.send("components.sharing.offer.send", kind=kind, id=record.id, how=how)
    [handed] = device.commands("hand-over")
    device.send("components.sharing.offer.sent", how=how, **handed["receipt"])
    return handed["text"]


def offer_file(device, content):
    data = content.encode() if isinstance(content, str) else content
    device.send("components.sharing.importing.ask")
    return device.send("components.sharing.importing.read_bytes", size=len(data), content=data)


def paste(device, text):
    return device.visit("#/settings").tap("Import").fill("text", text).tap("Read it")
