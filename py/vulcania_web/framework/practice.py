"""The addresses of the practice fight, which is played by a second app whose records are only ever in memory."""

from vulcania_web.storage.store import Store

PRACTICE = "first-fight"
"""The id of the practice fight, and of its character."""
_KINDS = {"fight": "fight", "characters": "character"}


def is_practice(route: str, own: Store) -> bool:
    """Whether an address is of the practice fight or its character, and not of a record of the user's with that id."""
    _, section, id, *_ = *route.split("/"), "", ""
    return id == PRACTICE and section in _KINDS and not own.find(_KINDS[section], id)
