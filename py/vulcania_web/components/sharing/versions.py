"""The versions of characters that this device has sent or taken in, to tell later who changed what.

A file lists the fingerprints of the earlier versions that its sender knew. The latest that both devices know is the
one that both sides' changes are measured from.
"""

import json
from collections.abc import Iterable
from dataclasses import replace

from vulcania.catalogue.pack import Entries
from vulcania.character.character import Character
from vulcania.core.stored import read, write
from vulcania_web.framework.app import App
from vulcania_web.storage.upgrades.steps import fingerprint
from vulcania_web.storage.upkeep import Versions

VERSIONS_KEPT = 5


def note_version(app: App, record: object) -> None:
    if isinstance(record, Character):
        texts = tuple(dict.fromkeys((_text(record), *_kept(app, record).texts)))
        app.store.put(replace(_kept(app, record), texts=texts[:VERSIONS_KEPT]))


def earlier_versions(app: App, record: object) -> list[str]:
    """A character's earlier versions. Their fingerprints, the latest first."""
    if not isinstance(record, Character):
        return []
    present = _text(record)
    return [fingerprint(text) for text in _kept(app, record).texts if text != present]


def shared_version(app: App, incoming: Character, follows: Iterable[str]) -> Character | None:
    kept = _kept(app, incoming)
    known = {fingerprint(text): text for text in kept.texts}
    follows = (kept.formerly.get(each, each) for each in follows)
    text = next((known[each] for each in (fingerprint(_text(incoming)), *follows) if each in known), None)
    return replace(read(json.loads(text), Character), homebrew=incoming.homebrew) if text else None


def _kept(app: App, character: Character) -> Versions:
    return app.store.get(Versions, character.id) or Versions(id=character.id)


def _text(character: Character) -> str:
    """A character as JSON text, without its homebrew, which each device brings up to date by itself."""
    return json.dumps(write(replace(character, homebrew=Entries())), sort_keys=True, separators=(",", ":"))
