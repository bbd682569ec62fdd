"""The one filter: all that a seat is ever sent of the host's records.

To show players something new, add a line to `SHOWN`: a `Stored` class with an `id`, and a function that gives the
seat's copies of it. A phone then reads them with `app.store.get` or `app.store.borrowed`, and cannot change them.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from vulcania.activities.calls.calling import Calling, answering
from vulcania.activities.campaign.adventure import Handout
from vulcania.activities.campaign.party import Desk, Party
from vulcania.activities.skies.battle import SkyBattle
from vulcania.activities.skies.commands import scene_for
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Character
from vulcania.character.merging.joining import without_difficulties
from vulcania.core.stored import Stored, prepare
from vulcania.dice.log import Line, Log
from vulcania.dice.tests import Test
from vulcania.engine.state.fight import Fight, LogPage, SavedScene
from vulcania.engine.state.table_settings import Table
from vulcania.engine.state.vehicle import Vehicle
from vulcania.table.call_view import CalledTest, called_test
from vulcania.table.commands import read_command
from vulcania.table.concealing import as_players_see
from vulcania.table.fight_view import ANYONE, public_fight, script_for
from vulcania.table.seats import Seat
from vulcania.table.sky_view import public_battle
from vulcania.table.views import as_a_friend, log_for, passes_time, without_difficulty, without_their_difficulty
from vulcania_web.components import playing
from vulcania_web.components.handout import holds
from vulcania_web.components.handouts import on_screen
from vulcania_web.components.party import party_of, sheets_of
from vulcania_web.framework.app import App
from vulcania_web.framework.faces import face, medallion
from vulcania_web.framework.live import Pointing
from vulcania_web.framework.routes import address
from vulcania_web.live.requests import moment_of
from vulcania_web.storage.seating import OfferedDose, Seating

ROLLS_SHOWN = 8
PAGES_SHOWN = 10
_SKIES = address("narrator", "skies", "")


@dataclass(frozen=True, kw_only=True)
class Sitter(Stored):
    name: str
    here: bool
    characters: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Company(Stored):
    """Who has a seat, and whether the Narrator shows odds."""

    id: str = "company"
    sitters: tuple[Sitter, ...] = ()
    odds_shown: bool = False


@dataclass(frozen=True, kw_only=True)
class OpenRolls(Stored):
    """The characters' latest rolls outside a fight, and the Gears of Fate that changed hands, oldest first."""

    id: str = "rolls"
    lines: tuple[Line, ...] = ()


class Sight:
    """The host's records at one moment. What every seat sees alike is worked out once."""

    def __init__(self, app: App, here: Iterable[str], before: "Sight | None" = None) -> None:
        self.app, self.here, self.seating = app, frozenset(here), app.store.one(Seating)
        in_the_sky = app.route.startswith(_SKIES)
        self.sky: str = unquote(app.route.removeprefix(_SKIES)) if in_the_sky else before.sky if before else ""
        self._earlier = before._derived if before else {}
        self._derived: dict[tuple[object, int], tuple[object, Any]] = {}
        self._moments: dict[str, str] = {}

    def derived(self, make: Callable[[Any], Any], source: object) -> Any:
        """Give `make(source)`, which is kept for as long as the source is the very same record."""
        key = (make, id(source))
        if key not in self._derived:
            self._derived[key] = self._earlier.get(key) or (source, make(source))
        return self._derived[key][1]

    def moment(self, scene: str) -> str:
        if scene not in self._moments:
            self._moments[scene] = moment_of(self.app, scene)
        return self._moments[scene]

    @cached_property
    def party(self) -> Party:
        party = party_of(self.app)
        public = Party(id="party", name=party.name, members=party.members, weather=party.weather)
        return replace(public, pile=party.pile, treasury=party.treasury)

    @cached_property
    def fights(self) -> list[Fight]:
        """The fights under way that any of the party or the guests are in."""
        ids = {*self.party.members, *(id for place in self.seating.places for id in place.characters)}
        running = (each for each in self.app.store.all(Fight) if each.progress.phase != "over")
        return [each for each in running if not ids.isdisjoint(each.character_ids)]

    def fight_of(self, seat: Seat) -> Fight | None:
        """Find the seat's own fight, or else the one that it can watch."""
        return min(self.fights, key=lambda each: {*seat.characters}.isdisjoint(each.character_ids), default=None)

    @cached_property
    def public_fights(self) -> dict[str, Fight]:
        scenes = (playing.looked_at(self.app, each) for each in self.fights)
        return {
            e.id: public_fight(scene, self.derived(as_players_see, e))
            for e, scene in zip(self.fights, scenes, strict=True)
        }

    @cached_property
    def battles(self) -> list[SkyBattle]:
        """The sky battle that the Narrator has open or, until it is over, last had open."""
        battle = self.app.store.get(SkyBattle, self.sky) if self.sky else None
        return [battle] if battle and (not battle.over or self.app.route.startswith(_SKIES)) else []

    @cached_property
    def tests(self) -> dict[str, Test]:
        """The Test that each of the party would roll for the Narrator's call."""
        calling, table = self.app.store.one(Calling), playing.state_of(self.app, answering(""))
        return {sheet.character.id: calling.test_of(sheet, table) for sheet in sheets_of(self.app)}

    @cached_property
    def company(self) -> Company:
        places = self.seating.places
        sitters = (
            Sitter(name=name_of(self.app, each.characters), here=each.id in self.here, characters=each.characters)
            for each in places
        )
        return Company(sitters=tuple(sitters), odds_shown=self.seating.odds_shown)

    @cached_property
    def rolls(self) -> OpenRolls:
        ours = (line for line in self.app.store.one(Log).lines if line.who in self.party.members)
        lines = [line for line in ours if line.roll or line.event == "gear"]
        return OpenRolls(lines=log_for(ANYONE, lines[-ROLLS_SHOWN:]))


