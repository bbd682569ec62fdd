"""The Usual Suspects (chapter 9) as a run sheet: what to roll and whom to fight, and where to read the rest."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from vulcania.activities.calls.calls import Call
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.book import book
from vulcania.core.stored import Stored, write


@dataclass(frozen=True, kw_only=True)
class Reinforcement(Stored):
    """Who may join the beat's first fight. With no `groups` the book gives them no stat block."""

    name: str
    when: str
    groups: tuple[Group, ...] = ()

    @property
    def written(self) -> list[Any]:
        return [*map(write, self.groups)]


@dataclass(frozen=True, kw_only=True)
class Beat(Stored):
    """A moment of a scene, or one way that it can go."""

    name: str
    page: int
    summary: str
    tests: tuple[Call, ...] = ()
    fights: tuple[Encounter, ...] = ()
    reinforcements: tuple[Reinforcement, ...] = ()
    sky_battle: bool = False
    award: bool = False


@dataclass(frozen=True, kw_only=True)
class AdventureScene(Stored):
    """A scene of the adventure. `id` is its number, such as "1.2"."""

    id: str
    name: str
    page: int
    summary: str
    beats: tuple[Beat, ...]


@dataclass(frozen=True, kw_only=True)
class Act(Stored):
    name: str
    scenes: tuple[AdventureScene, ...]


def acts() -> tuple[Act, ...]:
    return book("narrator/adventure", Act)


def scenes() -> dict[str, AdventureScene]:
    return {scene.id: scene for act in acts() for scene in act.scenes}


def fights() -> dict[str, Encounter]:
    return {fight.id: fight for scene in scenes().values() for beat in scene.beats for fight in beat.fights}


def reinforcements(encounter: str) -> tuple[Reinforcement, ...]:
    """Find who may join the adventure's encounter with this id."""
    beats = (beat for scene in scenes().values() for beat in scene.beats if beat.fights)
    return next((beat.reinforcements for beat in beats if beat.fights[0].id == encounter), ())


def scene_reached(played: Collection[str]) -> AdventureScene:
    """The scene that the party has reached. The one after the furthest that was played, or at the end the last."""
    order = [*scenes().values()]
    furthest = max((place for place, scene in enumerate(order) if scene.id in played), default=-1)
    return order[min(furthest + 1, len(order) - 1)]


def preload() -> None:
    acts()
