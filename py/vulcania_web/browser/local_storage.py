"""The browser's `localStorage`, through the bridge, which copes with a browser that blocks it.

Texts cross as UTF-8, since Pyodide copies a string one character at a time, and only when they have changed.
"""

import json

import js
from pyodide.ffi import to_js

from vulcania_web.storage.backend import StorageError


class LocalStorage:
    def __init__(self) -> None:
        self._bridge = js.vulcania.storage
        self._crossed: dict[str, str | None] = {}

    def keys(self, prefix: str) -> list[str]:
        keys: list[str] = json.loads(self._bridge.keys(prefix))
        return keys

    def keys_unless(self, prefix: str, opening: str) -> list[str]:
        keys: list[str] = json.loads(self._bridge.keysUnless(prefix, opening))
        return keys

    def get(self, key: str) -> str | None:
        content = self._bridge.readBytes(key, key in self._crossed)
        if content is not True:
            self._crossed[key] = None if content is None else bytes.decode(content.to_bytes())
        return self._crossed[key]

    def set(self, key: str, text: str | None) -> None:
        if not self._bridge.writeBytes(key, None if text is None else to_js(text.encode(errors="replace"))):
            raise StorageError(key)
        self._crossed[key] = text
