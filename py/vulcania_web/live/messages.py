"""What a guest and its host say to each other. Each message is one JSON object, read as strictly as a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from vulcania.core.bounds import Between, require_range
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Large, Stored, prepare, read, write
from vulcania.dice.log import Line
from vulcania_web.framework.app import App
from vulcania_web.storage.parsing import dumps, parse

PROTOCOL = 1
MOST_CHARACTERS = 4
MOST_DICE = 200
LONGEST_REQUEST = 5_000
LONGEST_FROM_GUEST = 1_000_000
LONGEST_FROM_HOST = 4_000_000


@dataclass(frozen=True, kw_only=True)
class Hello(Stored):
    """A guest asks for its whole view, and brings the file of each character that it plays."""

    kind: str = "hello"
    protocol: int
    files: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_range("files", len(self.files), 0, MOST_CHARACTERS)


@dataclass(frozen=True, kw_only=True)
class Copy(Stored):
    """The file of a character that its player has changed."""

    kind: str = "copy"
    file: str


@dataclass(frozen=True, kw_only=True)
class Request(Stored):
    """A command or a deed as JSON text, with the `moment` of the scene as its sender saw it.

    Each has a higher `number` than the last, and the host carries out none twice.
    """

    kind: str = "request"
    number: Large
    text: str
    scene: str = ""
    moment: str = ""
    real_dice: bool = False
    dice: tuple[Annotated[int, Between(1, 100)], ...] = ()
    """Those that the player has thrown for it so far."""

    def __post_init__(self) -> None:
        require_range("text", len(self.text), 0, LONGEST_REQUEST)
        require_range("dice", len(self.dice), 0, MOST_DICE)


@dataclass(frozen=True, kw_only=True)
class Rolled(Stored):
    """A player has thrown a d12 with no character's Test behind it."""

    kind: str = "rolled"
    die: Annotated[int, Between(1, 12)]
    score: Annotated[int, Between(-999, 999)] = 0


@dataclass(frozen=True, kw_only=True)
class Odds(Stored):
    """A guest asks for a command's chance, and the host sends this back with it."""

    kind: str = "odds"
    scene: str
    text: str
    twelfths: Annotated[int, Between(0, 12)] | None = None

    def __post_init__(self) -> None:
        require_range("text", len(self.text), 0, LONGEST_REQUEST)


@dataclass(frozen=True, kw_only=True)
class Picture(Stored):
    """A portrait or a map's picture. With no `image`, its sender lacks it and asks for it."""

    kind: str = "picture"
    id: str
    image: str = ""


@dataclass(frozen=True, kw_only=True)
class Reply(Stored):
    """What became of a request. With `sides`, it needs one more real die, and with `waits`, the Narrator's word."""

    number: Large
    refused: str = ""
    purpose: str = ""
    sides: int = 0
    waits: bool = False
    scene: str = ""
    events: tuple[Line, ...] = ()
    retracted: tuple[Line, ...] = ()


@dataclass(frozen=True, kw_only=True)
class View(Stored):
    """The records of a seat's view that differ from the view before, as JSON text under "kind:id", or "" if gone.

    A `whole` one starts afresh. `done` is the number of the seat's latest request.
    """

    kind: str = "view"
    number: Large
    whole: bool = False
    done: Large = 0
    records: Mapping[str, str] = field(default_factory=dict)
    moments: Mapping[str, str] = field(default_factory=dict)
    reply: Reply | None = None


@dataclass(frozen=True, kw_only=True)
class Goodbye(Stored):
    kind: str = "goodbye"
    reason: str


FROM_GUEST: dict[str, type[Stored]] = {each.kind: each for each in (Hello, Copy, Request, Rolled, Odds, Picture)}
FROM_HOST: dict[str, type[Stored]] = {each.kind: each for each in (View, Odds, Picture, Goodbye)}


def preload() -> None:
    for shape in (*FROM_GUEST.values(), *FROM_HOST.values()):
        prepare(shape)


def text_of(value: Stored) -> str:
    return dumps(write(value))


def read_kind(text: str, kinds: Mapping[str, type[Stored]], longest: int) -> Any:
    """Read a message of one of these kinds, or refuse."""
    if len(text) > longest:
        raise Refusal(f"It sent more than {longest:,} characters at once.")
    raw = parse(text)
    return read(raw, kinds[kind_in(raw, kinds)])


def kind_in(raw: object, kinds: Mapping[str, object]) -> str:
    kind = raw.get("kind") if isinstance(raw, dict) else None
    if not isinstance(kind, str) or kind not in kinds:
        raise Refusal("It sent something that this version of the app does not know.")
    return kind


def send(app: App, peer: str, message: Stored) -> None:
    app.command("send", peer=peer, text=text_of(message))
