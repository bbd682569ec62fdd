"""What can be asked of the engine. A command is plain data, so it can be saved, sent and given again."""

import json
from dataclasses import dataclass

from vulcania.core.stored import Stored, write
from vulcania.engine.state.roll_setup import AS_IT_IS, RollSetup


@dataclass(frozen=True, kw_only=True)
class Command(Stored):
    """`who` does it or has it done to them. Each kind is listed in `vulcania.table.commands`."""

    kind: str
    who: str = ""
    setup: RollSetup = AS_IT_IS

    @property
    def text(self) -> str:
        """As JSON, the way that a script keeps it."""
        return json.dumps(write(self), separators=(",", ":"))

    @property
    def is_narrators(self) -> bool:
        """Only the Narrator may give it."""
        return self.corrects

    @property
    def corrects(self) -> bool:
        """It is the Narrator's last word, so it goes through even while a question waits."""
        return False

    @property
    def closes_offers(self) -> bool:
        """Once it is given, no Gear of Fate can change an earlier roll."""
        return False

    @property
    def acts(self) -> bool:
        """Its `who` does it, and so has to be conscious. Otherwise it only happens to them."""
        return not self.is_narrators

    @property
    def people(self) -> tuple[str, ...]:
        """The ids that it names, among which are the characters that it needs at hand."""
        return (self.who,)


@dataclass(frozen=True, kw_only=True)
class Answer(Command):
    """Answer the question that is waiting. With a `question`, only if that is the one.

    A number is given as its digits. With a roll that was asked for, `setup.flipped` has the roller's toggles.
    """

    kind: str = "answer"
    key: str
    question: str = ""


@dataclass(frozen=True, kw_only=True)
class SpendGear(Command):
    """Take one of the offers on a recorded roll (p. 64)."""

    kind: str = "spend-gear"
    roll: str
    use: str


@dataclass(frozen=True, kw_only=True)
class Amend(Command):
    """Play the latest command that rolled again on the same dice, as it should have been given."""

    kind: str = "amend"
    command: str

    @classmethod
    def to(cls, command: Command) -> "Amend":
        return cls(who=command.who, command=command.text)


@dataclass(frozen=True, kw_only=True)
class LetStand(Command):
    """Pass on the Gears of Fate offered to `who` or, with nobody, to the Narrator."""

    kind: str = "let-stand"


@dataclass(frozen=True, kw_only=True)
class Withdraw(Command):
    """Take back the command that is waiting on a question."""

    kind: str = "withdraw"

    @property
    def is_narrators(self) -> bool:
        return True
