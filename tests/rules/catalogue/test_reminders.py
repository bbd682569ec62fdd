"""Text that the app only shows is purely narrative: whatever names a number, a Test or a condition has to work."""

import re

import pytest

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Reminder
from vulcania.catalogue.pack import KINDS
from vulcania.core.skills import SKILLS

NUMBERS = r"\d|\b(two|three|four|five|six|seven|eight|nine|ten|twelve|half|halved|double|doubled|twice)\b"
ROLLS = ["Test", "Difficulty", "Dodge", "Evade", "Initiative", "Combat Advantage", *map(str.title, SKILLS)]


def mechanics(text):
    """The numbers, Tests and conditions that a text names. The game's terms are told from plain words by capitals."""
    conditions = [name for each in BOOK.conditions if each.core for name in (each.name, *each.aliases)]
    terms = "|".join([*ROLLS, *conditions])
    return [match[0] for match in re.finditer(rf"(?i:{NUMBERS})|\b({terms})s?\b", text)]


def shown_only(feature):
    if any(isinstance(effect, Reminder) for effect in feature.effects):
        yield feature.summary
    for effect in feature.effects:
        for outcome in ("steps", "opportunity", "failure", "catastrophe", "passed"):
            yield from (step.text for step in getattr(effect, outcome, ()) if step.do == "tell")


def test_mechanics_are_told_from_narration():
    assert mechanics("Two Luck Tests at +1, or fall Prone.") == ["Two", "Luck", "Tests", "1", "Prone"]
    assert mechanics("They get in the way indoors.") == []


@pytest.mark.parametrize("kind", KINDS)
def test_reminders_and_told_steps_are_narrative(kind):
    texts = [(entry.id, text) for entry in BOOK.shelf(kind) for each in entry.features for text in shown_only(each)]
    assert [(id, text) for id, text in texts if not text or mechanics(text)] == []


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("abilities", "adversaries")])
def test_every_feature_that_a_character_can_have_works_or_is_a_reminder(kind):
    assert [(entry.id, each.name) for entry in BOOK.shelf(kind) for each in entry.features if not each.effects] == []
