"""Sitting down: the steps of pairing, and what to say when it fails. `assets/js/live` makes and reads the codes."""

from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.live import wire

_HOTSPOT = "Turn on a phone’s hotspot, put every device on it, and pair again."
_UPDATE = "Open the app there while it is online, take the update, and pair again."
TROUBLES = {
    "foreign": "That is not a pairing code. The code is on the other device’s Live table page.",
    "damaged": "That pairing code is cut off or damaged. Copy the whole of it again.",
    "newer": f"This device has an older version of the app than the other one. {_UPDATE.replace('there', 'here')}",
    "older": f"The other device has an older version of the app. {_UPDATE}",
    "reply": "That is another player’s code. Scan the one on the Narrator’s device.",
    "invitation": "That is an invitation. The player scans it first, and then their phone shows the code to scan here.",
    "expired": "That phone answered an invitation that is no longer open. Have it scan the one on show now.",
    "full": "The table is full: it takes 12 devices. Remove one that is away.",
    "offline": f"This device shows no address on a local network. Join the Wi-Fi and allow the camera. Or: {_HOTSPOT}",
    "other-offline": "The other device shows no address on a local network. Put it on this Wi-Fi, allow its camera, "
    "and pair again.",
    "apart": "The two devices are not on the same network. Put both on the same Wi-Fi or hotspot, switch off any VPN, "
    "and pair again.",
    "isolated": "The code was read, but that phone cannot be reached. Check that it is on the same Wi-Fi. A guest "
    f"network, as in a café or hotel, often keeps devices apart. {_HOTSPOT}",
    "unanswered": "Not connected yet. If the Narrator has scanned this code, check that you are on the same Wi-Fi. A "
    f"guest network, as in a café or hotel, often keeps devices apart. {_HOTSPOT}",
    "unable": "This browser would not make a direct connection. Allow WebRTC in its settings, or try another browser.",
}


@dataclass(frozen=True)
class Pairing:
    step: Literal["", "choosing", "joining", "inviting"] = ""
    characters: tuple[str, ...] = ()
    """Those that a joining device brings. A screen brings none."""
    code: str = ""
    trouble: str = ""
    admitting: bool = False
    """A reply has been read, and its connection is being tried."""
    flipped: bool = False
    """The other camera is in use: the host starts with the front one, and a guest with the back."""


def _change(app: App, **changes: object) -> None:
    app.set_view(replace(app.view(Pairing), **changes))  # type: ignore[arg-type]


@action
def host(app: App) -> None:
    wire.host(app)
    app.set_view(Pairing("inviting"))
    app.go(address("table"))


@action
def join(app: App) -> None:
    """Start joining. A device with one living character need not be asked which."""
    living = [each.id for each in app.store.all(Character) if not each.dead]
    if len(living) == 1:
        bring(app, (living[0],))
    else:
        app.set_view(Pairing("choosing"))


@action
def bring(app: App, characters: tuple[str, ...] = ()) -> None:
    app.set_view(Pairing("joining", characters))
    app.command("table", step="begin", hosting=False)


@action
def take(app: App, text: str) -> None:
    """Take the other device's code, scanned or pasted."""
    if not text.strip():
        raise FieldRefusal("text", "Paste the code from the other device.")
    app.command("table", step="take", code=text)


@action
def flip(app: App) -> None:
    _change(app, flipped=not app.view(Pairing).flipped)


@action
def stop(app: App) -> None:
    """Put the camera and the code away."""
    app.set_view(Pairing())
    if not app.live.part:
        app.command("table", step="end")


@dialog
def leaving(app: App) -> Markup:
    return render("pages/table/leaving.html", hosting=app.live.part == "hosting")


@action
def leave(app: App) -> None:
    """Leave the table, or as its host end it."""
    wire.leave(app)
    app.close()
    app.set_view(Pairing())
    app.command("table", step="end")


@action
def hear(app: App, code: str | None = None, trouble: str | None = None, admitting: bool | None = None) -> None:
    """Take the transport's news of a pairing."""
    news = {"code": code, "trouble": trouble and TROUBLES[trouble], "admitting": admitting}
    _change(app, **{name: value for name, value in news.items() if value is not None})


@action
def paired(app: App) -> None:
    """This guest's code was scanned, and the connection is open."""
    wire.join(app, characters=app.view(Pairing).characters)
    app.set_view(Pairing())


@action
def parted(app: App, cause: Literal["farewell", "abuse"]) -> None:
    """A pairing has ended for good: the other device said so, or broke the limits."""
    if app.live.part != "hosting":
        if app.live.part:  # or else the host has said why
            app.say("You are no longer at the table. Your character is safe on this device.")
        leave(app)
    elif cause == "abuse":
        app.say("A device sent more than the table allows, and was dropped.")
