"""The browser's `localStorage`, through the bridge, which copes with a browser that blocks it."""

import json

import js

from vulcania_web.storage.backend import StorageError


class LocalStorage:
    def __init__(self) -> None:
        self._bridge = js.vulcania.storage

    def keys(self, prefix: str) -> list[str]:
        keys: list[str] = json.loads(self._bridge.keys(prefix))
        return keys

    def keys_unless(self, prefix: str, opening: str) -> list[str]:
        keys: list[str] = json.loads(self._bridge.keysUnless(prefix, opening))
        return keys

    def get(self, key: str) -> str | None:
        text: str | None = self._bridge.read(key)
        return text

    def set(self, key: str, text: str | None) -> None:
        if not self._bridge.write(key, text):
            raise StorageError(key)
