"""Whose each pack on this device is, and single entries in the bin."""

from collections.abc import Iterable
from dataclasses import replace

from vulcania.catalogue.editing import entry_in, with_entry, without_entry
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS, Entries, Pack
from vulcania_web.storage.long_texts import text_for
from vulcania_web.storage.preferences import Preferences
from vulcania_web.storage.store import Store
from vulcania_web.storage.upkeep import Binned, add_to_bin, now


def own_packs(store: Store) -> list[Pack]:
    """List the packs that were made on this device."""
    received = store.one(Preferences).received_packs
    return [each for each in store.all(Pack) if each.id not in received]


def note_received(store: Store, arriving: Iterable[object]) -> None:
    """Remember the packs among these records that are new to the device. Call it before they are staged."""
    preferences = store.one(Preferences)
    if new := [each.id for each in arriving if isinstance(each, Pack) and not store.get(Pack, each.id)]:
        kept = (id for id in preferences.received_packs if id not in new)
        store.put(replace(preferences, received_packs=(*kept, *new)))


def bin_entry(store: Store, pack: Pack, kind: str, entry: Entry) -> None:
    """Move an entry from its pack to the bin, where it waits as a pack of one."""
    store.put(replace(pack, entries=without_entry(pack.entries, kind, entry.id)))
    alone = with_entry(replace(pack, entries=Entries()), kind, entry)
    name = "A hidden adversary" if getattr(entry, "spoiler", False) else entry.name
    add_to_bin(store, Binned(name=name, what="entry", when=now(), text=text_for(alone)))


def restore_entry(store: Store, alone: Pack) -> None:
    """Put a binned entry back in its pack, which is made again if it has gone. A namesake there goes to the bin."""
    for kind in KINDS:
        for entry in getattr(alone.entries, kind):
            pack = store.get(Pack, alone.id) or alone
            if (present := entry_in(pack, kind, entry.id)) and present != entry:
                bin_entry(store, pack, kind, present)
            store.put(with_entry(pack, kind, entry))
