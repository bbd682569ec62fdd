"""What a player who has not read the book needs to know in order to choose."""

from typing import NamedTuple

from vulcania.catalogue.background import Art, PastExperience
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Grant
from vulcania.character.sheet import Sheet
from vulcania.core.skills import Attribute, Skill

# From pp. 45-46, chapter 2, and the Skill in each weapon's profile.
SKILL_USES: dict[Skill, str] = {
    "athletics": "Swords and other medium weapons. Climbing, jumping",
    "brawl": "Fists, knives and grappling",
    "strength": "Large weapons. Lifting, breaking",
    "resistance": "Your Wounds. Poison, Mutagens",
    "agility": "Balance, stunts and riding",
    "stealth": "Hiding, sneaking, picking pockets",
    "handicraft": "Bombs and darts. First Aid, locks, repairs",
    "reflexes": "Dodge, against melee. Escaping traps",
    "analysis": "Searching, remembering, tracking",
    "insight": "Alchem weapons. Reading people, piloting",
    "senses": "Guns and bows. Noticing things",
    "discipline": "Initiative. Drones, keeping calm",
    "charm": "Persuading, haggling, commanding",
    "cunning": "Lying, cheating, disguise",
    "aggression": "Threatening and interrogating",
    "luck": "Evade, against shots. Finding rare goods",
}
ATTRIBUTE_USES: dict[Attribute, str] = {
    "stamina": "Melee attacks and Wounds",
    "dexterity": "Dodge, Movement and throwing",
    "mind": "Guns and Initiative",
    "magnetism": "Evade and talking",
}

ROLES = {
    "Melee": ("cutthroat", "mercenary", "militia", "track-hound", "epeyst", "mujimam", "tayo-monk", "valkyr"),
    "Ranged": ("acrobat", "entropist", "rifleman", "smuggler", "track-hound", "wanderer", "desperado"),
    "Science": ("biopsist", "engineer", "entropist", "markonist", "medic", "psyonicist"),
    "Talk": ("informator", "psyonicist", "smuggler", "mujimam", "shylok"),
    "Stealth": ("acrobat", "cutthroat", "informator", "wanderer"),
}
"""The book's Past Experiences, by what they do for a party."""


class Taught(NamedTuple):
    arts: list[Art]
    pick: int
    """How many of them are chosen, or 0 if all are given."""


def arts_of(past: PastExperience, catalogue: Catalogue) -> list[Taught]:
    grants = (each for each in past.effects() if isinstance(each, Grant) and each.of == "arts")
    return [Taught([*filter(None, map(catalogue.arts.get, each.options))], each.pick) for each in grants]


def weapons_by_skill(sheet: Sheet) -> dict[Skill, list[str]]:
    """The names of the character's own weapons, under the Skill that each is rolled with."""
    names: dict[Skill, list[str]] = {}
    for weapon in {each.entry.id: each.entry for each in sheet.weapons}.values():
        names.setdefault(weapon.skill, []).append(weapon.name)
    return names
