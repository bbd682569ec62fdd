"""What the rest of the app knows of a live table. `vulcania_web.live` has the host and the guest."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from vulcania.battlefield.grid import Square
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll
from vulcania.engine.state.command import Command
from vulcania.engine.state.fight import SavedScene
from vulcania.table.seats import NARRATOR, Seat, plays


class Sent(Exception):
    """The action has asked something of the host, and runs again when the answer comes."""


class Carried(NamedTuple):
    """What came of a request: the scene that it was played in, and the lines that it wrote and took back."""

    scene: str = ""
    events: tuple[Line, ...] = ()
    retracted: tuple[Line, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Pointing(Stored):
    """A square of the fight's map that the player of `name` has pointed at."""

    id: str = "pointing"
    name: str = ""
    square: Square | None = None


class Live:
    """This device's part in a live table. As it stands here, it has none, and plays by itself."""

    part = ""
    """Or else "hosting", "seated" or "away"."""
    is_guest = False
    seat: Seat = NARRATOR
    own_dice: tuple[str, ...] = ()
    """The characters whose players' phones are connected to this host."""
    pointing = Pointing()
    in_a_hurry = False
    """A player waits for what is being sent, so the page is left as it is until the next message."""

    def plays(self, saved: SavedScene, who: str) -> bool:
        """Whether this device may act for a combatant."""
        return self.seat.narrates or plays(saved, self.seat, who)

    def carry(self, request: Stored, scene: str = "") -> Carried:
        """Have the host carry out a command or a deed. With no `scene`, a command is a new one from a sheet."""
        raise Refusal("That takes a live table.")

    def odds(self, scene: str, command: Command) -> Fraction | None:
        """Give a command's chance as the host has worked it out, if the Narrator shows odds and it has arrived."""
        return None

    def show_roll(self, roll: Roll) -> None:
        """Tell the table of a roll that no sheet is behind."""

    def offer_dose(self, giver: str, taker: str, item: str) -> bool:
        """Hold a dose out to a friend who rolls for it on their own phone. False if they are on no other phone."""
        return False

    def open_rolls(self) -> Markup:
        """Draw the players' latest rolls outside a fight."""
        return Markup()

    def banner(self) -> Markup:
        """Draw what goes above every page."""
        return Markup()

    def panel(self) -> Markup:
        """Draw who is at the table."""
        return Markup()
