"""States that come and go: the conditions of pp. 118-119, and what a dose or a feature leaves behind."""

from dataclasses import dataclass
from typing import Literal, get_args

from vulcania.catalogue.entry import Entry

# Follows from the Wounds left (p. 120), so it is never stored on anyone.
GRAVELY_WOUNDED = "gravely-wounded"

Weather = Literal["", "downpour", "fog", "snow", "heavy-snow", "hurricane", "sandstorm"]
"""The condition that everyone out in it has (pp. 217-218), or "" for fair weather."""
WEATHERS: tuple[Weather, ...] = get_args(Weather)


@dataclass(frozen=True, kw_only=True)
class Condition(Entry):
    """A condition that someone can have.

    `core` marks the seventeen of chapter 4. `lasts` holds when whatever inflicts it gives no time.
    """

    core: bool = False
    negative: bool = True
    one_at_a_time: bool = False
    """Whoever inflicted it cannot inflict it on another until that sufferer is out."""
    lasts: Literal["round", "until-removed", "until-rest", "next-test", "resistance"] = "round"
    """With "resistance", as many rounds as the sufferer's score."""
    includes: tuple[str, ...] = ()
    """Other conditions that come with it."""
