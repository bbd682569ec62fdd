"""A set of entries: a table's homebrew, its corrections, or the damage bars from its book."""

from dataclasses import dataclass, fields
from typing import get_args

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
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Armor, Bar, Item, Weapon
from vulcania.catalogue.rules import RuleSummary
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Entries(Stored):
    """A list for each kind of entry, written as the book's own data files are."""

    origins: tuple[Origin, ...] = ()
    traits: tuple[Entry, ...] = ()
    mutations: tuple[Mutation, ...] = ()
    past_experiences: tuple[PastExperience, ...] = ()
    personalities: tuple[Entry, ...] = ()
    vices: tuple[Vice, ...] = ()
    knowledges: tuple[Knowledge, ...] = ()
    proficiencies: tuple[Proficiency, ...] = ()
    arts: tuple[Art, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armors: tuple[Armor, ...] = ()
    items: tuple[Item, ...] = ()
    bars: tuple[Bar, ...] = ()
    conditions: tuple[Condition, ...] = ()
    mutilations: tuple[Mutilation, ...] = ()
    rules: tuple[RuleSummary, ...] = ()
    abilities: tuple[Ability, ...] = ()
    adversaries: tuple[Adversary, ...] = ()
    encounters: tuple[Encounter, ...] = ()


KINDS: dict[str, type[Entry]] = {each.name: get_args(each.type)[0] for each in fields(Entries) if get_args(each.type)}


@dataclass(frozen=True, kw_only=True)
class Pack(Stored):
    """A table's own entries.

    While it is switched on, each entry adds to the catalogue or replaces the one with its id.
    """

    id: str
    name: str
    on: bool = True
    entries: Entries = Entries()
