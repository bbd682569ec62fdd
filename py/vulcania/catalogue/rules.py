"""The rules that a table looks up."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vulcania.catalogue.entry import Entry


@dataclass(frozen=True, kw_only=True)
class RuleSummary(Entry):
    """A short account of one rule.

    A capitalised alias is a game term, which links here from any summary; the others only help the search.
    """

    topic: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    """The rule's cases or table rows, in order."""
