"""A Test together with what comes of it. The roll is made apart, so that a Gear of Fate can change it."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple, Protocol

from vulcania.catalogue.vocabulary import Topic
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import Dice
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll, Test


class Result(NamedTuple):
    """What came of a task. `lines` tell what happened, and `then` is a Test that follows from it."""

    character: Character
    lines: tuple[str, ...] = ()
    then: "Task | None" = None
    friend: Character | None = None
    """The task's friend, if it changed them."""


class Logged(Protocol):
    @property
    def character(self) -> Character: ...
    @property
    def lines(self) -> tuple[Line, ...]: ...


def told(outcome: Logged, *first: str) -> Result:
    """What the interpreter did, in sentences."""
    lines = (
        f"{line.roll.test.name}: {line.roll.arithmetic}, {line.roll.verdict}." if line.roll else line.text
        for line in outcome.lines
    )
    return Result(outcome.character, (*first, *filter(None, lines)))


class Task(ABC):
    judged = True
    """What comes of it depends on Success or Failure, so it waits until one of them is known."""

    friend: Sheet | None = None
    """Another character of this device that it is done to, as they were before it."""

    @abstractmethod
    def test(self, sheet: Sheet) -> Test:
        """The task's Test, with its Difficulty, if the rules give one."""

    @abstractmethod
    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result: ...

    def note(self, sheet: Sheet) -> str:
        """Something to know before rolling."""
        return ""

    def undecided(self, sheet: Sheet) -> Character:
        """The result after a roll that the Narrator has not judged yet."""
        return sheet.character

    def allows_gears(self, sheet: Sheet) -> bool:
        return True


def posed(test: Test, name: str, difficulty: int | None, about: Topic | None = None) -> Test:
    """A Test as a task sets it.

    Named for its purpose. The toggles that list what it is `about` start switched on.
    """
    return replace(test, name=name, difficulty=difficulty, bonus=test.bonus.about(about))
