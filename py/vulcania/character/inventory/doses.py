"""What the body remembers of a dose: a Mutagen's second dose (p. 171), poisons (p. 174), and addiction (p. 176)."""

from typing import Literal

from vulcania.catalogue.effects import Check
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.core.replacing import replace
from vulcania.dice.tests import Roll

SECOND_DOSE_MINUTES = 60

Reaction = Literal["as-rolled", "works", "nothing", "unconscious", "dies"]

_TOPICS: dict[str, Topic] = {
    "drug": "resisting-drugs",
    "mutagen": "taking-mutagens",
    "poison": "resisting-poison",
    "toxin": "resisting-toxins",
}


def topic_of(check: Check, entry: Entry) -> Topic | None:
    """What this Test of an entry is about. Unless it says, a dose's is about taking that sort of dose."""
    return check.about or (_TOPICS.get(entry.category) if isinstance(entry, Item) else None)


def is_second_dose(sheet: Sheet, item: Item) -> bool:
    """Whether it is one dose more than the taker can bear in an hour: the second, or a Human Subject's third."""
    character, dose = sheet.character, item.same_dose_as or item.id
    borne_until = character.dose_gaps.get(dose, SECOND_DOSE_MINUTES) if sheet.has_rule("safe-second-dose") else 0
    return item.category == "mutagen" and character.recent_doses.get(dose, 0) > borne_until


def reaction(sheet: Sheet, item: Item, roll: Roll) -> Reaction:
    """What the taker's Resistance roll means. Ask before `note_dose`.

    With "as-rolled" the item's own steps for that outcome apply; with "works", those of a plain Success.
    """
    catastrophic = roll.catastrophic and not sheet.has_rule("no-mutagen-catastrophe")
    if is_second_dose(sheet, item):
        if roll.success:
            return "works" if roll.opportunity else "nothing"
        return "dies" if catastrophic else "unconscious"
    return "nothing" if item.category == "mutagen" and roll.catastrophic and not catastrophic else "as-rolled"


def shrugs_off(sheet: Sheet, item: Item) -> bool:
    """A natural poison that is too weak for this taker, or that their mask keeps out (p. 168). They need not roll."""
    if item.airborne and sheet.has_rule("filters-air"):
        return True
    immunity = sheet.in_force.rule("poison-immunity", sheet.facts)
    return item.category == "poison" and immunity is not None and (item.toxicity or 0) <= immunity.effect.amount


def note_dose(character: Character, item: Item) -> Character:
    """Record that a dose was taken, whether or not it worked."""
    if item.category == "mutagen":
        dose = item.same_dose_as or item.id
        gaps = {each: gap for each, gap in character.dose_gaps.items() if each != dose}
        if dose in character.recent_doses:
            gaps[dose] = max(0, SECOND_DOSE_MINUTES - character.recent_doses[dose])
        return replace(character, recent_doses={**character.recent_doses, dose: SECOND_DOSE_MINUTES}, dose_gaps=gaps)
    if item.category == "drug":
        return replace(
            character, drug_doses={**character.drug_doses, item.id: character.drug_doses.get(item.id, 0) + 1}
        )
    return character


def set_addicted(character: Character, drug: str, addicted: bool) -> Character:
    """Mark or clear an addiction.

    The Discipline Test's Difficulty, and what addiction does, are the Narrator's to say.
    """
    others = tuple(each for each in character.addictions if each != drug)
    return replace(character, addictions=(*others, drug) if addicted else others)
