"""A character's journal: what their player has written, and the handouts that they were given."""

from datetime import date

from vulcania.character.character import Character, JournalEntry
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace

MOST_ENTRIES = 1_000


def with_entry(character: Character, entry: JournalEntry) -> Character:
    """The character with this entry in place of the one of its id, or else as the latest, dated today."""
    earlier = next((each for each in character.journal if each.id == entry.id), None)
    if earlier:
        entries = (replace(entry, date=each.date) if each is earlier else each for each in character.journal)
        return replace(character, journal=tuple(entries))
    if len(character.journal) >= MOST_ENTRIES:
        raise Refusal(f"A journal holds {MOST_ENTRIES:,} entries. Remove one of {character.name}’s first.")
    return replace(character, journal=(*character.journal, replace(entry, date=date.today().isoformat())))


def without_entry(character: Character, id: str) -> Character:
    return replace(character, journal=tuple(each for each in character.journal if each.id != id))