def name_of(app: App, characters: Iterable[str]) -> str:
    found = (app.store.get(Character, id) for id in characters)
    return " and ".join(each.name for each in found if each) or "A screen"


def face_of(app: App, characters: Iterable[str]) -> Markup:
    """Draw the medallion of a seat's first character, or a lantern for a screen."""
    found = next(filter(None, (app.store.get(Character, id) for id in characters)), None)
    return face(found) if found else medallion("game-old-lantern")


def _characters(sight: Sight, seat: Seat) -> Iterator[Character]:
    fight = sight.fight_of(seat)
    for id in dict.fromkeys((*seat.characters, *sight.party.members, *(fight.character_ids if fight else ()))):
        if character := sight.app.store.get(Character, id):
            yield sight.derived(without_difficulties if id in seat.characters else as_a_friend, character)


def _packs(sight: Sight, _: Seat) -> Iterator[Pack]:
    packs = (sight.derived(_for_players, pack) for pack in sight.app.store.all(Pack) if pack.on)
    return (pack for pack in packs if pack.entries != Entries())


def _for_players(pack: Pack) -> Pack:
    """Leave out adversaries, with their abilities and bars. A character carries those of their own animals."""
    bars = tuple(bar for bar in pack.entries.bars if "/" not in bar.id)
    entries = replace(pack.entries, adversaries=(), encounters=(), abilities=(), bars=bars, unknown="")
    return Pack(id=pack.id, name=pack.name, entries=entries)


def _fights(sight: Sight, seat: Seat) -> Iterator[Fight]:
    if fight := sight.fight_of(seat):
        public = sight.public_fights[fight.id]
        yield replace(
            public, script=script_for(seat, sight.derived(as_players_see, fight)), pages=public.pages[-PAGES_SHOWN:]
        )


def _log_pages(sight: Sight, seat: Seat) -> Iterator[LogPage]:
    fight = sight.fight_of(seat)
    pages = (sight.app.store.get(LogPage, id) for id in (fight.pages[-PAGES_SHOWN:] if fight else ()))
    return (sight.derived(_told_page, page) for page in pages if page)


def _told_page(page: LogPage) -> LogPage:
    return LogPage(id=page.id, lines=log_for(ANYONE, page.lines))


def _vehicles(sight: Sight, seat: Seat) -> Iterator[Vehicle]:
    fight = sight.fight_of(seat)
    ids = (each.vehicle_id for each in (sight.public_fights[fight.id].combatants if fight else ()) if each.vehicle_id)
    return filter(None, (sight.app.store.get(Vehicle, id) for id in ids))


def _own_scenes(sight: Sight, seat: Seat) -> Iterator[SavedScene]:
    for id in seat.characters:
        scene = sight.app.store.get(SavedScene, id)
        yield sight.derived(_own_scene, scene) if scene else SavedScene(id=id)


def _own_scene(scene: SavedScene) -> SavedScene:
    """A player sets up their own sheet's rolls, so those hold no secret. A condition's, or the Narrator's, may."""
    script = scene.script
    if not (script and script.by_player):
        return playing.afresh(scene)
    if any(read_command(json.loads(each.command)).is_narrators for each in script.commands):
        return playing.afresh(scene)
    thrown = tuple(each if each.who == scene.id else replace(each, offers=()) for each in script.thrown)
    if passes_time(scene):
        thrown = tuple(replace(each, roll=without_difficulty(each.roll)) for each in thrown)
        scene = replace(scene, log=without_their_difficulty(scene.log))
    return replace(scene, script=replace(script, edits=(), thrown=thrown))


