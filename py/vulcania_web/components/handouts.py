"""Handing a letter, picture or clue to the players, in whose journals it then stays.

What has been handed out is a record of its own, with nothing of its scene in it. Only such records leave the device.
"""

import hashlib
from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania.activities.campaign.cues import handouts_of
from vulcania.activities.campaign.party import Desk
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania_web.components.handout import file_away, holds, shown
from vulcania_web.components.party import keep, party_of, sheets_of
from vulcania_web.components.sharing.offer import menu
from vulcania_web.components.story.library import scene_at
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def handout_at(app: App, id: str, scene: str = "") -> Handout:
    """Give a saved handout or, with the key of a `scene`, the players' copy of one of its own."""
    if not scene:
        return app.store.need(Handout, id)
    found = scene_at(app, scene)
    for each in handouts_of(found[1]) if found else ():
        if each.id == id:
            own_id = hashlib.blake2b(f"{scene}/{id}".encode(errors="replace"), digest_size=6).hexdigest()
            return Handout(id=own_id, name=each.name, text=each.text, picture=each.picture)
    raise Refusal("That handout is no longer in the scene.")


def ways(app: App, id: str, scene: str = "") -> Markup:
    """Draw the buttons that hand it out."""
    handout = handout_at(app, id, scene)
    party = [(sheet.character, holds(sheet.character, handout)) for sheet in sheets_of(app)]
    on_screen = app.store.one(Desk).on_screen == handout.id
    return render("components/handouts.html", app=app, at={"id": id, "scene": scene}, party=party, on_screen=on_screen)


@dialog
def offer(app: App, id: str, scene: str = "") -> Markup:
    handout = handout_at(app, id, scene)
    return Markup("<h2>{}</h2>{}{}").format(handout.name, shown(handout), ways(app, id, scene))


def _released(app: App, id: str, scene: str, where: str) -> Handout:
    """Save the players' copy, and note in the campaign's journal where it went."""
    handout, party = handout_at(app, id, scene), party_of(app)
    app.store.put(handout)
    news = f"{handout.name}: {where}."
    if not any(each.text == news and each.session == party.session for each in party.log):
        keep(app, party.noting(news, "handout"))
    return handout


@action
def give(app: App, id: str, scene: str = "", to: str = "") -> None:
    """Put it in one character's journal or, with nobody named, in everyone's."""
    characters = [app.store.need(Character, to)] if to else [sheet.character for sheet in sheets_of(app)]
    whom = characters[0].name if to else "everyone"
    handout = _released(app, id, scene, f"handed to {whom}")
    for character in characters:
        file_away(app, handout, character)
    app.say(f"{handout.name} is in {whom}’s journal.", undo=True)


@action
def put_on_screen(app: App, id: str, scene: str = "") -> None:
    handout = _released(app, id, scene, "shown on the TV")
    app.store.put(replace(app.store.one(Desk), on_screen=handout.id))


@action
def clear_screen(app: App) -> None:
    app.store.put(replace(app.store.one(Desk), on_screen=""))


@action
def send(app: App, id: str, scene: str = "") -> None:
    app.open(menu, kind="handout", id=_released(app, id, scene, "offered as a code or file").id)


def on_screen(app: App) -> Handout | None:
    """Find the one that the Narrator has put on the TV."""
    id = app.store.one(Desk).on_screen
    return app.store.get(Handout, id) if id else None
