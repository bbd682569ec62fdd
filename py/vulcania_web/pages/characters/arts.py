"""The Arts tab: everything a character has learned or was born with, and its Actions to tap."""

from markupsafe import Markup

from vulcania.catalogue.in_force import phrase
from vulcania.catalogue.vocabulary import Rule
from vulcania.character.inventory.companions import mind_touch_range
from vulcania.character.sheet import Sheet
from vulcania_web.components.roll.using import uses_of_entry
from vulcania_web.framework.app import App
from vulcania_web.framework.labels import feature_text
from vulcania_web.framework.templates import render

BODY: dict[Rule, str] = {
    "sees-in-the-dark": "see in the dark",
    "breathes-water": "breathe under water",
    "filters-air": "breathe foul air safely",
    "flies": "fly",
    "climbs": "climb sheer walls",
}


def tab(app: App, sheet: Sheet) -> Markup:
    return render(
        "pages/characters/arts.html",
        app=app,
        sheet=sheet,
        entries=sheet.build.entries,
        mind_touch=mind_touch_range(sheet),
        senses=_senses(sheet),
        feature_text=feature_text,
        phrase=phrase,
        in_force=lambda entry: all(sheet.facts.get(fact, True) for fact in entry.when),
        uses_of_entry=uses_of_entry,
    )


def _senses(sheet: Sheet) -> list[str]:
    """What body, gear and doses together let the character do."""
    found = ((words, sheet.in_force.rule(rule, sheet.facts)) for rule, words in BODY.items())
    return [
        words + f" to {held.effect.amount} cubitus" * bool(held.effect.amount) + f" ({held.name})"
        for words, held in found
        if held
    ]
