"""All the content in play at a table: the book with packs laid over it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from vulcania.catalogue.adversaries import Ability, Adversary, Encounter
from vulcania.catalogue.background import (
    Art,
    Knowledge,
    Mutation,
    Mutilation,
    Origin,
    PastExperience,
    Proficiency,
    Vice,
)
from vulcania.catalogue.book import book
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Armor, Bar, Item, Weapon
from vulcania.catalogue.held_doses import filled
from vulcania.catalogue.pack import KINDS, Entries
from vulcania.catalogue.rules import RuleSummary
from vulcania.core.names import fold
from vulcania.core.refusal import Refusal

E = TypeVar("E", bound=Entry)


class Shelf(Generic[E]):
    """The entries of one kind, in the book's order. Of two with one id, the later wins."""

    def __init__(self, entries: Iterable[E], derive: Callable[[str], E | None] = lambda id: None) -> None:
        """`derive` works out an entry that can be had by its id but is not listed."""
        self._by_id = {entry.id: entry for entry in entries}
        self._derive = derive

    def __iter__(self) -> Iterator[E]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def __contains__(self, id: str) -> bool:
        return self.get(id) is not None

    def __getitem__(self, id: str) -> E:
        entry = self.get(id)
        if entry is None:
            raise Refusal(f"\u201c{id}\u201d is not in the book or in any pack that is switched on.")
        return entry

    def get(self, id: str) -> E | None:
        return self._by_id.get(id) or self._derive(id)

    def find(self, name: str) -> E | None:
        """The entry with this id, name or alias, however it is typed."""
        return self._by_id.get(name) or self._by_name.get(fold(name))

    @cached_property
    def _by_name(self) -> dict[str, E]:
        names = {fold(name): entry for entry in reversed([*self]) for name in (*entry.aliases, entry.name)}
        return names | {fold(entry.id): entry for entry in self}


class Catalogue:
    """The book's entries under a table's packs.

    Each shelf is filled when it is first used. Later packs override earlier ones, and all override the book.
    """

    origins: Shelf[Origin]
    traits: Shelf[Entry]
    mutations: Shelf[Mutation]
    past_experiences: Shelf[PastExperience]
    personalities: Shelf[Entry]
    vices: Shelf[Vice]
    knowledges: Shelf[Knowledge]
    proficiencies: Shelf[Proficiency]
    arts: Shelf[Art]
    weapons: Shelf[Weapon]
    armors: Shelf[Armor]
    items: Shelf[Item]
    bars: Shelf[Bar]
    conditions: Shelf[Condition]
    mutilations: Shelf[Mutilation]
    rules: Shelf[RuleSummary]
    abilities: Shelf[Ability]
    adversaries: Shelf[Adversary]
    encounters: Shelf[Encounter]

    def __init__(self, packs: Iterable[Entries] = ()) -> None:
        self.packs = tuple(packs)

    def shelf(self, kind: str) -> Shelf[Any]:
        """A shelf by its name in `KINDS`."""
        if kind not in vars(self):
            laid_over = [entry for pack in self.packs for entry in getattr(pack, kind)]
            if kind == "conditions":
                self.conditions = Shelf([*book(kind, Condition), *laid_over], cache(self._filled))
            else:
                own = laid_over or self is BOOK
                setattr(self, kind, Shelf([*book(kind, KINDS[kind]), *laid_over]) if own else BOOK.shelf(kind))
        shelf: Shelf[Any] = vars(self)[kind]
        return shelf

    def _filled(self, id: str) -> Condition | None:
        container, _, inside = id.partition("/")
        if inside and (item := self.items.get(inside)) and (condition := self.conditions.get(container)):
            return filled(condition, item)
        return None

    @cached_property
    def equipment(self) -> Shelf[Weapon | Armor | Item]:
        return Shelf([*self.weapons, *self.armors, *self.items])

    def versions_of(self, block: Adversary) -> list[Adversary]:
        """This adversary's blocks at each Rank that it has."""
        return [each for each in self.adversaries if each.is_version_of(block)]

    def with_homebrew(self, carried: Entries) -> "Catalogue":
        """This catalogue for a character who carries entries of their own. The table's packs still win."""
        return self if carried == _NONE else Catalogue([carried, *self.packs])


for _kind in KINDS:
    _shelf = cached_property(lambda catalogue, kind=_kind: catalogue.shelf(kind))  # type: ignore[misc]
    _shelf.__set_name__(Catalogue, _kind)
    setattr(Catalogue, _kind, _shelf)

_NONE = Entries()
BOOK = Catalogue()