def _desks(sight: Sight, seat: Seat) -> Iterator[Desk]:
    yield Desk(party=sight.party.id, on_screen="" if seat.characters else sight.app.store.one(Desk).on_screen)


def _handouts(sight: Sight, seat: Seat) -> Iterator[Handout]:
    """Give a screen the one that is on it, and a player those of the Narrator's that their journal holds."""
    store = sight.app.store
    if not seat.characters:
        yield from filter(None, [on_screen(sight.app)])
    for character in filter(None, (store.get(Character, id) for id in seat.characters)):
        for entry in (each for each in character.journal if each.handout):
            if (handout := store.get(Handout, entry.id)) and holds(character, handout):
                yield handout


def _called_tests(sight: Sight, seat: Seat) -> Iterator[CalledTest]:
    app, calling = sight.app, sight.app.store.one(Calling)
    for id in seat.characters if calling.announced else ():
        scene = playing.stored(app, answering(id))
        if called := called_test(calling, id, sight.tests, scene, odds=sight.seating.odds_shown):
            yield called


def _battles(sight: Sight, seat: Seat) -> list[SkyBattle]:
    """Give the sky battle in which the seat has a post or, for a screen, anyone at the table has."""
    ids = {*(seat.characters or sight.party.members)}
    return [sight.derived(public_battle, each) for each in sight.battles if not ids.isdisjoint(each.people)][:1]


def _scenes(sight: Sight, seat: Seat) -> Iterator[SavedScene]:
    yield from _own_scenes(sight, seat)
    for battle in _battles(sight, seat):
        scene = playing.stored(sight.app, scene_for(battle.id))
        script = script_for(seat, scene)
        yield replace(scene_for(battle.id), combatants=scene.combatants, script=script, fresh=min(1, scene.fresh))


class ShownPicture(NamedTuple):
    id: str = ""
    field: Battlefield | None = None
    """The map whose fog is to be painted over it."""


def _map_picture(record: Fight | SkyBattle) -> ShownPicture:
    field = record.battlefield
    return ShownPicture(field.picture, field) if field else ShownPicture()


class Shown(NamedTuple):
    shape: type[Any]
    copies: Callable[[Sight, Seat], Iterable[Any]]
    picture: Callable[[Any], ShownPicture] = lambda _: ShownPicture()
    """Gives the picture that a copy shows. Only these pictures are ever sent."""
    played_in: bool = False
    """A copy's id is that of a scene in which the seat can give commands."""


SHOWN = {
    "table": Shown(Table, lambda sight, _: [sight.app.table]),
    "pack": Shown(Pack, _packs),
    "character": Shown(Character, _characters, lambda each: ShownPicture(each.portrait)),
    "party": Shown(Party, lambda sight, _: [sight.party]),
    "desk": Shown(Desk, _desks),
    "handout": Shown(Handout, _handouts, lambda each: ShownPicture(each.picture)),
    "company": Shown(Company, lambda sight, _: [sight.company]),
    "rolls": Shown(OpenRolls, lambda sight, _: [sight.rolls]),
    "scene": Shown(SavedScene, _scenes),
    "fight": Shown(Fight, _fights, _map_picture, played_in=True),
    "sky-battle": Shown(SkyBattle, _battles, _map_picture, played_in=True),
    "called": Shown(CalledTest, _called_tests, played_in=True),
    "dose": Shown(OfferedDose, lambda sight, seat: (e for e in sight.seating.doses if e.taker in seat.characters)),
    "fight-log": Shown(LogPage, _log_pages),
    "vehicle": Shown(Vehicle, _vehicles),
    "pointing": Shown(Pointing, lambda sight, _: [sight.app.live.pointing]),
}


def preload() -> None:
    for shown in SHOWN.values():
        prepare(shown.shape)


def view_for(sight: Sight, seat: Seat) -> dict[str, Any]:
    """Give all that a seat may see, under "kind:id"."""
    return {f"{kind}:{each.id}": each for kind, shown in SHOWN.items() for each in shown.copies(sight, seat)}


def pictures_in(view: dict[str, Any]) -> dict[str, ShownPicture]:
    pictures = (SHOWN[key.partition(":")[0]].picture(record) for key, record in view.items())
    return {each.id: each for each in pictures if each.id}


def scenes_in(view: dict[str, Any]) -> list[str]:
    return [record.id for key, record in view.items() if SHOWN[key.partition(":")[0]].played_in]
