"""A number and the reasons for it. The sum and the "why is this 7?" panel read the same list."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from vulcania.core.replacing import replace
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Term(Stored):
    """One named part of a total. One that does not apply stays in the list, switched off, and `note` says why."""

    id: str = ""
    """What rules know it by, where one has to: a feature's key. `name` and `note` are only ever shown."""
    entry: str = ""
    """The id of the catalogue entry that it comes from."""
    name: str
    value: int
    on: bool = True
    note: str = ""
    toggle: str = ""
    """Set when only the player can tell whether it applies: the key that `Total.flip` takes."""
    topics: tuple[str, ...] = ()
    """A toggle applies to the Tests that are about one of these."""


@dataclass(frozen=True, kw_only=True)
class Total(Stored):
    terms: tuple[Term, ...] = ()

    @cached_property
    def value(self) -> int:
        return sum(term.value for term in self.terms if term.on)

    @property
    def applied(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term.on)

    @property
    def toggles(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term.toggle)

    def plus(self, name: str, value: int, id: str = "") -> "Total":
        """The total with one more term, unless it is zero."""
        return Total(terms=(*self.terms, Term(id=id, name=name, value=value))) if value else self

    def at_most(self, most: int) -> "Total":
        """The total, held to a limit of the app's own, which only homebrew can reach."""
        return self.plus("Over the app's limit", min(0, most - self.value))

    def toggles_about(self, topic: str | None) -> frozenset[str]:
        """The toggles to flip for a Test on this topic: those that list it and are off."""
        return frozenset(term.toggle for term in self.toggles if topic in term.topics and not term.on)

    def about(self, topic: str | None) -> "Total":
        """With the toggles that list this topic switched on."""
        return self.flip(self.toggles_about(topic)) if topic else self

    def flip(self, toggles: Collection[str]) -> "Total":
        """The total with these toggles switched from how they start."""
        if not toggles:
            return self
        return Total(terms=tuple(replace(t, on=not t.on) if t.toggle in toggles else t for t in self.terms))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
