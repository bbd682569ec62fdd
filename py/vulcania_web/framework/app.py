"""The one way through: a message comes in, an action runs, records are saved, and the page is drawn from them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.core.bounds import OutOfRange
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice, DieNeeded, RealDice
from vulcania_web.framework import actions
from vulcania_web.framework.actions import FieldRefusal, Question
from vulcania_web.framework.app_state import AppState
from vulcania_web.framework.attempt import Attempt
from vulcania_web.framework.live import Sent
from vulcania_web.framework.mistyped import Mistake
from vulcania_web.framework.practice import PRACTICE, is_practice
from vulcania_web.framework.screen import Screen, fault
from vulcania_web.framework.templates import render
from vulcania_web.framework.toast import Toast
from vulcania_web.storage.backend import MemoryStorage, Storage
from vulcania_web.storage.before_commit import before_commit
from vulcania_web.storage.records import Record
from vulcania_web.storage.room import dispensable, room_made
from vulcania_web.storage.store import Outdated
from vulcania_web.storage.undo_step import UndoStep
from vulcania_web.storage.upkeep import put_in_bin, travels

_NEED_NO_PAGE = ("announce", "buzz", "send", "catch-up")
"""Any other command may scroll, print or copy, so the screen is drawn whole before it runs."""


class App(AppState):
    def __init__(self, storage: Storage, fair_dice: Dice | None = None, *, practising: bool = False) -> None:
        super().__init__(storage, fair_dice, practising=practising)
        self._screen = Screen()
        self._practice: App | None = None
        self._typing = 0
        """Counts the runs of keys into one field."""
        self._views_before_typing: dict[type, Any] = {}

    def handle(self, message: Mapping[str, Any]) -> dict[str, Any]:
        """Take a message from the bridge, and answer with what to show and do."""
        if self.practising or self.live.part or not is_practice(message["route"], self.store):
            return self._handle(message)
        place = {key: message[key] for key in ("route", "wide", "site") if key in message}
        tapped = "quiet" not in message and ("action" in message or "dismiss" in message)
        own = self._handle(place if tapped else message)
        practice = self._practice = self._practice or self._new_practice()
        played = practice.handle(message if tapped else place)
        if not is_practice(played["route"], self.store):
            self._practice = None
            return self._handle({**place, "route": played["route"]})
        shown = {key: played[key] for key in ("done", "route", "page", "overlay", "hurried", "unfinished")}
        return {**own, **shown, "commands": [*own["commands"], *played["commands"]]}

    def _new_practice(self) -> "App":
        """Set up the practice fight, with copies of this device's settings and homebrew."""
        practice = App(MemoryStorage(), self.fair_dice, practising=True)
        copied: list[Record] = [self.table, self.preferences, *self.store.all(Pack)]
        for record in copied:
            practice.store.put(record)
        practice.store.commit()
        practice.handle({"route": f"#/fight/{PRACTICE}", "action": "pages.learn.first_fight.set_up"})
        return practice

    def _handle(self, message: Mapping[str, Any]) -> dict[str, Any]:
        self.wide, self.site = message.get("wide", False), message.get("site", "")
        if message["route"] != self.route:
            self.go(message["route"])
            self.toast, self.field_errors = None, {}
        if "dismiss" in message:
            self.toast = None
        if "changed" in message:
            self.store.forget(message["changed"])
        if lost := message.get("lost"):
            self.store.recover(lost)
        self._lay_packs()
        done = True
        if "action" in message:
            if "quiet" not in message:
                self.toast, self.field_errors = None, {}
            source = RealDice() if self.preferences.real_dice else self.fair_dice
            attempt = Attempt(message["action"], message.get("args", {}), source)
            done = self._type(attempt, message) if "field" in message else self._run(attempt)
        if "leaving" in message:
            self.history.put_by()
        self._keep_overtaken()
        if self.live.part:
            self._run(Attempt("live.wire.keep_up", {}, self.fair_dice))
        hurried = "hurried" in message and all(each["name"] in _NEED_NO_PAGE for each in self._commands)
        if not (self.live.in_a_hurry and self._screen.shown.get("route") == self.route):
            self._screen.draw(self, hurried=hurried)
        commands, self._commands = self._commands, []
        return {"done": done, **self._screen.shown, "hurried": hurried, "commands": commands}

    def _run(self, attempt: Attempt, typing: int = 0) -> bool:
        before = (self.route, self.dialogs, dict(self._views), list(self._commands), self.toast)
        self._attempt, self._resume = attempt, False
        try:
            function, opens = actions.resolve(attempt.name, attempt.arguments)
            if opens:
                self.open(function)
            else:
                function(self)
            before_commit(self.store, self._catalogue)
            changes = self.store.commit(dispensable)
        except Exception as error:
            self.store.roll_back()
            self.route, self.dialogs, self._views, self._commands, self.toast = before
            if isinstance(error, Outdated):
                self.store.forget(None)
                self._lay_packs()
                return self._run(replace(attempt, used=0), typing)
            self._stopped(attempt, error)
            return False
        if self.store.given_up:
            said = self.toast or Toast("")
            self.toast = said._replace(text=f"{said.text} {room_made(self.store.given_up)}".strip())
        toast = self.toast if self.toast and self.toast is not before[4] else Toast("")
        told = (each["arguments"]["text"] for each in self._commands if each["name"] == "announce")
        made = UndoStep(changes, before[0].rstrip("/"), toast.text, next(told, ""), typing)
        step = self.history.record(made) if attempt.undoable else None
        if toast.offer == "undo":
            self.toast = toast._replace(step=step.id) if step else toast._replace(offer="")
        self._lay_packs()
        if self._resume and self.waiting:
            resumed, self.waiting = replace(self.waiting, used=0), None
            return self._run(resumed)
        return True

    def _type(self, attempt: Attempt, message: Mapping[str, Any]) -> bool:
        """Run the action of a field that saves itself, and say whether the page now has the field's text.

        If the text is refused, so are the keys that led up to it: "1x" does not leave a 1 behind.
        """
        if not message.get("typing"):
            self._typing, self._views_before_typing = self._typing + 1, dict(self._views)
        done, name = self._run(attempt, self._typing), message["field"]
        reason = self.field_errors.get(name)
        mistake = Mistake(attempt.name, str(attempt.arguments[name]), reason) if reason else None
        self.mistyped.note(self.route, name, mistake)
        if mistake is None:
            return done
        if mistake.early:
            self._commands = [each for each in self._commands if each["name"] != "announce"]
        self._views = dict(self._views_before_typing)
        if step := self.history.typed(self._typing):
            with suppress(Refusal, Outdated):
                self.history.undo(step.id)
            self.store.roll_back()
            self._lay_packs()
        return True

    def _stopped(self, attempt: Attempt, error: Exception) -> None:
        if isinstance(error, DieNeeded):
            self.waiting = attempt
            self.open(lambda app: render("framework/real_die.html", app=app, purpose=error.purpose, sides=error.sides))
        elif isinstance(error, Question):
            self.waiting = attempt
            self.open(error.dialog)
        elif isinstance(error, FieldRefusal):
            self.field_errors = {error.field: str(error)}
            self.announce(str(error))
        elif isinstance(error, Refusal):
            waivable = error.waivable and not (self.live.is_guest and self.route.startswith("#/fight"))
            self.waiting = attempt if waivable else self.waiting
            self.toast = Toast(str(error), refused=True, offer="override" if waivable else "")
        elif isinstance(error, OutOfRange):
            self.toast = Toast(f"That will not do: it {error}.", refused=True)
        elif not isinstance(error, Sent):
            self.open(lambda _: fault(error))

    def _keep_overtaken(self) -> None:
        if any(map(travels, self.store.overtaken)):
            self.store.forget(None)
            put_in_bin(self.store, *filter(travels, self.store.overtaken), why="displaced")
            self.store.commit(dispensable)
            self.toast = Toast("Two tabs changed the same thing. The version that you do not see is in the bin.", True)
        self.store.overtaken = []

    def _lay_packs(self) -> None:
        packs = tuple(pack.entries for pack in self.store.all(Pack) if pack.on)
        if packs != self._catalogue.packs:
            self._catalogue, self._sheets = Catalogue(packs), {}
