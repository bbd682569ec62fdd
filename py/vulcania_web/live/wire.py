"""The way in to a live table: what the page and the browser's channels call.

A `peer` is the lasting id of a paired device. Texts go out by the command `send`, and `drop` ends a pairing.
"""

from dataclasses import replace

from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.live import messages
from vulcania_web.live.guest import Guest, stand_up
from vulcania_web.live.host import Host
from vulcania_web.storage.seating import Seating


@action
def host(app: App) -> None:
    if not isinstance(app.live, Host):
        leave(app)
        app.store.put(replace(app.store.one(Seating), part="host"))
        app.live = Host(app)


@action
def join(app: App, characters: tuple[str, ...] = ()) -> None:
    """Get ready to sit down with these characters or, with none, as a screen."""
    if len(characters) > messages.MOST_CHARACTERS:
        raise Refusal(f"One seat plays at most {messages.MOST_CHARACTERS} characters.")
    peer = app.live.host if isinstance(app.live, Guest) else ""
    if isinstance(app.live, Host):
        leave(app)
    app.store.lend(())
    ids = tuple(app.store.need(Character, id).id for id in characters)
    app.store.put(replace(app.store.one(Seating), part="guest", characters=ids))
    app.live = guest = Guest(app)
    if peer:
        guest.opened(peer)


@action
def resume(app: App) -> None:
    """Take up the part that this device had before it was reloaded."""
    part = app.store.one(Seating).part
    if part and not app.live.part:
        app.live = Host(app) if part == "host" else Guest(app)


@action
def leave(app: App) -> None:
    if isinstance(app.live, Host | Guest):
        app.live.leave()
    stand_up(app)


@action
def remove(app: App, peer: str) -> None:
    """Take a seat away. Its characters stay in the party, and on their player's phone."""
    if isinstance(app.live, Host):
        app.live.drop(peer, "The Narrator has removed your seat.")
        app.store.put(app.store.one(Seating).without(peer))


@action
def show_odds(app: App, on: bool) -> None:
    app.store.put(replace(app.store.one(Seating), odds_shown=on))


@action
def scanned(app: App, peer: str) -> None:
    """The Narrator has let this device in, with whichever characters it brings."""
    if isinstance(app.live, Host):
        app.live.scanned.add(peer)


@action
def opened(app: App, peer: str) -> None:
    resume(app)
    if isinstance(app.live, Host | Guest):
        app.live.opened(peer)


@action
def received(app: App, peer: str, text: str) -> None:
    if isinstance(app.live, Host | Guest):
        app.live.received(peer, text)


@action
def closed(app: App, peer: str) -> None:
    if isinstance(app.live, Host | Guest):
        app.live.closed(peer)


@action
def found_picture(app: App, peer: str, id: str, image: str = "") -> None:
    """Send a picture that was asked for or, with no `image`, ask for one that this device lacks."""
    text = messages.text_of(messages.Picture(id=id, image=image))
    if len(text) <= (messages.LONGEST_FROM_GUEST if app.live.is_guest else messages.LONGEST_FROM_HOST):
        app.command("send", peer=peer, text=text)


@action
def catch_up(app: App) -> None:
    """Draw the host's page, and bring the other guests up to date, after a reply that could not wait for that."""
    app.for_good()


@action
def keep_up(app: App) -> None:
    """Follow every message that the app handles, once its changes are saved."""
    if isinstance(app.live, Host | Guest):
        app.live.keep_up()
