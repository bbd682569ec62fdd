"""Where records are kept as text: `localStorage` in a browser."""

from typing import Protocol


class StorageError(Exception):
    """The browser would not take a write: it is full, or storage is blocked."""


class Storage(Protocol):
    def keys(self, prefix: str) -> list[str]: ...

    def keys_unless(self, prefix: str, opening: str) -> list[str]:
        """List the keys with this prefix whose text does not start with `opening`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str | None) -> None:
        """Store a text under a key. None removes the key. Raises StorageError."""


class MemoryStorage:
    """A storage that lasts only as long as the page."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self.texts if key.startswith(prefix)]

    def keys_unless(self, prefix: str, opening: str) -> list[str]:
        return [key for key in self.keys(prefix) if not self.texts[key].startswith(opening)]

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str | None) -> None:
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text
