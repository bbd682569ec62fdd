"""What can be asked of a fight. One shape serves every verb, so that an order can be saved and given again."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from vulcania.battlefield.grid import Square
from vulcania.catalogue.conditions import Weather
from vulcania.core.bounds import Between
from vulcania.core.skills import Skill
from vulcania.core.stored import read
from vulcania.engine.state.command import Command
from vulcania.engine.state.fight import Side, Status

OpeningVerb = Literal[
    "ambush",  # `who` rolls Stealth for the party
    "assault",  # `who` rolls Senses for the party
    "surprise",  # `side` surprises the other, with no roll
    "stumble",  # a random encounter; with `who`, a Senses Test against `amount` gives warning
    "initiative",  # `targets` skip their roll
]
"""What the Narrator calls for before the first round (p. 109)."""
TurnVerb = Literal[
    "attack",  # `targets` with `arm`
    "use",  # `power`; `item` is what its Complexity is read from
    "move",  # to `at` on a map; without one, into melee with `targets`, or else out of it
    "disengage",
    "run",
    "sprint",
    "draw",  # `possession`; "off-hand" among the `ways`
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
    "test",  # `skill` against `amount`
    "revive",
    "end-turn",
    "flip",  # `toggle`
]
"""What a combatant does (pp. 111-115)."""
OverrideVerb = Literal[
    "set-wounds",
    "set-non-lethal",
    "set-status",
    "set-number",  # `number`, to `amount`
    "set-gears",  # without `who`, the Narrator's
    "reward",
    "inflict",  # `condition` for `amount` rounds, or for its own time
    "cure",
    "set-slot",
    "set-engaged",  # with the first of `targets`, or no longer
    "set-scene",  # `setting`, on or off
    "set-weather",  # to `weather`
    "place",
    "grant",  # an Action, now
    "fall",  # `amount` cubitus
    "maim",
    "remove",
    "finish",
]
"""The Narrator's last word, about `who`."""
Verb = Literal[OpeningVerb, TurnVerb, OverrideVerb]

_OPENING, _OVERRIDES = frozenset(get_args(OpeningVerb)), frozenset(get_args(OverrideVerb))
NAMED_IN: dict[Verb, str] = {
    "attack": "arm", "reload": "arm", "cover-fire": "arm", "use": "power", "test": "skill", "flip": "toggle",
    "draw": "possession", "stow": "possession", "drop": "possession", "inflict": "condition", "cure": "condition",
    "surprise": "side", "set-status": "status", "set-number": "number", "set-scene": "setting",
    "set-weather": "weather",
}  # fmt: skip
"""For each verb that names something, the field of `Order` that holds it."""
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
    arm: str = ""
    power: str = ""
    possession: str = ""
    """A thing that a character owns, or the id of a stat block's attack."""
    skill: Skill | None = None
    condition: str = ""
    number: str = ""
    side: Side = "foes"
    status: Status | None = None
    setting: Literal["underwater", "dark"] = "underwater"
    weather: Weather = ""
    toggle: str = ""
    item: str = ""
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
        return self.do in _OVERRIDES

    @property
    def acts(self) -> bool:
        return not self.corrects and self.do not in ("initiative", "surprise", "end-turn", "flip")

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, *self.targets)


def order_to(do: Verb, named: str = "") -> Order:
    """Make the order that a verb and the one thing that it names stand for, as a button or a menu gives them."""
    return read({"do": do, NAMED_IN[do]: named} if named and do in NAMED_IN else {"do": do}, Order)
