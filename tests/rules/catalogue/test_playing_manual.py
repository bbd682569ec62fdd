"""Every feature that a character can have is classified, every rule is read by code, and the manual's counts hold."""

import re
from collections import Counter
from pathlib import Path
from typing import get_args

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS
from vulcania.catalogue.vocabulary import Rule

ROOT = Path(__file__).parents[3]
NOT_FOR_CHARACTERS = ("rules", "abilities", "adversaries", "encounters", "bars")


def kind_of(feature):
    """A feature with several effects counts once, under the one that asks most of the player."""
    kinds = {effect.kind for effect in feature.effects}
    for kind, name in (("action", "Action"), ("opportunity", "Opportunity")):
        if kind in kinds:
            return name
    if any(getattr(effect, "ask", "") for effect in feature.effects):
        return "Toggle"
    return "Automatic" if kinds - {"reminder"} else "Reminder" if kinds else "Unclassified"


def test_the_manual_gives_the_count_of_each_kind_of_feature():
    entries = [entry for kind in KINDS if kind not in NOT_FOR_CHARACTERS for entry in BOOK.shelf(kind)]
    counted = Counter(kind_of(feature) for entry in entries for feature in entry.features)
    printed = re.findall(r"^\| (\w+) \| (\d+) \|", (ROOT / "docs" / "playing.md").read_text("utf-8"), re.MULTILINE)
    assert {kind: int(count) for kind, count in printed} == dict(counted)


def test_every_rule_of_the_vocabulary_is_read_by_the_code():
    files = [file for file in (ROOT / "py").rglob("*.*") if file.suffix in (".py", ".html")]
    code = "".join(file.read_text("utf-8") for file in files if not {"vocabulary.py", "homebrew"} & set(file.parts))
    assert [rule for rule in get_args(Rule) if not re.search(f"[\"']{rule}[\"']", code)] == []
