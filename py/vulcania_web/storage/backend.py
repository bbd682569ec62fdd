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
