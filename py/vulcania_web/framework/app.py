"""The one way through: a message comes in, an action runs, records are saved, and the page is drawn from them."""

import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from markupsafe import Markup

from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.core.bounds import OutOfRange
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice, DieNeeded, FairDice, RealDice
from vulcania.dice.log import Line, Log
from vulcania.engine.state.table_settings import Table
from vulcania_web.framework import actions, first_frame
from vulcania_web.framework.actions import FieldRefusal, Question
from vulcania_web.framework.attempt import Attempt
from vulcania_web.framework.live import Live, Sent
from vulcania_web.framework.mistyped import Mistake, Mistyped
from vulcania_web.framework.navigation import Habits, tabs
from vulcania_web.framework.page_links import with_page_links
from vulcania_web.framework.practice import PRACTICE, is_practice
from vulcania_web.framework.routes import page_for
from vulcania_web.framework.templates import render
from vulcania_web.framework.toast import Toast
from vulcania_web.storage.backend import MemoryStorage, Storage
from vulcania_web.storage.before_commit import before_commit
from vulcania_web.storage.history import History
from vulcania_web.storage.lending import LendingStore
from vulcania_web.storage.preferences import Preferences
from vulcania_web.storage.records import Record
from vulcania_web.storage.room import dispensable, room_made
from vulcania_web.storage.store import Outdated, key_of
from vulcania_web.storage.undo_step import UndoStep
from vulcania_web.storage.upkeep import Upkeep, put_in_bin, travels

_CITING_THE_MAGAZINE = "#/narrator/tools"
V = TypeVar("V")
View = Callable[["App"], Markup]


class Page(NamedTuple):
    """The page as last drawn. Under a dialog it is kept, for as long as its `sources` are the same."""

    html: Markup = Markup()
    views: tuple[type, ...] = ()
    sources: object = None


