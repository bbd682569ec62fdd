"""An adventure as acts and scenes: a Narrator's own, or The Usual Suspects (chapter 9)."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, ClassVar

from vulcania.activities.calls.calls import Call
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.book import DATA
from vulcania.core.bounds import require_range
from vulcania.core.names import fold, new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored, read, write

THE_BOOKS = "the-usual-suspects"
MOST_SCENES = 500
LONGEST_TEXT = 50_000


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
    """A moment of a scene, or one way that it can go, with its Tests and fights spelled out."""

    name: str
    page: int | None = None
    text: str = ""
    tests: tuple[Call, ...] = ()
    fights: tuple[Encounter, ...] = ()
    reinforcements: tuple[Reinforcement, ...] = ()
    sky_battle: bool = False
    award: bool = False


@dataclass(frozen=True, kw_only=True)
class Link(Stored):
    """What a name in a text stood for when it was written, where that is the Narrator's own and so may go missing."""

    name: str
    kind: str
    to: str


@dataclass(frozen=True, kw_only=True)
class Handout(Stored):
    """A letter, picture or clue. All of it is meant for the players' eyes."""

    id: str = field(default_factory=new_id)
    name: str
    text: str = ""
    picture: str = ""


@dataclass(frozen=True, kw_only=True)
class AdventureScene(Stored):
    """A scene. Its `text` is Markdown, in which `cues` finds Tests, fights, loot and names."""

    often_rewritten: ClassVar[bool] = True

    id: str = field(default_factory=new_id)
    name: str
    page: int | None = None
    text: str = ""
    beats: tuple[Beat, ...] = ()
    handouts: tuple[Handout, ...] = ()
    map: str = ""
    map_name: str = ""
    """To say which map is missing."""
    links: tuple[Link, ...] = ()

    def __post_init__(self) -> None:
        if max(map(len, self.texts)) > LONGEST_TEXT:
            raise ValueError(f"should have a text of at most {LONGEST_TEXT:,} characters")

    @property
    def texts(self) -> list[str]:
        return [self.text, *(beat.text for beat in self.beats)]

    @cached_property
    def folded(self) -> str:
        """All its text without case or accents, to look through quickly."""
        text = " ".join(self.texts)
        return text.lower() if text.isascii() else fold(text)


