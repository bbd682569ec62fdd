"""Which places a phone's bar offers: a player's, or the Narrator's. Menu has them all, and so has a wide screen."""

from dataclasses import dataclass
from urllib.parse import unquote

from vulcania.character.character import Character
from vulcania.engine.state.fight import Fight
from vulcania_web.framework.live import Live
from vulcania_web.framework.routes import address
from vulcania_web.storage.lending import LendingStore
from vulcania_web.storage.store import key_of

PREPARATION = ("encounter", "adventure", "map")
"""The kinds of record that only a Narrator keeps."""


@dataclass(frozen=True)
class Habits:
    """What this device has been used for since it started."""

    sheet: str = ""
    """The id of the character whose page was open last."""
    at_the_desk: bool = False

    def after(self, route: str, store: LendingStore) -> "Habits":
        """Someone who looks at the desk and goes back to their only character is a player again."""
        section, _, rest = route.removeprefix("#/").partition("/")
        id = unquote(rest.partition("/")[0])
        if section == "narrator":
            return Habits(self.sheet, at_the_desk=True)
        if section == "characters" and id in (ids := _character_ids(store)):
            return Habits(id, self.at_the_desk and len(ids) > 1)
        return self


def tabs(habits: Habits, store: LendingStore, live: Live) -> list[str]:
    """The addresses on the bar, besides Menu. There are never more than five."""
    prepares = habits.at_the_desk or any(map(store.holds, PREPARATION))
    if live.part == "hosting" or (prepares and not live.is_guest):
        return ["#/characters", "#/dice", "#/compendium", "#/narrator", "#/fight"]
    ids = _character_ids(store)
    candidates = (habits.sheet, *live.seat.characters, *(ids if len(ids) == 1 else ()))
    theirs = next((address("characters", id) for id in candidates if id in ids), "#/characters")
    fighting = store.holds("fight") or store.borrowed(Fight)
    more = ["#/fight"] if fighting else [] if ids or live.is_guest else ["#/narrator"]
    return [theirs, "#/table", "#/dice", "#/compendium", *more]


def _character_ids(store: LendingStore) -> list[str]:
    prefix = key_of(Character, "")
    return [key.removeprefix(prefix) for key in store.listing(prefix)]
