"""A handout as a player has it: drawn, and kept in a journal."""

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania.character.character import Character, JournalEntry
from vulcania.character.journal import with_entry
from vulcania_web.components.story.prose import plain_prose
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def shown(handout: Handout | JournalEntry) -> Markup:
    return render("components/handout.html", handout=handout, text=plain_prose(handout.text))


def arrived(app: App, handout: Handout) -> Markup:
    return render("components/handed.html", handout=handout, shown=shown(handout))


def holds(character: Character, handout: Handout) -> bool:
    """Whether the journal has it as it now reads."""
    content = (handout.id, handout.name, handout.text, handout.picture)
    return any((each.id, each.name, each.text, each.picture) == content for each in character.journal)


def file_away(app: App, handout: Handout, character: Character) -> None:
    if not holds(character, handout):
        entry = JournalEntry(id=handout.id, name=handout.name, text=handout.text, picture=handout.picture, handout=True)
        app.store.put(with_entry(character, entry))
