"""A group of characters who play together, and what the Narrator keeps about their campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated

from vulcania.activities.campaign.people import Person
from vulcania.catalogue.conditions import Weather
from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Happening(Stored):
    """A line of the campaign's log."""

    id: str = field(default_factory=new_id)
    session: int = 1
    date: str = ""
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
    scenes_played: tuple[str, ...] = ()
    """Each as `Adventure.key_of` gives it."""
    adventure: str = ""
    """The `key` of the one that they are playing."""
    props_damaged: Mapping[str, int] = field(default_factory=dict)
    """The Wounds lost by the door, wall or lock of each kind that they are working on."""
    weather: Weather = ""

    def noting(self, text: str) -> "Party":
        """The party with one more line in the log, dated today."""
        return replace(self, log=(*self.log, Happening(session=self.session, date=date.today().isoformat(), text=text)))


@dataclass(frozen=True, kw_only=True)
class Desk(Stored):
    """Which party the Narrator is running on this device."""

    id: str = "desk"
    party: str = ""


def toggled(ids: Sequence[str], id: str) -> tuple[str, ...]:
    """The ids, without the id if it is there, and otherwise with it at the end."""
    return tuple(each for each in ids if each != id) if id in ids else (*ids, id)
