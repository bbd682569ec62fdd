"""Who sits at the table, and which commands are theirs to give."""

from dataclasses import dataclass

from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.engine.state.command import Answer, Command, LetStand, SpendGear
from vulcania.engine.state.fight import SavedScene


@dataclass(frozen=True, kw_only=True)
class Seat(Stored):
    """A player's place, with the ids of the characters that they play, or the Narrator's."""

    id: str
    characters: tuple[str, ...] = ()
    narrates: bool = False


NARRATOR = Seat(id="narrator", narrates=True)
"""Acts and answers for anyone. A device that plays by itself has this seat."""


def require_allowed(saved: SavedScene, seat: Seat, command: Command, *, waived: bool) -> None:
    """Refuse a command that is not this seat's to give."""
    if seat.narrates:
        return
    if waived or command.is_narrators:
        raise Refusal("Only the Narrator can do that.")
    if not plays(saved, seat, _owner(saved, command)):
        raise Refusal("That is for someone else at the table to decide.")


def plays(saved: SavedScene, seat: Seat, who: str) -> bool:
    """Whether this combatant or character is one of the seat's, or the companion of one."""
    character = saved.character_of(who)
    return bool(character) and character in seat.characters


def _owner(saved: SavedScene, command: Command) -> str:
    """Whose decision it is, or "" for the Narrator's."""
    match command:
        case Answer() if saved.ask and saved.ask.about != "toxin" and saved.id in saved.character_ids:
            return saved.id  # on their own sheet, a player enters what the others say, but spends no friend's Gear
        case Answer():
            ask = saved.script and saved.script.turned_to(command.question).ask
            return ask.who if ask else ""
        case SpendGear():
            return (saved.script and saved.script.owner_of_offer(command.roll, command.use)) or ""
        case LetStand():
            return command.who
    return command.who or "".join(turn.who for turn in saved.progress.turns[-1:])
