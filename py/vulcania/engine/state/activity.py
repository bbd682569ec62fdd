"""The kind of command that a layer above the engine defines."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from vulcania.engine.state.command import Command
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Activity(Command, ABC):
    """A command that brings its own rules, which live above the engine."""

    @abstractmethod
    def carry_out(self, scene: Scene) -> None: ...
