"""What is staged along with every action's changes, so that no page has to remember it."""

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.character.character import Character
from vulcania.character.state import still_fallen
from vulcania.core.refusal import Refusal
from vulcania_web.storage.homebrew import carrying, differing, giving_up, users_of, withdrawn_corrections
from vulcania_web.storage.logs import follow_party
from vulcania_web.storage.records import MOST_THINGS, is_single
from vulcania_web.storage.stamps import stamp_changes
from vulcania_web.storage.store import Change, Store
from vulcania_web.storage.upkeep import put_in_bin, travels


def before_commit(store: Store, catalogue: Catalogue) -> None:
    """Stage what every action owes.

    Deleted records go to the bin, characters take copies of their homebrew, growing tougher raises nobody from
    0 Wounds, and changes to characters are stamped as this device's. `catalogue` is the one before.
    """
    for character in [each for each in store.taken_in.values() if isinstance(each, Character)]:
        if store.get(Character, character.id) is character:
            store.take_in(carrying(character, catalogue))
    changes = [
        Change(before and store.taken_in.get(key, before), after) for key, (before, after) in store.changes().items()
    ]
    deleted = [before for before, after in changes if after is None and travels(before) and not is_single(before)]
    if deleted:
        put_in_bin(store, *deleted, why="deleted")
    for character in (each for each in deleted if isinstance(each, Character)):
        if last_roll := store.find("scene", character.id):
            store.delete(last_roll)
    if any(isinstance(after or before, Pack) for before, after in changes):
        later = Catalogue(pack.entries for pack in store.all(Pack) if pack.on)
        edited = [(before, after) for before, after in changes if isinstance(before, Pack) and after]
        withdrawn = [each for before, after in edited for each in withdrawn_corrections(before, after)]
        staged = [after for _, after in changes if isinstance(after, Character)]
        users = users_of([*differing(catalogue, later), *withdrawn], store.all(Character))
        for character in {each.id: each for each in (*staged, *users)}.values():
            store.put(carrying(giving_up(carrying(character, catalogue), withdrawn), later))
    else:
        for before, after in changes:
            if isinstance(after, Character):
                if _things(after) > max(MOST_THINGS, _things(before) if before else 0):
                    raise Refusal(f"{after.name} has {MOST_THINGS:,} different things, the most that a file holds.")
                store.put(carrying(still_fallen(before, after, catalogue) if before else after, catalogue))
    follow_party(store)
    stamp_changes(store)


def _things(character: Character) -> int:
    return max(len(character.equipment), len(character.animals))
