"""Everything that a command can read and change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.core.edits import Edit, edits_between, taken_back
from vulcania.core.replacing import replace
from vulcania.core.stored import Stored
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.table_settings import Table
from vulcania.engine.state.vehicle import Vehicle

_BOOKKEEPING = ("script", "log", "fresh", "pages", "changes")


@dataclass(frozen=True, kw_only=True)
class Matter(Stored):
    """A record that a scene is about, such as a call or a sky battle. Its commands change it as they do a character."""

    id: str

    @property
    def people(self) -> tuple[str, ...]:
        """The ids of the characters that its commands need at hand."""
        return ()


@dataclass(frozen=True, kw_only=True)
class State:
    """A saved scene, and the characters and vehicles that it names by id. Each exists once, here."""

    catalogue: Catalogue
    settings: Table = Table()
    saved: SavedScene = field(default_factory=SavedScene)
    characters: Mapping[str, Character] = field(default_factory=dict)
    vehicles: Mapping[str, Vehicle] = field(default_factory=dict)
    matter: Matter | None = None
    party: tuple[str, ...] = ()
    """Outside a fight, the characters whom the Narrator's Gears of Fate are counted against."""
    fights: tuple[Fight, ...] = ()
    """Beside a call, the running fights of those who may answer it. They are read, and never changed."""
    own_dice: tuple[str, ...] = ()
    """The characters whose players roll for themselves when another seat's command calls for a Test."""

    def with_number(self, who: str, number: str, value: int) -> "State":
        """Fill in a number of a stat block that the book omits."""
        given = (replace(c, numbers={**c.numbers, number: value}) if c.id == who else c for c in self.saved.combatants)
        return self.with_saved(combatants=tuple(given))

    def with_saved(self, **changes: object) -> "State":
        return replace(self, saved=replace(self.saved, **changes))  # type: ignore[arg-type]

    def edits_since(self, before: "State") -> Iterator[Edit]:
        """List what has been done to the characters, the vehicles and the matter."""
        if before.matter and self.matter:
            yield from edits_between("matter", before.matter, self.matter)
        for id in before.characters:
            yield from edits_between(f"character:{id}", before.characters[id], self.characters[id])
        for id in before.vehicles:
            yield from edits_between(f"vehicle:{id}", before.vehicles[id], self.vehicles[id])

    def scene_edits_since(self, before: "State") -> Iterator[Edit]:
        return edits_between("scene", before.saved, self.saved, _BOOKKEEPING)

    def without(self, edits: Sequence[Edit]) -> "State":
        """Take these edits back, and keep whatever else has been done since."""
        return replace(
            self,
            saved=taken_back("scene", self.saved, edits),
            matter=self.matter and taken_back("matter", self.matter, edits),
            characters={id: taken_back(f"character:{id}", each, edits) for id, each in self.characters.items()},
            vehicles={id: taken_back(f"vehicle:{id}", each, edits) for id, each in self.vehicles.items()},
        )
