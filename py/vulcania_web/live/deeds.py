"""What a player may ask of the host besides the engine's commands.

To add one, write a `Stored` class with a `kind`, and a function that checks the seat and changes the host's records or
raises a `Refusal`. List both in `DEEDS`. A phone's action then calls `app.live.carry(TheDeed(...))`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from vulcania.activities.fights.passing_over import PassOver
from vulcania.activities.sheet.uses import Dosed, GiveDose
from vulcania.battlefield.grid import Square
from vulcania.character.character import Character
from vulcania.character.inventory import handing
from vulcania.character.inventory.stacks import LARGEST_STACK
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored, prepare
from vulcania.dice.log import Line
from vulcania.engine.play import preview
from vulcania.engine.state.fight import Fight
from vulcania.table.seats import Seat
from vulcania_web.components import playing
from vulcania_web.components.loot import hand_out
from vulcania_web.components.party import fight_under_way, party_of
from vulcania_web.framework.app import App
from vulcania_web.framework.live import Pointing
from vulcania_web.storage.seating import OfferedDose, Seating


def require_own(seat: Seat, character: str) -> None:
    if not (seat.narrates or character in seat.characters):
        raise Refusal("That is for someone else at the table to decide.")


@dataclass(frozen=True, kw_only=True)
class HandOver(Stored):
    """`who` gives a `friend` some of a `possession` or, with none, that much money."""

    kind: str = "hand-over"
    who: str
    friend: str
    possession: str = ""
    amount: Annotated[int, Between(1, handing.MOST_HANDED)] = 1


def hand_over(app: App, seat: Seat, deed: HandOver) -> None:
    require_own(seat, deed.who)
    if deed.friend == deed.who or not (seat.narrates or deed.friend in party_of(app).members):
        raise Refusal("They are not at this table.")
    giver, taker = app.sheet(deed.who), app.sheet(deed.friend)
    if not seat.narrates and (fight := fight_under_way(app, [giver, taker])):
        if deed.who not in fight.character_ids:
            raise Refusal(f"{taker.character.name} is in a fight, and {giver.character.name} is not.")
        passed = PassOver(who=deed.who, friend=deed.friend, possession=deed.possession, amount=deed.amount)
        playing.give_for(app, passed, seat=seat)
        return
    both = handing.handed(giver, taker, deed.possession, deed.amount)
    for character in both:
        app.store.put(character)
    app.log(Line(text=f"{both[1].name}: {both[1].history[-1].text}.", event="equipment", who=deed.friend))


@dataclass(frozen=True, kw_only=True)
class OfferDose(Stored):
    """`who` holds out a dose to a `friend`, in place of any that the friend was offered before."""

    kind: str = "offer-dose"
    who: str
    friend: str
    item: str


def offer_dose(app: App, seat: Seat, deed: OfferDose) -> None:
    require_own(seat, deed.who)
    if deed.friend not in app.live.own_dice:
        raise Refusal("Their phone is not at this table.")
    if fight_under_way(app, [app.sheet(deed.who), app.sheet(deed.friend)]):
        raise Refusal("In a fight, that takes an Action on your own turn.", 111)
    giving = GiveDose(who=deed.who, friend=deed.friend, item=deed.item)
    scene = playing.afresh(playing.scene_of(app, deed.who))
    if refusal := preview(playing.state_of(app, scene, giving.people), giving).refusal:
        raise refusal
    _replace_offer(app, deed.friend, OfferedDose(giver=deed.who, taker=deed.friend, item=deed.item))


def use_offer(app: App, taking: Dosed) -> None:
    offers = ((each.giver, each.taker, each.item) for each in app.store.one(Seating).doses)
    if (taking.giver, taking.who, taking.item) not in offers:
        raise Refusal("That dose is no longer held out to you.")
    _replace_offer(app, taking.who)


def _replace_offer(app: App, taker: str, *offers: OfferedDose) -> None:
    seating = app.store.one(Seating)
    app.store.put(replace(seating, doses=(*(each for each in seating.doses if each.taker != taker), *offers)))


@dataclass(frozen=True, kw_only=True)
class TakeLoot(Stored):
    """`who` takes some of a `prize` from the party's pile."""

    kind: str = "take-loot"
    who: str
    prize: str
    quantity: Annotated[int, Between(1, LARGEST_STACK)] = 1


def take_loot(app: App, seat: Seat, deed: TakeLoot) -> None:
    require_own(seat, deed.who)
    app.say(hand_out(app, "pile", deed.prize, deed.quantity, deed.who), undo=True)


@dataclass(frozen=True, kw_only=True)
class Point(Stored):
    kind: str = "point"
    fight: str
    square: Square


def point(app: App, seat: Seat, deed: Point) -> None:
    field = app.store.need(Fight, deed.fight).battlefield
    if not (field and 0 <= deed.square[0] < field.width and 0 <= deed.square[1] < field.height):
        raise Refusal("That square is not on the map.")
    app.live.pointing = Pointing(name=app.store.need(Character, seat.characters[0]).name, square=deed.square)


class Deed(NamedTuple):
    shape: type[Stored]
    carry_out: Callable[[App, Seat, Any], None]


DEEDS = {
    "hand-over": Deed(HandOver, hand_over),
    "offer-dose": Deed(OfferDose, offer_dose),
    "take-loot": Deed(TakeLoot, take_loot),
    "point": Deed(Point, point),
}


def preload() -> None:
    for deed in DEEDS.values():
        prepare(deed.shape)
