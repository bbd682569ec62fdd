"""A group of characters who play together, and what the Narrator keeps about their campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Literal

from vulcania.activities.campaign.hoard import Hoard
from vulcania.activities.campaign.people import Person
from vulcania.catalogue.conditions import Weather
from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.stored import Stored

Sort = Literal["note", "start", "scene", "fight", "loot", "award", "handout"]
LONG_LINE = 400


@dataclass(frozen=True, kw_only=True)
class Happening(Stored):
    """A line of the campaign's journal."""

    often_rewritten = True

    id: str = field(default_factory=new_id)
    session: int = 1
    date: str = ""
    text: str
    sort: Sort = "note"


@dataclass(frozen=True, kw_only=True)
class Account(Stored):
    """The Narrator's own words about a session."""

    session: int = 1
    text: str


@dataclass(frozen=True, kw_only=True)
class Party(Stored):
    """A group of characters and its campaign.

    `members` are character ids. One that is not on this device stays listed.
    """

    id: str = field(default_factory=new_id)
    name: str
    members: tuple[str, ...] = ()
    known_as: Mapping[str, str] = field(default_factory=dict)
    """Each member's name when last seen, to say who is missing."""
    session: Annotated[int, Between(1, 99_999)] = 1
    notes: str = ""
    people: tuple[Person, ...] = ()
    log: tuple[Happening, ...] = ()
    """Oldest first."""
    accounts: tuple[Account, ...] = ()
    pile: Hoard = Hoard()
    """The loot that waits to be shared out."""
    treasury: Hoard = Hoard()
    looted: tuple[str, ...] = ()
    """The keys of the scenes and fights whose loot has gone into the pile."""
    scenes_played: tuple[str, ...] = ()
    """Each as `Adventure.key_of` gives it."""
    adventure: str = ""
    """The `key` of the one that they are playing, or the book's id if that was chosen over another."""
    props_damaged: Mapping[str, int] = field(default_factory=dict)
    """The Wounds lost by the door, wall or lock of each kind that they are working on."""
    weather: Weather = ""

    def noting(self, text: str, sort: Sort = "note", id: str = "") -> "Party":
        """The party with one more line in the log, dated today."""
        line = Happening(id=id or new_id(), session=self.session, date=date.today().isoformat(), text=text, sort=sort)
        return replace(self, log=(*self.log, line))

    def noting_loot(self, text: str) -> "Party":
        """As `noting`, but all that is done with one pile runs on in one line."""
        last = self.log[-1] if self.log else None
        if last and last.sort == "loot" and last.session == self.session and len(last.text) < LONG_LINE:
            return replace(self, log=(*self.log[:-1], replace(last, text=f"{last.text} {text}")))
        return self.noting(text, "loot")

    def without_line(self, id: str) -> "Party":
        return replace(self, log=tuple(line for line in self.log if line.id != id))


@dataclass(frozen=True, kw_only=True)
class Desk(Stored):
    """Which party the Narrator is running on this device."""

    id: str = "desk"
    party: str = ""
    on_screen: str = ""
    """The id of the handout that the TV shows."""


def fight_key(id: str) -> str:
    """Name a fight by what is no id, so that a party's file does not enclose it."""
    return f"fight-{id}"


def toggled(ids: Sequence[str], id: str) -> tuple[str, ...]:
    """The ids, without the id if it is there, and otherwise with it at the end."""
    return tuple(each for each in ids if each != id) if id in ids else (*ids, id)
