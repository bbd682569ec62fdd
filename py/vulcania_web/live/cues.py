"""Catching a player's eye: when a fight begins, it is their turn, they are asked something, or a friend rolls."""

from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania.activities.campaign.party import Party
from vulcania.activities.sheet.uses import Dosed, note
from vulcania.activities.skies.battle import ShipOrder, SkyBattle
from vulcania.activities.skies.commands import scene_for
from vulcania.activities.skies.orders import has_acted
from vulcania.dice.log import Line
from vulcania.engine.rules import equipment
from vulcania.engine.state.fight import Fight
from vulcania.table.call_view import CalledTest
from vulcania_web.components import playing
from vulcania_web.components.fight.playing import spoken
from vulcania_web.components.handout import arrived
from vulcania_web.components.roll import panel
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.live import called
from vulcania_web.live.shown import OpenRolls
from vulcania_web.storage.seating import OfferedDose

SCREEN = address("fight", "live", "table")


class Cues(NamedTuple):
    route: str = ""
    """Where the table's play is shown."""
    wanted: str = ""
    """What the player is wanted for there."""
    occasion: object = None
    """Tells one such time from the next."""
    rolls: tuple[Line, ...] | None = None
    called: tuple[tuple[str, str], ...] = ()
    """Each character and Test that the Narrator is waiting for."""
    handouts: tuple[Handout, ...] = ()
    doses: tuple[OfferedDose, ...] = ()


def followed(app: App, before: Cues) -> Cues:
    """Act on whatever is new since the cues `before`, and give those that hold now."""
    rolls = next(iter(app.store.borrowed(OpenRolls)), None)
    now = (_in_a_fight(app) or _in_the_sky(app) or _at_the_pile(app))._replace(rolls=rolls.lines if rolls else None)
    if not app.live.seat.characters:
        if now.rolls is not None and before.rolls is None:
            app.go(SCREEN)
        return Cues(rolls=now.rolls)
    wanted = bool(now.wanted) and now.occasion != before.occasion
    if wanted:
        app.command("buzz")
        app.command("reveal", id="ask")
        app.announce(now.wanted)
    if now.route and (wanted or now.route != before.route) and _is_idle(app):
        app.go(now.route)
    if before.route and before.route != now.route and app.route.startswith(before.route):
        app.go(now.route or address("characters", app.live.seat.characters[0]))
    rolled = now.rolls[-1] if now.rolls and before.rolls is not None and now.rolls[-1:] != before.rolls[-1:] else None
    is_news = rolled and (rolled.who not in app.live.seat.characters or not (rolled.roll or app.dialogs or app.toast))
    if rolled and is_news and not (app.toast and app.toast.offer):
        app.say(spoken(rolled))
    return now._replace(handouts=_handed(app, before), doses=_offered(app, before), called=_called(app, before))


def _at_the_pile(app: App) -> Cues:
    waiting = any(party.pile.things for party in app.store.borrowed(Party))
    return Cues(address("loot"), "There is loot to share.", "loot") if waiting else Cues()


def _handed(app: App, before: Cues) -> tuple[Handout, ...]:
    """Open a handout as it arrives. Those that the player had when they sat down are no news."""
    handouts = tuple(app.store.borrowed(Handout))
    for handout in handouts if before.rolls is not None else ():
        if handout not in before.handouts:
            app.open(arrived, handout=handout)
            app.command("buzz")
    return handouts


def _offered(app: App, before: Cues) -> tuple[OfferedDose, ...]:
    """Set up the roll for a dose that a friend has just held out."""
    doses = tuple(app.store.borrowed(OfferedDose))
    for dose in (each for each in doses if each not in before.doses and before.rolls is not None):
        giver, taker = app.sheet(dose.giver), app.sheet(dose.taker)
        item = giver.catalogue.items[dose.item]
        held = equipment.action_of(item)
        panel.set_up(
            app,
            Dosed(who=dose.taker, giver=dose.giver, item=dose.item),
            title=f"{giver.character.name} gives you {item.name}",
            note=f"{note(taker, held) if held else ''} Close this to turn it down.",
        )
        app.dialogs = [each for each in app.dialogs if getattr(each, "func", None) is not panel.over_page]
        app.open(panel.over_page)
        app.command("buzz")
    return doses


def _called(app: App, before: Cues) -> tuple[tuple[str, str], ...]:
    """Open the Narrator's call when it is new, and close it when it is over."""
    tests = app.store.borrowed(CalledTest)
    waiting = tuple((each.who, "" if each.together else each.test.name) for each in tests if not each.roll)
    is_new = not {*waiting} <= {*before.called}
    if is_new or not tests:
        app.dialogs = [each for each in app.dialogs if getattr(each, "func", None) is not called.show]
    if is_new:
        app.open(called.show)
        app.command("buzz")
    return waiting


def _in_the_sky(app: App) -> Cues | None:
    for battle in app.store.borrowed(SkyBattle):
        route, script = address("narrator", "skies", battle.id), playing.stored(app, scene_for(battle.id)).script
        if script and script.ask and script.ask_key:
            return Cues(route, script.ask.prompt, (battle.round, battle.lines[-1:]))
        ours = [
            (ship, hand) for ship in battle.ships for hand in ship.hands if hand.character in app.live.seat.characters
        ]
        idle = any(ship.flying and not has_acted(ship, ShipOrder(ship=ship.id, hand=hand.id)) for ship, hand in ours)
        return Cues(route, f"Round {battle.round}: to your post." if idle else "", battle.round)
    return None


def _in_a_fight(app: App) -> Cues | None:
    for fight in app.store.borrowed(Fight):
        route, progress, script = address("fight"), fight.progress, fight.script
        if script and script.ask and script.ask_key:
            return Cues(route, script.ask.prompt, (script.ask_key, progress.round, progress.acted, progress.turns))
        if progress.turns and app.live.plays(fight, progress.turns[-1].who):
            return Cues(route, "Your turn.", (progress.round, progress.acted))
        return Cues(route)
    return None


def _is_idle(app: App) -> bool:
    """Whether the player is only looking at their sheet or the table, so that another page can take its place."""
    return not app.dialogs and app.route.count("/") <= 2 and app.route.startswith(("#/characters", "#/table"))


def left(app: App) -> None:
    """Close the pages that showed the host's records."""
    if app.route.startswith(("#/fight", "#/narrator/skies/", "#/loot")):
        app.go(address("table"))


def banner(app: App, cues: Cues) -> Markup:
    elsewhere = bool(cues.route) and not app.route.startswith(cues.route)
    if app.route == address("table") and app.live.part == "away":
        return Markup()
    return render("live/cues.html", away=app.live.part == "away", cues=cues if elsewhere else None, called=cues.called)
