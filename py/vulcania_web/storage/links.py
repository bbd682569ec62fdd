"""A file squeezed into the fragment of a link, which a browser never sends to the host."""

import base64
import re
import zlib

from vulcania.core.refusal import Refusal

LARGEST_LINK = 1_000_000
MARK = "#/import/"
LONG_LINK = 2_000
"""Some chats cut a longer message short."""
# A mail filter may have escaped the link, to put it inside its own.
_MARKED = re.compile(r"(?i)(?:#|%23)(?:/|%2F)import(?:/|%2F)")


def link_to(text: str, site: str) -> str:
    data = text.encode()
    if len(data) > LARGEST_LINK:
        raise Refusal("This is over 1 MB, too large for a link. Send it as a file.")
    return site + MARK + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def is_link(text: str) -> bool:
    """Whether there is a link in text that is not a file."""
    return not text.startswith("{") and ("#" in text or "%" in text) and bool(_MARKED.search(text))


def content_of(link: str) -> bytes:
    """What a link holds. Mail may have broken the link over lines, and a sentence may follow it."""
    letters = re.sub(r"[^A-Za-z0-9_-]", "", _MARKED.split(link, 1)[-1][: 2 * LARGEST_LINK])
    inflater = zlib.decompressobj()
    try:
        squeezed = base64.urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
        data = inflater.decompress(squeezed, LARGEST_LINK + 1)
    except zlib.error as error:
        raise Refusal("This link is cut off or damaged, so ask for it again.") from error
    if len(data) > LARGEST_LINK:
        raise Refusal("This link holds more than 1 MB, the most that the app reads from a link.")
    if not inflater.eof:
        raise Refusal("This link is cut off or damaged, so ask for it again.")
    return data