class App:
    """What pages read and actions change. An action that raises leaves records, views and dialogs as they were."""

    def __init__(self, storage: Storage, fair_dice: Dice | None = None, *, practising: bool = False) -> None:
        self.store = LendingStore(storage)
        self.live = Live()
        self.history = History(self.store)
        self.route = ""
        self.wide = False
        """The screen has room for two panes."""
        self.site = ""
        """The app's own address, for links."""
        self.dialogs: list[View] = []
        self.toast: Toast | None = None
        self.field_errors: dict[str, str] = {}
        self.mistyped = Mistyped()
        self.waiting: Attempt | None = None
        self.fair_dice = fair_dice or FairDice()
        self.practising = practising
        """This is the second app, which plays the practice fight and saves nothing."""
        self.coach: Callable[..., Markup] | None = None
        """What it draws around each page."""
        self._practice: App | None = None
        self._attempt = Attempt("", {}, self.fair_dice)
        self._resume = False
        self._typing = 0
        """Counts the runs of keys into one field."""
        self._views_before_typing: dict[type, Any] = {}
        self._views: dict[type, Any] = {}
        self._commands: list[dict[str, Any]] = []
        self._screen: dict[str, Any] = {}
        self._shown_dialog: object = None
        self._page = Page()
        self._asked_for: set[type] = set()
        """The views that have been read since the page began to be drawn, and `App` if `covered` has."""
        self._catalogue = BOOK
        self._sheets: dict[str, Sheet] = {}

    # What pages read

    @property
    def table(self) -> Table:
        return self.store.one(Table)

    @property
    def preferences(self) -> Preferences:
        return self.store.one(Preferences)

    @property
    def upkeep(self) -> Upkeep:
        return self.store.one(Upkeep)

    @property
    def catalogue(self) -> Catalogue:
        """The book under the packs that are switched on."""
        return self._catalogue

    @property
    def covered(self) -> bool:
        """Whether a dialog is open over the page."""
        self._asked_for.add(App)
        return bool(self.dialogs)

    def sheet(self, id: str) -> Sheet:
        character, sheet = self.store.need(Character, id), self._sheets.get(id)
        if sheet is None:
            sheet = self._sheets[id] = Sheet(character, self.catalogue)
        elif sheet.character is not character:
            sheet = self._sheets[id] = sheet.updated(character, self.catalogue)
        return sheet

    def view(self, shape: type[V]) -> V:
        """A page's passing state, such as a filter: a frozen dataclass that starts at its defaults and is not saved."""
        self._asked_for.add(shape)
        view: V = self._views.get(shape) or shape()
        return view

    def can_undo(self, record: Record | None) -> str:
        """The key to pass to `shell.undo`, if this record, or else this page, has a step to take back."""
        if record is None:
            return page if self.history.latest(page := self.route.rstrip("/")) else ""
        key = key_of(type(record), record.id)
        step = self.history.latest(key)
        return key if step and step.changes[key].before else ""

    # What actions use

    @property
    def dice(self) -> Dice:
        return self._attempt

    @property
    def attempt(self) -> Attempt:
        """The action that is running."""
        return self._attempt

    @property
    def waived(self) -> bool:
        """The Narrator overrode a waivable refusal of this very action."""
        return self._attempt.waived

    def set_view(self, view: object) -> None:
        self._views[type(view)] = view

    def log(self, *lines: Line) -> None:
        self.store.put(self.store.one(Log).add(*lines))

    def say(self, text: str, *, undo: bool = False, result: bool = False) -> None:
        """Show a toast. A `result` stays until it is dismissed, as does whatever an action rolled dice for."""
        self.toast = Toast(text, offer="undo" if undo else "", is_result=result or bool(self._attempt.rolled))

    def refuse(self, text: str) -> None:
        """Show a refusal and let the action's changes stand, as for one that came from another device."""
        self.toast = Toast(text, refused=True)

    def for_good(self) -> None:
        """This action's changes are no step of Undo."""
        self._attempt.undoable = False

    def announce(self, text: str) -> None:
        """Tell screen readers a result."""
        self.command("announce", text=text)

    def command(self, name: str, /, **arguments: Any) -> None:
        """Have the browser run `assets/js/bridge/commands/NAME.js` once the page is patched."""
        self._commands.append({"name": name, "arguments": arguments})

    def go(self, route: str) -> None:
        self.route = route
        self.dialogs = []

    def open(self, dialog: Callable[..., Markup], /, **arguments: Any) -> None:
        self.dialogs = [*self.dialogs, partial(dialog, **arguments)]

    def close(self) -> None:
        self.dialogs = self.dialogs[:-1]

    def resume(self) -> None:
        """Once this action is done, run again the one that was stopped by a question or a waivable refusal."""
        self._resume = True

    # The way through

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
        shown = {key: played[key] for key in ("done", "route", "page", "overlay", "unfinished")}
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
        if not (self.live.in_a_hurry and self._screen.get("route") == self.route):
            needs_it_all = any(each["name"] in ("reveal", "print") for each in self._commands)
            self._screen = self._drawn(hurried="hurried" in message and not needs_it_all)
        commands, self._commands = self._commands, []
        return {"done": done, **self._screen, "commands": commands}

    def _drawn(self, *, hurried: bool) -> dict[str, Any]:
        """If `hurried`, leave out what cannot be seen yet, and give no page under a dialog. The bridge asks again."""
        stale = not self.dialogs or self.live.part or self._page.sources != self._sources(self._page.views)
        put_off = bool(hurried and stale and self.dialogs)
        with first_frame.drawing(hurried=hurried and self.route != self._screen.get("route")) as of_page:
            if stale and not put_off:
                self._page = self._drawn_page()
        if of_page.unfinished:
            self._page = self._page._replace(sources=None)
        top = self.dialogs and (len(self.dialogs), getattr(self.dialogs[-1], "func", None))
        with first_frame.drawing(hurried=hurried and top != self._shown_dialog) as of_dialog:
            dialog = self._draw(self.dialogs[-1]) if self.dialogs else None
        self._shown_dialog, unfinished = top, put_off or of_page.unfinished or of_dialog.unfinished
        if len(self.dialogs) < 2 and not unfinished:
            self.mistyped.keep_shown(self.route, self._page.html, dialog or "")
        overlay = render("framework/overlay.html", app=self, dialog=dialog)
        self.set_view(habits := self.view(Habits).after(self.route, self.store))
        return {
            "route": self.route,
            "tabs": " ".join(tabs(habits, self.store, self.live)),
            "theme": self.preferences.theme,
            "page": None if put_off else self._page.html,
            "overlay": self._linked(overlay),
            "unfinished": unfinished,
        }

    def _drawn_page(self) -> Page:
        self._asked_for = set()
        html = self._draw(lambda app: app.live.banner() + page_for(app.route)(app))
        if self.coach:
            html = self._draw(partial(self.coach, page=Markup(html)))
        if self.store.unsaved:
            html = render("framework/unsaved.html") + html
        return Page(self._linked(html), views := tuple(self._asked_for), self._sources(views))

    def _sources(self, views: tuple[type, ...]) -> object:
        """What a page that reads these views is drawn from."""
        state = self.route, self.wide, self.live.part, self.store.revision, bool(self.store.unsaved), self.field_errors
        return state, [*map(self._views.get, views)], App in views and bool(self.dialogs)

    def _linked(self, html: Markup) -> Markup:
        has_book = self.store.holds("book") and not self.route.startswith(_CITING_THE_MAGAZINE)
        return with_page_links(html) if has_book else html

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
            self.open(lambda _: _fault(error))

    def _keep_overtaken(self) -> None:
        if any(map(travels, self.store.overtaken)):
            self.store.forget(None)
            put_in_bin(self.store, *filter(travels, self.store.overtaken), why="displaced")
            self.store.commit(dispensable)
            self.toast = Toast("Two tabs changed the same thing. The version that you do not see is in the bin.", True)
        self.store.overtaken = []

    def _draw(self, view: View) -> Markup:
        try:
            return view(self)
        except Refusal as refusal:
            return render("framework/nowhere.html", reason=str(refusal))
        except Exception as error:
            return _fault(error)

    def _lay_packs(self) -> None:
        packs = tuple(pack.entries for pack in self.store.all(Pack) if pack.on)
        if packs != self._catalogue.packs:
            self._catalogue, self._sheets = Catalogue(packs), {}


def _fault(error: Exception) -> Markup:
    return render("framework/fault.html", details="".join(traceback.format_exception(error)))
