"""What pages read and actions change."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from markupsafe import Markup

from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import Dice, FairDice
from vulcania.dice.log import Line, Log
from vulcania.engine.state.table_settings import Table
from vulcania_web.framework.attempt import Attempt
from vulcania_web.framework.live import Live
from vulcania_web.framework.mistyped import Mistyped
from vulcania_web.framework.toast import Toast
from vulcania_web.storage.backend import Storage
from vulcania_web.storage.history import History
from vulcania_web.storage.lending import LendingStore
from vulcania_web.storage.preferences import Preferences
from vulcania_web.storage.records import Record
from vulcania_web.storage.store import key_of
from vulcania_web.storage.upkeep import Upkeep

V = TypeVar("V")
View = Callable[[Any], Markup]
"""Draws something, given the app."""


class AppState:
    """An action that raises leaves records, views and dialogs as they were."""

    def __init__(self, storage: Storage, fair_dice: Dice | None, *, practising: bool) -> None:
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
        self._attempt = Attempt("", {}, self.fair_dice)
        self._resume = False
        self._views: dict[type, Any] = {}
        self._commands: list[dict[str, Any]] = []
        self._asked_for: set[type] = set()
        """The views that have been read since the page began to be drawn, and `AppState` if `covered` has."""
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
        self._asked_for.add(AppState)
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

    # What the screen uses

    def views_read(self) -> tuple[type, ...]:
        """Give the views that were read since this was last asked."""
        read, self._asked_for = tuple(self._asked_for), set()
        return read

    def sources(self, views: tuple[type, ...]) -> object:
        """What a page that reads these views is drawn from."""
        state = self.route, self.wide, self.live.part, self.store.revision, bool(self.store.unsaved), self.field_errors
        return state, [*map(self._views.get, views)], AppState in views and bool(self.dialogs)
