"""A player's phone, or a screen: it borrows its view of the host's records, and asks the host to change them."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from markupsafe import Markup

from vulcania.catalogue.pack import Pack
from vulcania.character.character import Character
from vulcania.character.merging.joining import has_news
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.dice.dice import DieNeeded
from vulcania.dice.tests import Roll
from vulcania.engine.state.command import Command
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.table_settings import Table
from vulcania.table.seats import Seat
from vulcania_web.framework.app import App
from vulcania_web.framework.attempt import Attempt
from vulcania_web.framework.live import Carried, Live, Pointing, Sent
from vulcania_web.framework.templates import render
from vulcania_web.live import cues, in_step, messages, shown
from vulcania_web.live.deeds import OfferDose
from vulcania_web.live.messages import Copy, Goodbye, Hello, Odds, Picture, Reply, Request, Rolled, View, send
from vulcania_web.live.rereading import Rereader
from vulcania_web.storage.files import PICTURE
from vulcania_web.storage.seating import Seating


class Guest(Live):
    is_guest = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.seat = Seat(id="guest", characters=app.store.one(Seating).characters)
        self.part, self.host = "away", ""
        self._table = ""
        """The host whose views these are, even while it is out of reach."""
        self.view: dict[str, Any] = {}
        self._reader = Rereader()
        self.request: Request | None = None
        """The one that the host has not answered yet."""
        self._unsent = self._just_asked = False
        self._attempt: Attempt | None = None
        """The action that waits for that answer. Views are held back meanwhile, so that it runs again as it began."""
        self._reply: Reply | None = None
        self._followed: Attempt | None = None
        """The action that has had its answer. A second request of its own is sent, but not waited for."""
        self._held: list[View] = []
        self._latest = 0
        self._done = 0
        self._moments: dict[str, str] = {}
        self._shared: dict[str, Character] = {}
        """Each of its own characters as the host last had them, or was last sent them."""
        self._compared: dict[str, Character] = {}
        self._odds: dict[str, int | None] = {}
        self._pictures: set[str] = set()
        self._cues = cues.Cues()

    @property
    def pointing(self) -> Pointing:  # type: ignore[override]
        return self.app.store.shown(Pointing)

    def opened(self, peer: str) -> None:
        self.host, self._latest, self._pictures = peer, 0, set()
        self._table = peer
        self._greet()

    def _greet(self) -> None:
        self._shared = {each.id: each for each in self._own()}
        send(self.app, self.host, Hello(protocol=messages.PROTOCOL, files=tuple(map(in_step.file_of, self._own()))))

    def _own(self) -> list[Character]:
        return [each for id in self.seat.characters if (each := self.app.store.get(Character, id))]

    def closed(self, peer: str) -> None:
        """What it was shown stays on screen, and its sheets go on by themselves."""
        if peer == self.host:
            self.part, self.host, self._attempt = "away", "", None
            self._lend()

    def leave(self) -> None:
        if self.host:
            self.app.command("drop", peer=self.host, forget=True, reason="")

    # What the host says

    def received(self, peer: str, text: str) -> None:
        app = self.app
        if peer != self.host:
            return
        message = messages.read_kind(text, messages.FROM_HOST, messages.LONGEST_FROM_HOST)
        match message:
            case View():
                self._hold(message)
            case Odds():
                self._odds[message.text] = message.twelfths
            case Picture(image=""):
                if any(each.portrait == message.id for each in self._own()):
                    app.command("find-picture", id=message.id, peer=peer, asked=True)
            case Picture():
                if message.id in self._pictures and PICTURE.fullmatch(message.image):
                    app.command("keep-pictures", pictures={message.id: message.image})
            case Goodbye():
                stand_up(app)
                app.say(message.reason[:300], result=True)

    def _hold(self, view: View) -> None:
        if view.number <= self._latest:
            return
        if not view.whole and (view.number != self._latest + 1 or not self._latest):
            self._greet()  # one was lost
            return
        self.part, self._latest, self._done = "seated", view.number, view.done
        self._held.append(view)
        self._unsent = self._unsent or (view.whole and self.request is not None)
        if view.reply and self.request and view.reply.number == self.request.number:
            self._answered(view.reply)

    def _answered(self, reply: Reply) -> None:
        app, attempt, self._attempt, self._unsent = self.app, self._attempt, None, False
        if reply.waits:
            app.say("The Narrator has something to settle first.")
            return
        self.request = None
        if reply.refused:
            app.refuse(reply.refused)
        elif attempt:
            self._reply, app.waiting = reply, attempt
            app.resume()

    def _take_views(self) -> None:
        held, self._held = self._held, []
        for view in held:
            records = {} if view.whole else {**self.view}
            for key, text in view.records.items():
                kind = messages.kind_in({"kind": key.partition(":")[0]}, shown.SHOWN)
                records[key] = self._reader.read(key, text, shown.SHOWN[kind].shape)
            self.view = {key: record for key, record in records.items() if record}
            self._moments, self._odds = {**view.moments}, {}
            for record in filter(None, map(self.view.get, view.records)):
                self._keep(record)
            if self.seat.characters and (view.whole or any(key.startswith("pack:") for key in view.records)):
                in_step.adopt_packs(
                    self.app, self._table, [each for each in self.view.values() if isinstance(each, Pack)]
                )
        if held:
            self._lend()

    def _keep(self, record: object) -> None:
        """Save what a phone takes home: its characters, and the table's settings."""
        if isinstance(record, Character) and record.id in self.seat.characters:
            self._shared[record.id] = record
            self._compared.pop(record.id, None)
            in_step.take_from_host(self.app, record)
        elif isinstance(record, Table) and self.seat.characters:
            in_step.adopt_settings(self.app, record)

    def _lend(self) -> None:
        own = (Character, SavedScene) if self.part == "away" else (Character,)
        lent = (each for each in self.view.values() if not (type(each) in own and each.id in self.seat.characters))
        self.app.store.lend(each for each in lent if not isinstance(each, Table | Pack))

    # What it asks

    def carry(self, request: Stored, scene: str = "") -> Carried:
        app, reply, self._reply = self.app, self._reply, None
        if reply:
            self._take_views()
            if reply.sides:
                raise DieNeeded(reply.purpose, reply.sides)
            self._followed = app.attempt
            app.for_good()  # what the host has done is for the Narrator to undo
            return Carried(reply.scene, reply.events, reply.retracted)
        if self.part != "seated":
            raise Refusal("That needs the table, and this device is away from it. It is trying to get back.")
        if app.waived:
            raise Refusal("Only the Narrator can do that.")
        self._unsent = True
        if self.request:
            raise Refusal("The Narrator's device has not answered your last tap yet.")
        self.request = Request(
            number=max(self._done, app.store.one(Seating).asked) + 1,
            text=messages.text_of(request),
            scene=scene,
            moment=self._moments.get(scene, ""),
            real_dice=app.preferences.real_dice,
            dice=tuple(app.attempt.rolled),
        )
        self._attempt = None if app.attempt is self._followed else app.attempt
        self._just_asked = True
        raise Sent

    def odds(self, scene: str, command: Command) -> Fraction | None:
        if self.part == "seated" and self.app.store.shown(shown.Company).odds_shown and command.text not in self._odds:
            self._odds[command.text] = None
            send(self.app, self.host, Odds(scene=scene, text=command.text))
        twelfths = self._odds.get(command.text)
        return None if twelfths is None else Fraction(twelfths, 12)

    def show_roll(self, roll: Roll) -> None:
        if self.part == "seated":
            send(self.app, self.host, Rolled(die=roll.die, score=roll.test.bonus.value))

    def offer_dose(self, giver: str, taker: str, item: str) -> bool:
        sitters = self.app.store.shown(shown.Company).sitters if self.part == "seated" else ()
        elsewhere = {id for each in sitters if each.here for id in each.characters} - {*self.seat.characters}
        if giver in self.seat.characters and taker in elsewhere:
            self.carry(OfferDose(who=giver, friend=taker, item=item))
            return True
        return False

    def keep_up(self) -> None:
        """Take in what the host has sent, and send it what has changed here: characters first, then the request."""
        app, self._reply = self.app, None
        app.for_good()
        self.in_a_hurry, self._just_asked = self._just_asked, False
        if self._attempt is None:
            self._take_views()
            self._cues = cues.followed(app, self._cues)
        if self.part != "seated":
            return
        for character in (each for each in self._own() if each is not self._compared.get(each.id)):
            self._compared[character.id] = character
            if theirs := self.view.get(f"character:{character.id}"):  # an older copy may have been restored here
                in_step.catch_up(app, theirs)
            if has_news(self._shared.get(character.id, character), character):
                self._shared[character.id] = character
                send(app, self.host, Copy(file=in_step.file_of(character)))
        if self._unsent and self.request:
            app.store.put(replace(app.store.one(Seating), asked=self.request.number))
            send(app, self.host, self.request)
        self._unsent = False
        sought, self._pictures = self._pictures, {*shown.pictures_in(self.view)}
        for id in sorted(self._pictures - sought):
            app.command("find-picture", id=id, peer=self.host, asked=False)

    def banner(self) -> Markup:
        return cues.banner(self.app, self._cues)

    def panel(self) -> Markup:
        return render(
            "live/guest.html",
            app=self.app,
            own=self._own(),
            company=self.app.store.shown(shown.Company),
            face_at=partial(shown.face_of, self.app),
        )

    def open_rolls(self) -> Markup:
        return render("live/open_rolls.html", lines=self.app.store.shown(shown.OpenRolls).lines[::-1], scenes=())


def stand_up(app: App) -> None:
    """End this device's part in the table."""
    app.store.put(replace(app.store.one(Seating), part=""))
    if app.live.is_guest:
        app.store.lend(())
        cues.left(app)
    app.live = Live()
