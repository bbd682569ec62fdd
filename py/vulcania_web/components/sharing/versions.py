"""The versions of characters that this device has sent or taken in, to tell later who changed what.

A file lists the fingerprints of the earlier versions that its sender knew. The latest that both devices know is the
one that both sides' changes are measured from.
"""

import json
import zlib
from collections.abc import Iterable
from dataclasses import replace

from vulcania.catalogue.pack import Entries
from vulcania.character.character import Character
from vulcania.core.stored import read, write
from vulcania_web.framework.app import App
from vulcania_web.storage.upkeep import Versions

VERSIONS_KEPT = 5


def note_version(app: App, record: object) -> None:
    if isinstance(record, Character):
        texts = tuple(dict.fromkeys((_text(record), *_kept(app, record))))
        app.store.put(Versions(id=record.id, texts=texts[:VERSIONS_KEPT]))


def earlier_versions(app: App, record: object) -> list[str]:
    """A character's earlier versions. Their fingerprints, the latest first."""
    if not isinstance(record, Character):
        return []
    present = _text(record)
    return [_fingerprint(text) for text in _kept(app, record) if text != present]


def shared_version(app: App, incoming: Character, follows: Iterable[str]) -> Character | None:
    known = {_fingerprint(text): text for text in _kept(app, incoming)}
    text = next((known[each] for each in (_fingerprint(_text(incoming)), *follows) if each in known), None)
    return replace(read(json.loads(text), Character), homebrew=incoming.homebrew) if text else None


def _kept(app: App, character: Character) -> tuple[str, ...]:
    versions = app.store.get(Versions, character.id)
    return versions.texts if versions else ()


def _text(character: Character) -> str:
    """A character as JSON text, without its homebrew, which each device brings up to date by itself."""
    return json.dumps(write(replace(character, homebrew=Entries())), sort_keys=True, separators=(",", ":"))


def _fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
