"""What can be asked of a fight. One shape serves every verb, so that an order can be saved and given again."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from vulcania.battlefield.grid import Square
from vulcania.core.bounds import Between
from vulcania.engine.state.command import Command

Verb = Literal[
    # before the first round (p. 109)
    "ambush",  # `who` rolls Stealth for the party
    "assault",  # `who` rolls Senses for the party
    "surprise",  # the side in `using` surprises the other, with no roll
    "stumble",  # a random encounter; with `who`, a Senses Test against `amount` gives warning
    "initiative",  # `targets` skip their roll
    # a turn (pp. 111-115)
    "attack",  # `targets` with the arm in `using`
    "use",  # the power in `using`; `item` is what its Complexity is read from
    "move",  # to `at` on a map; without one, into melee with `targets`, or else out of it
    "disengage",
    "run",
    "sprint",
    "draw",  # the possession in `using`; "off-hand" among the `ways`
    "stow",
    "drop",
    "lie-down",
    "stand",
    "stance",
    "aim",
    "prepare",
    "spring",  # `who` takes the Action they prepared
    "delay",  # until after the first of `targets`
    "anticipate",
    "reload",  # or clear a jam
    "cover-fire",
    "grapple",
    "sneak",
    "test",  # the Skill in `using` against `amount`
    "revive",
    "end-turn",
    # the Narrator's word, about `who`
    "set-wounds",
    "set-non-lethal",
    "set-status",
    "set-number",  # the stat block's number in `using`
    "set-gears",  # without `who`, the Narrator's
    "reward",
    "inflict",  # `using` for `amount` rounds, or for its own time
    "cure",
    "set-slot",
    "set-engaged",  # with the first of `targets`, or no longer
    "set-scene",  # `using` is "underwater" or "dark"
    "set-weather",  # to `using`
    "flip",  # the toggle in `using`
    "place",
    "grant",  # an Action, now
    "fall",  # `amount` cubitus
    "maim",
    "remove",
    "finish",
]

_VERBS = get_args(Verb)
_OPENING = frozenset(_VERBS[: _VERBS.index("attack")])
_CORRECTIONS = frozenset(_VERBS[_VERBS.index("set-wounds") :]) - {"flip"}
Way = Literal[
    "aim",
    "no-aim",  # not even to spare a friend
    "charge",
    "non-lethal",
    "unload",
    "blind",
    "from-melee",
    "close",  # within 3 cubitus, where there is no map to tell
    "advantage",  # for a reason that only the Narrator knows, such as higher ground
    "off-hand",
]


@dataclass(frozen=True, kw_only=True)
class Order(Command):
    """Without `who`, it is for whoever is acting."""

    kind: str = "order"
    do: Verb
    targets: tuple[str, ...] = ()
    using: str = ""
    item: str = ""
    reaction: str = ""
    """The power that the target of an attack answers it with."""
    amount: Annotated[int, Between(-999, 999)] | None = None
    at: Square | None = None
    """Where to move, or where to aim an area."""
    ways: tuple[Way, ...] = ()
    cover: Annotated[int, Between(0, 3)] = 0
    beyond: Annotated[int, Between(0, 99)] = 0
    """Cubitus past the range, where there is no map to tell."""
    modifier: Annotated[int, Between(-99, 99)] = 0
    """The Narrator's, to the player's roll."""

    @property
    def is_narrators(self) -> bool:
        return self.corrects or self.do in _OPENING

    @property
    def corrects(self) -> bool:
        return self.do in _CORRECTIONS

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, *self.targets)
