"""Catching a player's eye: when a fight begins, it is their turn, they are asked something, or a friend rolls."""

from typing import NamedTuple

from markupsafe import Markup

from vulcania.dice.log import Line
from vulcania.engine.state.fight import Fight
from vulcania_web.components.fight.playing import spoken
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.live.shown import OpenRolls

SCREEN = address("fight", "live", "table")


class Cues(NamedTuple):
    route: str = ""
    """Where the table's play is shown."""
    wanted: str = ""
    """What the player is wanted for there."""
    occasion: object = None
    """Tells one such time from the next."""
    rolls: tuple[Line, ...] | None = None


def followed(app: App, before: Cues) -> Cues:
    """Act on whatever is new since the cues `before`, and give those that hold now."""
    rolls = next(iter(app.store.borrowed(OpenRolls)), None)
    now = _in_a_fight(app)._replace(rolls=rolls.lines if rolls else None)
    if not app.live.seat.characters:
        if now.rolls is not None and before.rolls is None:
            app.go(SCREEN)
        return Cues(rolls=now.rolls)
    called = bool(now.wanted) and now.occasion != before.occasion
    if called:
        app.command("buzz")
        app.announce(now.wanted)
    if now.route and (called or now.route != before.route) and _is_idle(app):
        app.go(now.route)
    if before.route and before.route != now.route and app.route.startswith(before.route):
        app.go(now.route or address("characters", app.live.seat.characters[0]))
    rolled = now.rolls[-1] if now.rolls and before.rolls is not None and now.rolls[-1:] != before.rolls[-1:] else None
    if rolled and rolled.who not in app.live.seat.characters and not (app.toast and app.toast.offer):
        app.say(spoken(rolled))
    return now


def _in_a_fight(app: App) -> Cues:
    for fight in app.store.borrowed(Fight):
        route, progress, script = address("fight"), fight.progress, fight.script
        if script and script.ask and script.ask_key:
            return Cues(route, script.ask.prompt, (script.ask_key, progress.round, progress.acted, progress.turns))
        if progress.turns and app.live.plays(fight, progress.turns[-1].who):
            return Cues(route, "Your turn.", (progress.round, progress.acted))
        return Cues(route)
    return Cues()


def _is_idle(app: App) -> bool:
    """Whether the player is only looking at their sheet or the table, so that another page can take its place."""
    return not app.dialogs and app.route.count("/") <= 2 and app.route.startswith(("#/characters", "#/table"))


def left(app: App) -> None:
    """Close the pages that showed the host's records."""
    if app.route.startswith(("#/fight", "#/narrator/skies/")):
        app.go(address("table"))


def banner(app: App, cues: Cues) -> Markup:
    elsewhere = bool(cues.route) and not app.route.startswith(cues.route)
    if app.route == address("table") and app.live.part == "away":
        return Markup()
    return render("live/cues.html", away=app.live.part == "away", cues=cues if elsewhere else None)
