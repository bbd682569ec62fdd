"""The party that the Narrator is running."""

from collections.abc import Sequence
from dataclasses import replace

from vulcania.activities.campaign.party import Desk, Party
from vulcania.catalogue.conditions import WEATHERS
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.core.names import alphabetical
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania_web.framework.app import App

WHOLE_TABLE = 6
"""Until a party is saved, a device with no more characters than this has them all in one."""


def characters_here(app: App) -> dict[str, str]:
    """The name of each character on this device by id, in the order of the names."""
    named = ((key.split(":", 2)[2], name) for key, name in app.store.names(Character).items())
    return dict(sorted(named, key=lambda each: alphabetical(each[1])))


def at_the_desk(app: App) -> bool:
    """Whether the page on show is one of the Narrator's, where spoilers may be seen."""
    return app.route.lstrip("#/").partition("/")[0] == "narrator"


def party_of(app: App) -> Party:
    """The party being run: the chosen one, or else any, or else a new one that is saved when it is first changed."""
    if party := app.store.get(Party, app.store.one(Desk).party) or next(iter(app.store.all(Party)), None):
        return party
    here = characters_here(app)
    return Party(name="The party", members=tuple(here) if len(here) <= WHOLE_TABLE else ())


def sheets_of(app: App, ids: tuple[str, ...] = ()) -> list[Sheet]:
    """The sheets of these characters or, with none, of the party's. Those who are not on this device are left out."""
    return [app.sheet(id) for id in dict.fromkeys(ids or party_of(app).members) if app.store.get(Character, id)]


def of_this_party(app: App, ids: tuple[str, ...]) -> tuple[str, ...]:
    """Leave out those who belong only to a party other than the one being run."""
    others = {id for party in app.store.all(Party) for id in party.members} - set(party_of(app).members)
    return tuple(id for id in ids if id not in others)


def required_sheets(app: App, ids: tuple[str, ...] = ()) -> list[Sheet]:
    if sheets := sheets_of(app, ids):
        return sheets
    raise Refusal("This needs a party. Add the players' characters on the Party tab.")


def fighters(app: App, ids: tuple[str, ...] = ()) -> list[Sheet]:
    """As `sheets_of`, without the dead."""
    return [sheet for sheet in sheets_of(app, ids) if not sheet.character.dead]


def required_fighters(app: App, ids: tuple[str, ...] = ()) -> list[Sheet]:
    required_sheets(app, ids)
    if sheets := fighters(app, ids):
        return sheets
    raise Refusal("All of these characters are dead. Add others on the Party tab.")


def missing_from(app: App, ids: tuple[str, ...]) -> dict[str, str]:
    """The last known name of each of these characters who is not on this device."""
    known = {id: name for party in app.store.all(Party) for id, name in party.known_as.items()}
    return {id: known.get(id, f"Character “{id}”") for id in ids if not app.store.get(Character, id)}


def fight_under_way(app: App, sheets: Sequence[Sheet]) -> Fight | None:
    """One that any of these characters is in."""
    ids = {sheet.character.id for sheet in sheets}
    fights = (*(app.store.borrowed(Fight) if app.live.part == "seated" else ()), *app.store.all(Fight))
    unfinished = (fight for fight in fights if fight.progress.phase != "over")
    return next((f for f in unfinished if not ids.isdisjoint(f.character_ids)), None)


def weathers(app: App) -> list[tuple[str, str]]:
    """The options of a list to choose the weather from."""
    return [(id, app.catalogue.conditions[id].name if id else "Fair") for id in WEATHERS]


def keep(app: App, party: Party) -> None:
    """Save it as the party being run."""
    names = {**party.known_as, **characters_here(app)}
    app.store.put(replace(party, known_as={id: names[id] for id in party.members if id in names}))
    app.store.put(replace(app.store.one(Desk), party=party.id))
