"""The lasting side of a character: what their choices grant, and the Attributes and Rank that follow (pp. 11-53)."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import fields
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Feature, Grant
from vulcania.catalogue.entry import Entry
from vulcania.character.character import Character
from vulcania.core.replacing import replace
from vulcania.core.skills import ATTRIBUTE_OF, ATTRIBUTES, SKILLS, SKILLS_OF, Attribute, Rank, Skill, rank_for
from vulcania.dice.total import Term, Total

# An Attribute rises by 1 as its Skills' Bonuses add up to each of these (p. 42).
INCREASES_AT = (4, 10, 18)
HIGHEST_ATTRIBUTE = 6
ON_PAPER = "As on the paper sheet"

_IN_PLAY = {
    "wounds_lost", "non_lethal", "conditions", "next_test", "stable", "dead", "luck_tested", "rounds_dying",
    "days_untreated", "short_nights", "recent_doses", "drug_doses", "dose_gaps", "gears_spent", "next_round", "used",
    "equipment", "animals", "money", "history", "story", "notes", "journal", "lineage",
}  # fmt: skip
built_from = attrgetter(*(each.name for each in fields(Character) if each.name not in _IN_PLAY))
"""Give the fields of a character that its `Build` may depend on."""


class Choice(NamedTuple):
    """A grant that lets the player pick, and what has been picked so far."""

    key: str
    entry: Entry
    feature: Feature
    grant: Grant
    picked: tuple[str, ...]

    @property
    def open(self) -> int:
        return self.grant.pick - len(self.picked)


class Build:
    """What follows from a character's choices.

    An id that the catalogue lacks goes to `missing`, and the rest is worked out without it.
    """

    def __init__(self, character: Character, catalogue: Catalogue) -> None:
        self.character = character
        self.catalogue = catalogue
        self.entries: dict[str, list[Entry]] = {}
        """By kind: "arts", "knowledges", "proficiencies" and so on."""
        self.choices: list[Choice] = []
        self.missing: list[str] = []
        self.granted_arts: list[str] = []
        self.granted_equipment: list[str] = []
        """With `granted_arts`, what a new character starts with. After that the character's own lists count."""
        self._held: set[tuple[str, str]] = set()
        self._granted_points: dict[Skill, list[Term]] = {skill: [] for skill in SKILLS}
        for kind, ids in (
            ("origins", [character.origin]),
            ("traits", [character.trait]),
            ("past_experiences", [character.past_experience]),
            ("personalities", [character.personality]),
            ("vices", [character.vice]),
            ("arts", character.arts),
            ("mutations", character.mutations),
            ("mutilations", character.mutilations),
        ):
            for id in filter(None, ids):
                self._take(kind, id)

    def has(self, kind: str, id: str) -> bool:
        return (kind, id) in self._held

    @cached_property
    def bonuses(self) -> dict[Skill, Total]:
        """Each Skill Bonus."""
        return {skill: self._bonus(skill) for skill in SKILLS}

    def _bonus(self, skill: Skill) -> Total:
        character = self.character
        return (
            Total(terms=tuple(self._granted_points[skill]))
            .plus("Chosen at creation", character.skill_points.get(skill, 0))
            .plus("Growth", character.growth.get(skill, 0))
            .plus(ON_PAPER, character.corrections.get(skill, 0))
        )

    def with_points(self, character: Character) -> "Build":
        """The build of a character that differs only in its points, and so is granted the same."""
        changed = copy(self)
        changed.character = character
        for worked_out in ("bonuses", "total_bonus", "attributes", "scores"):
            vars(changed).pop(worked_out, None)
        return changed

    def grown(self, skill: Skill) -> "Build":
        """The build with one more point of growth in a Skill. Only what that reaches is worked out again."""
        growth = {**self.character.growth, skill: self.character.growth.get(skill, 0) + 1}
        grown, attribute = self.with_points(replace(self.character, growth=growth)), ATTRIBUTE_OF[skill]
        grown.bonuses = {**self.bonuses, skill: grown._bonus(skill)}
        grown.attributes = {**self.attributes, attribute: grown._attribute(attribute)}
        grown.total_bonus = self.total_bonus + 1
        return grown

    def bonus_under(self, attribute: Attribute) -> int:
        return sum(self.bonuses[skill].value for skill in SKILLS_OF[attribute])

    @cached_property
    def total_bonus(self) -> int:
        return sum(map(self.bonus_under, ATTRIBUTES))

    @property
    def rank(self) -> Rank:
        return rank_for(self.total_bonus)

    def born_with(self, attribute: Attribute) -> Total:
        """An Attribute before any increase."""
        total = Total(terms=(Term(name="Chosen at creation", value=self.character.attribute_points.get(attribute, 0)),))
        origin = self.catalogue.origins.get(self.character.origin)
        return total.plus(origin.name, int(origin.attribute == attribute)) if origin else total

    @cached_property
    def attributes(self) -> dict[Attribute, Total]:
        return {attribute: self._attribute(attribute) for attribute in ATTRIBUTES}

    @cached_property
    def scores(self) -> dict[Skill, Total]:
        """Each Skill's score, before any effect."""
        bases = {name: Term(name=name.title(), value=total.value) for name, total in self.attributes.items()}
        return {skill: Total(terms=(bases[ATTRIBUTE_OF[skill]], *self.bonuses[skill].terms)) for skill in SKILLS}

    def _attribute(self, attribute: Attribute) -> Total:
        total, bonus = self.born_with(attribute), self.bonus_under(attribute)
        for threshold in INCREASES_AT:
            total = total.plus(f"{threshold} points in its Skills", int(bonus >= threshold))
        total = total.plus(ON_PAPER, self.character.corrections.get(attribute, 0))
        return total.plus("Highest score", min(0, HIGHEST_ATTRIBUTE - total.value))

    def _take(self, kind: str, id: str) -> None:
        """Take an entry and all that it grants, depth first. Homebrew may chain too many to recurse."""
        granting = [iter([(kind, id)])]
        while granting:
            if given := next(granting[-1], None):
                granting.append(self._granted_by(*given))
            else:
                granting.pop()

    def _granted_by(self, kind: str, id: str) -> Iterator[tuple[str, str]]:
        entry = self.catalogue.shelf(kind).get(id)
        if entry is None:
            self.missing.append(id)
        elif kind == "mutilations" or not self.has(kind, id):
            self.entries.setdefault(kind, []).append(entry)
            self._held.add((kind, id))
            for feature in entry.features:
                for effect in feature.effects:
                    if isinstance(effect, Grant):
                        yield from self._receive(entry, feature, effect)

    def _receive(self, entry: Entry, feature: Feature, grant: Grant) -> Iterator[tuple[str, str]]:
        """Take a grant's points, Arts or equipment, and list the other entries that it gives."""
        given = grant.options
        if grant.pick:
            key = f"{entry.id}/{grant.id}"
            given = tuple(id for id in self.character.choices.get(key, ()) if id in grant.options)[: grant.pick]
            self.choices.append(Choice(key, entry, feature, grant, given))
        if grant.of == "skill-points":
            points = Counter(given)
            for skill in SKILLS:
                if skill in points:
                    self._granted_points[skill].append(Term(name=entry.name, value=points[skill]))
        elif grant.of == "arts":
            self.granted_arts += given
        elif grant.of == "equipment":
            self.granted_equipment += given
        else:
            yield from ((grant.of, id) for id in given)
