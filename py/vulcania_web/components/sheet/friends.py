"""Choosing whom something is done to: another character of this device, or someone who is not on it."""

from typing import Any

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania_web.components.party import characters_here, party_of
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

LISTED = 8


def others(app: App, id: str) -> dict[str, str]:
    """The other characters on this device, or at its live table. Their names by id, with the party's first."""
    members = party_of(app).members
    seated = {each.id: each.name for each in app.store.borrowed(Character) if app.live.part == "seated"}
    return dict(
        sorted(
            ((k, v) for k, v in (seated or characters_here(app)).items() if k != id),
            key=lambda each: each[0] not in members,
        )
    )


def sheet_of(app: App, friend: str | None) -> Sheet | None:
    return app.sheet(friend) if friend else None


def choose(app: App, title: str, calling: str, arguments: dict[str, Any], yourself: bool = False) -> Markup:
    """Ask which friend. Each answer calls that action with a `friend`, which is "" for someone who is not here."""
    named = [*others(app, arguments["id"]).items()]
    ids = [arguments["id"]] * yourself + [id for id, _ in named[:LISTED]]
    return render(
        "components/sheet/friends.html",
        title=title,
        calling=calling,
        arguments=arguments,
        sheets=map(app.sheet, ids),
        more=named[LISTED:],
    )
