"""The Narrator's device: it seats guests, carries out what they ask, and sends each its view."""

import time
from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.core.bounds import OutOfRange
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import DieNeeded
from vulcania.engine.state.concealment import concealed, unnamed
from vulcania.engine.state.fight import Fight
from vulcania.table.seats import Seat
from vulcania_web.components.map.drawing import picture_cut
from vulcania_web.components.party import keep, party_of
from vulcania_web.framework.actions import Question
from vulcania_web.framework.app import App
from vulcania_web.framework.live import Live, Pointing
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.live import in_step, messages, open_rolls, requests, shown
from vulcania_web.live.cues import Cues
from vulcania_web.live.messages import Copy, Goodbye, Hello, Odds, Picture, Reply, Request, Rolled, View, send
from vulcania_web.storage.files import PICTURE, pictures_named
from vulcania_web.storage.seating import Place, Seating

MOST_SEATS = 12
MOST_MESSAGES = 150
"""From one guest in `FLOOD_SECONDS`."""
FLOOD_SECONDS = 5


@dataclass
class Connection:
    """An open channel to a guest, and the view that it has been sent."""

    heard: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_MESSAGES))
    greeted: bool = False
    view: dict[str, Any] = field(default_factory=dict)
    moments: dict[str, str] = field(default_factory=dict)
    reply: Reply | None = None
    """To go out with the next view."""
    views_sent: int = 0