@dataclass(frozen=True, kw_only=True)
class Act(Stored):
    name: str = ""
    scenes: tuple[AdventureScene, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Event(Stored):
    """A line of the Events Chart: what happens on a day unless the party prevents it (p. 204)."""

    id: str = field(default_factory=new_id)
    day: int = 1
    text: str
    happened: bool = False


@dataclass(frozen=True, kw_only=True)
class Adventure(Stored):
    """`links` are those of its own `text` and its `events`."""

    id: str = field(default_factory=new_id)
    name: str
    text: str = ""
    acts: tuple[Act, ...] = ()
    events: tuple[Event, ...] = ()
    links: tuple[Link, ...] = ()

    def __post_init__(self) -> None:
        count = sum(len(act.scenes) for act in self.acts)
        require_range("scenes", count, 0, MOST_SCENES)
        if len(self.scenes) < count or "" in self.scenes:
            raise ValueError("should give each scene an id of its own")

    @cached_property
    def scenes(self) -> dict[str, AdventureScene]:
        return {scene.id: scene for act in self.acts for scene in act.scenes}

    @property
    def texts(self) -> list[str]:
        return [self.text, *(event.text for event in self.events)]

    @property
    def beats(self) -> Iterator[Beat]:
        return (beat for scene in self.scenes.values() for beat in scene.beats)

    @property
    def fights(self) -> dict[str, Encounter]:
        return {fight.id: fight for beat in self.beats for fight in beat.fights}

    def scene(self, id: str) -> AdventureScene:
        if id not in self.scenes:
            raise Refusal("The adventure has no such scene.")
        return self.scenes[id]

    @cached_property
    def _linked(self) -> dict[str, set[str]]:
        """The ids of the scenes that link to each thing."""
        linked: dict[str, set[str]] = {}
        for scene in self.scenes.values():
            for link in scene.links:
                linked.setdefault(link.to, set()).add(scene.id)
        return linked

    def scenes_that_may_name(self, id: str, spellings: Iterable[Iterable[str]]) -> list[AdventureScene]:
        """Those that link to a thing, or hold every folded word of one of its spellings."""
        found = {*self._linked.get(id, ())}
        for words in spellings:
            holding: Iterable[AdventureScene] = self.scenes.values()
            for word in words:
                holding = [scene for scene in holding if word in scene.folded]
            found.update(scene.id for scene in holding)
        return [scene for key, scene in self.scenes.items() if key in found] if found else []

    def place_of(self, id: str) -> tuple[int, int]:
        """Which act a scene is in, and where in that, counting from 0."""
        scene = self.scene(id)
        return next((a, s) for a, act in enumerate(self.acts) for s, each in enumerate(act.scenes) if each is scene)

    @property
    def key(self) -> str:
        """How a party or a fight names it. It is no id, so their files do not take its secrets along."""
        return "" if self.id == THE_BOOKS else f"{self.id}~"

    def key_of(self, scene: str) -> str:
        return self.key + scene

    def played(self, keys: Collection[str]) -> set[str]:
        return {id for id in self.scenes if self.key_of(id) in keys}

    def scene_reached(self, played: Collection[str]) -> AdventureScene:
        """The scene after the furthest that was played, or at the end the last."""
        order = [*self.scenes.values()]
        furthest = max((place for place, scene in enumerate(order) if scene.id in played), default=-1)
        return order[min(furthest + 1, len(order) - 1)]

    def with_act(self, place: int, *acts: Act) -> "Adventure":
        """The adventure with these acts, or none, in place of one."""
        return replace(self, acts=(*self.acts[:place], *acts, *self.acts[place + 1 :]))

    def with_scene(self, id: str, *scenes: AdventureScene) -> "Adventure":
        """The adventure with these scenes, or none, in place of one."""
        a, s = self.place_of(id)
        act = self.acts[a]
        return self.with_act(a, replace(act, scenes=(*act.scenes[:s], *scenes, *act.scenes[s + 1 :])))

    def moved(self, id: str, later: bool) -> "Adventure":
        """Move a scene by one place. From the end of an act it crosses into the next."""
        (a, s), without = self.place_of(id), self.with_scene(id)
        s += 1 if later else -1
        if not 0 <= s < len(self.acts[a].scenes):
            a += 1 if later else -1
            if not 0 <= a < len(self.acts):
                return self
            s = 0 if later else len(self.acts[a].scenes)
        act = without.acts[a]
        return without.with_act(a, replace(act, scenes=(*act.scenes[:s], self.scenes[id], *act.scenes[s:])))

    def copied(self) -> "Adventure":
        """A copy to change. Its fights get ids of their own, so that changing one leaves the original alone."""

        def renewed(beat: Beat) -> Beat:
            fights = (replace(each, id=new_id(), copy_of=each.copy_of or each.id) for each in beat.fights)
            return replace(beat, fights=tuple(fights))

        acts = (
            replace(act, scenes=tuple(replace(each, beats=tuple(map(renewed, each.beats))) for each in act.scenes))
            for act in self.acts
        )
        return replace(self, id=new_id(), name=f"{self.name} (copy)", acts=tuple(acts))


@cache
def usual_suspects() -> Adventure:
    raw = json.loads((DATA / "adventures" / f"{THE_BOOKS}.json").read_bytes())
    return read({name: value for name, value in raw.items() if name not in ("format", "version", "kind")}, Adventure)


def scenes() -> dict[str, AdventureScene]:
    """The scenes of the book's adventure, by their numbers."""
    return usual_suspects().scenes


def fights() -> dict[str, Encounter]:
    """The fights of the book's adventure."""
    return usual_suspects().fights


def reinforcements(encounter: str) -> tuple[Reinforcement, ...]:
    """Find who may join the encounter of the book's adventure with this id."""
    beats = (beat for beat in usual_suspects().beats if beat.fights)
    return next((beat.reinforcements for beat in beats if beat.fights[0].id == encounter), ())


def preload() -> None:
    usual_suspects()
