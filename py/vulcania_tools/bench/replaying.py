"""Puts an app in the state just before a tap of the tour. The walk runs this file inside the browser's Python."""

import json
import os
import random

from vulcania.dice.dice import FairDice
from vulcania_web.framework.app import App
from vulcania_web.storage.backend import MemoryStorage
from vulcania_web.storage.history import History

_LASTING = ("store", "_sheets", "_catalogue")
"""What an app has read stays read from one trail to the next, as it does through an evening."""


class Replayer:
    """It is also the app's dice, and its source of ids, so that a trail leads where it led on the tour."""

    def __init__(self, app: App, shared: str) -> None:
        """`shared` is the JSON of the stored texts that every trail begins with."""
        self.app, self._shared = app, json.loads(shared)
        self._start: dict[str, str] = {}
        self._dice: list[int] = []
        self._bytes: list[str] = []
        self._written = set(self._shared)
        self._write = app.store.storage.set
        app.store.storage.set = self._set  # type: ignore[method-assign]
        random._urandom = self._urandom  # type: ignore[attr-defined]

    def begin_with(self, texts: str) -> None:
        self._written |= self._start.keys()
        self._start = json.loads(texts)
        self._written |= self._start.keys()

    def lead_up_to(self, steps: str) -> None:
        """Take all of these steps but the last, from the start, and have the last one's dice ready."""
        app, (*earlier, last) = self.app, json.loads(steps)
        for key in self._written:
            self._write(key, self._start.get(key, self._shared.get(key)))
            app.store.forget(key)
        self._written = set()
        fresh = vars(App(MemoryStorage(), self))
        vars(app).update({name: fresh[name] for name in fresh if name not in _LASTING}, history=History(app.store))
        for step in earlier:
            self._dice, self._bytes = step["dice"], step["bytes"]
            if "action" in step["message"] or step["message"]["route"] != app.route:
                app.handle(step["message"])
        self._dice, self._bytes = last["dice"], last["bytes"]

    def roll(self, purpose: str, sides: int = 12) -> int:
        return min(self._dice.pop(0), sides) if self._dice else FairDice().roll(purpose, sides)

    def _urandom(self, size: int) -> bytes:
        return (
            bytes.fromhex(self._bytes.pop(0)) if self._bytes and len(self._bytes[0]) == 2 * size else os.urandom(size)
        )

    def _set(self, key: str, text: str | None) -> None:
        self._written.add(key)
        self._write(key, text)