class Host(Live):
    part = "hosting"

    def __init__(self, app: App) -> None:
        self.app = app
        self.connections: dict[str, Connection] = {}
        self.scanned: set[str] = set()
        """The devices whose code the Narrator has just scanned. Only those may bring a character to their seat."""
        self._sight: shown.Sight | None = None
        self._published: object = None
        self._turn = ""

    @property
    def seating(self) -> Seating:
        return self.app.store.one(Seating)

    @property
    def here(self) -> list[Place]:
        return [each for each in self.seating.places if (open := self.connections.get(each.id)) and open.greeted]

    @property
    def own_dice(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(id for place in self.here for id in place.characters)

    @property
    def _fights(self) -> list[Fight]:
        return self._sight.fights if self._sight else []

    def opened(self, peer: str) -> None:
        """A channel that is said to open again may have lost anything, so its guest is sent all afresh."""
        self.connections.setdefault(peer, Connection()).view = {}
        self._published = None

    def closed(self, peer: str) -> None:
        """A player's seat is kept for their return."""
        self.connections.pop(peer, None)
        if (place := self.seating.place(peer)) and not place.characters:
            self.app.store.put(self.seating.without(peer))

    def drop(self, peer: str, reason: str) -> None:
        """Send a guest away. It takes a scan to come back."""
        if peer in self.connections:
            send(self.app, peer, Goodbye(reason=reason))
        self.app.command("drop", peer=peer, forget=True, reason=reason)
        self.closed(peer)

    def leave(self) -> None:
        for peer in [*self.connections]:
            self.drop(peer, "The Narrator has closed the table.")

    # What guests say

    def received(self, peer: str, text: str) -> None:
        if (connection := self.connections.get(peer)) is None:
            return
        place = self.seating.place(peer)
        try:
            self._require_calm(connection)
            message = messages.read_kind(text, messages.FROM_GUEST, messages.LONGEST_FROM_GUEST)
            if isinstance(message, Hello):
                self._greet(peer, message)
            elif place and connection.greeted:
                self._hear(place, message)
        except Refusal as refusal:
            self.app.store.roll_back()
            self.drop(peer, str(refusal))
            name = shown.name_of(self.app, place.characters) if place else "A device"
            self.app.say(f"{name} was sent away from the table. {refusal}")

    def _require_calm(self, connection: Connection) -> None:
        now = time.monotonic()
        if len(connection.heard) == MOST_MESSAGES and now - connection.heard[0] < FLOOD_SECONDS:
            raise Refusal(f"It sent more than {MOST_MESSAGES} messages in {FLOOD_SECONDS} seconds.")
        connection.heard.append(now)

    def _greet(self, peer: str, hello: Hello) -> None:
        app, known = self.app, self.seating.place(peer)
        if hello.protocol != messages.PROTOCOL:
            raise Refusal("The two devices have different versions of the app. Update both, then pair again.")
        characters = [in_step.read_character(app, file) for file in hello.files]
        ids, earlier = tuple(dict.fromkeys(each.id for each in characters)), app.toast
        if peer not in self.scanned and not {*ids} <= {*(known.characters if known else ())}:
            raise Refusal("It brought a character that its seat does not have. To play that one, pair again.")
        self.scanned.discard(peer)
        for character in characters:
            self._free_seat_of(peer, character)
            self._take(peer, character)
        if known is None and len(self.seating.places) >= MOST_SEATS:
            raise Refusal(f"The table has its {MOST_SEATS} seats. The Narrator can remove one.")
        app.store.put(self.seating.with_place(replace(known or Place(id=peer), characters=ids)))
        party = party_of(app)
        if ids and (known is None or known.characters != ids):
            keep(app, replace(party, members=tuple(dict.fromkeys((*party.members, *ids)))))
            if app.toast is earlier:  # or else it says that a copy went to the bin
                app.say(f"{shown.name_of(app, ids)} sat down.")
        self.connections[peer] = replace(self.connections[peer], greeted=True, view={})
        self._published = None

    def _free_seat_of(self, peer: str, character: Character) -> None:
        """A character moves to another phone only if that has the real thing, and the first phone is away."""
        for place in self.seating.places:
            if place.id != peer and character.id in place.characters:
                if place in self.here or not in_step.is_related(self.app, character):
                    raise Refusal("That character has a seat already. The Narrator can remove it.")
                rest = replace(place, characters=tuple(id for id in place.characters if id != character.id))
                self.app.store.put(self.seating.with_place(rest) if rest.characters else self.seating.without(place.id))

    def _take(self, peer: str, character: Character) -> None:
        self.app.for_good()
        known = self.app.store.get(Character, character.id)
        is_new = not (known and known.portrait == character.portrait)
        if character.portrait and is_new and self._is_a_picture_of_ours(character.portrait):
            raise Refusal("It gave one of the Narrator's pictures as its portrait.")
        in_step.take_from_guest(self.app, character)
        if character.portrait and (is_new or not self.connections[peer].view):
            self.app.command("find-picture", id=character.portrait, peer=peer, asked=False)

    def _is_a_picture_of_ours(self, id: str) -> bool:
        """Portraits are sent to anyone who asks, so a guest must not pass off a map, a handout or a person's."""
        store = self.app.store
        named = {*pictures_named(*(store.storage.get(key) or "" for key in store.listing()))}
        return id.partition("~")[0] in named - {each.portrait for each in store.all(Character)}

    def _hear(self, place: Place, message: object) -> None:
        app, seat = self.app, seat_of(place)
        match message:
            case Copy():
                character = in_step.read_character(app, message.file)
                if character.id in place.characters:
                    self._take(place.id, character)
            case Request():
                self._request(place, message, requests.read_request(message.text))
            case Rolled() if place.characters:
                open_rolls.note(app, place.characters[0], message)
            case Odds():
                twelfths = requests.odds_of(app, seat, message, requests.read_request(message.text))
                send(app, place.id, Odds(scene=message.scene, text=message.text, twelfths=twelfths))
            case Picture(image=""):
                if picture := shown.pictures_in(self.connections[place.id].view).get(message.id):
                    cut = picture.field and picture_cut(picture.field)
                    app.command("find-picture", id=message.id, cut=cut, peer=place.id, asked=True)
            case Picture():
                if not PICTURE.fullmatch(message.image):
                    raise Refusal("It sent a picture that is no JPEG, PNG or WebP.")
                own = (app.store.get(Character, id) for id in place.characters)
                if any(each and each.portrait == message.id for each in own):
                    app.command("keep-pictures", pictures={message.id: message.image})
                    for peer in self.connections.keys() - {place.id}:
                        if message.id in shown.pictures_in(self.connections[peer].view):
                            send(app, peer, Picture(id=message.id, image=message.image))

    def _request(self, place: Place, request: Request, asked: object) -> None:
        """Carry a request out once. Its number is saved with what it did, so a repeat only gets its answer again."""
        app, connection, number = self.app, self.connections[place.id], request.number
        if number <= place.done:
            connection.reply = Reply(number=place.done, refused=place.refused)
            return
        try:
            reply = requests.carried_out(app, seat_of(place), request, asked)
        except Exception as error:  # whatever a guest sends, the table goes on
            app.store.roll_back()
            reply = self._stopped(number, error)
        if not (reply.sides or reply.waits):
            app.store.put(self.seating.with_place(replace(place, done=number, refused=reply.refused)))
        connection.reply = reply

    def _stopped(self, number: int, error: Exception) -> Reply:
        app = self.app
        if isinstance(error, DieNeeded):
            return Reply(number=number, purpose=error.purpose, sides=error.sides)
        if isinstance(error, Question):
            app.dialogs = [each for each in app.dialogs if getattr(each, "func", None) is not error.dialog.func]
            app.dialogs.append(error.dialog)
            app.waiting = app.attempt
            return Reply(number=number, waits=True)
        if isinstance(error, OutOfRange):
            return Reply(number=number, refused=f"That will not do: it {error}.")
        reason = str(error) if isinstance(error, Refusal) else "The Narrator's device could not do that."
        for fight in self._fights:
            reason = unnamed(reason, fight.combatants, concealed(fight.combatants, fight.battlefield))
        return Reply(number=number, refused=reason)

    # What guests are told

    def keep_up(self) -> None:
        """Send each guest what has changed in its view. One that waits for a reply goes first, by itself."""
        here = self.here
        waiting = [each for each in here if self.connections[each.id].reply]
        now = (self.app.store.revision, self.app.route, here, self.pointing)
        self.in_a_hurry = bool(waiting)
        if now == self._published and not waiting:
            return
        self._sight = sight = shown.Sight(self.app, (each.id for each in here), self._sight)
        turn = " ".join(f"{each.id} {each.progress.round} {each.progress.acted}" for each in sight.fights)
        if turn != self._turn:
            self._turn, self.pointing = turn, Pointing()
        self._published = None if waiting else (self.app.store.revision, self.app.route, here, self.pointing)
        for place in waiting or here:
            self._show(sight, place, self.connections[place.id])
        if waiting:
            self.app.command("catch-up")

    def _show(self, sight: shown.Sight, place: Place, connection: Connection) -> None:
        view, before = shown.view_for(sight, seat_of(place)), connection.view
        changed = {key: record for key, record in view.items() if _differs(record, before.get(key))}
        records = {key: sight.derived(messages.text_of, record) for key, record in changed.items()}
        records |= dict.fromkeys(before.keys() - view.keys(), "")
        moments = {id: sight.moment(id) for id in shown.scenes_in(view)}
        if records or connection.reply or moments != connection.moments:
            connection.views_sent += 1
            number, reply = connection.views_sent, connection.reply
            told = View(number=number, whole=not before, done=place.done, records=records, moments=moments, reply=reply)
            send(self.app, place.id, told)
        connection.view, connection.moments, connection.reply = view, moments, None

    def banner(self) -> Markup:
        """Call the Narrator back to a fight in which the players' phones are waiting for them."""
        for fight in self._fights if self.own_dice and not self.app.route.startswith(address("fight")) else ():
            who = fight.ask.who if fight.ask else fight.progress.turns[-1].who if fight.progress.turns else None
            if who is not None and fight.character_of(who) not in self.own_dice:
                cue = Cues(address("fight", fight.id), "The fight is waiting for you.")
                return render("live/cues.html", away=False, called=(), cues=cue)
        return Markup()

    def open_rolls(self) -> Markup:
        return open_rolls.for_narrator(self.app, self.own_dice)

    def panel(self) -> Markup:
        here = self.here
        seats = [(each, shown.name_of(self.app, each.characters), each in here) for each in self.seating.places]
        return render(
            "live/host.html",
            app=self.app,
            seats=seats,
            odds_shown=self.seating.odds_shown,
            face_at=partial(shown.face_of, self.app),
        )


def seat_of(place: Place) -> Seat:
    return Seat(id=place.id, characters=place.characters)


def _differs(record: object, before: object) -> bool:
    """Two copies of a character can be equal and yet differ in what they know of its past."""
    return record is not before and (isinstance(record, Character) or record != before)
