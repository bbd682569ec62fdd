"""Setting a sky battle up: ships, crews and their places."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from vulcania.activities.skies.battle import Hand, SkyBattle, SkyShip, SkySide, Station
from vulcania.battlefield.deployment import deployed
from vulcania.battlefield.field import Battlefield, blank
from vulcania.catalogue.airships import Airship, airship
from vulcania.character.sheet import Sheet
from vulcania.core.names import unused
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS, Rank

# Table 6.2 (p. 196). It stops at Legend, so the top Rank takes the same.
CREW_DIFFICULTY: dict[Rank, int] = dict(zip(RANKS, (9, 11, 13, 14, 16, 16), strict=True))
EAST, WEST = 2, 6
OPENING_GAP = 9


def crewed(ship_class: str, characters: Sequence[Hand]) -> tuple[Hand, ...]:
    """A ship's full crew.

    The ship's own crew fills each role that no character took. A fighter needs only its pilot.
    """
    roles: tuple[Station, ...] = ("pilot",) if ship_class == "fighter" else get_args(Station)
    vacant = [role for role in roles if all(hand.role != role for hand in characters)]
    hands = [*characters, *(Hand(id=role, name=f"Ship's {role}", role=role) for role in vacant)]
    return tuple(sorted(hands, key=lambda hand: get_args(Station).index(hand.role)))


def posted(ship: SkyShip, hand: Hand) -> SkyShip:
    """The ship with a character at a station. A new pilot relieves the old one, who goes to the guns."""
    others = [each for each in ship.hands if each.character and each.id != hand.id]
    others = [replace(each, role="gunner") if each.role == hand.role == "pilot" else each for each in others]
    return replace(ship, hands=crewed(ship.model.ship_class, [*others, hand]))


def relieved(ship: SkyShip, character: str) -> SkyShip:
    others = [hand for hand in ship.hands if hand.character not in ("", character)]
    return replace(ship, hands=crewed(ship.model.ship_class, others))


def suggested_roles(sheets: Sequence[Sheet]) -> list[Hand]:
    """A station for each character who is conscious.

    The best flier proficient in Aeronautics pilots. With two or more left, the handiest tends the engines.
    """
    sheets = [sheet for sheet in sheets if sheet.awake]
    fliers = [sheet for sheet in sheets if sheet.build.has("proficiencies", "aeronautics")]
    pilot = max(fliers, key=lambda sheet: sheet.skills["insight"].value, default=None)
    rest = [sheet for sheet in sheets if sheet is not pilot]
    machinist = max(rest, key=lambda sheet: sheet.skills["handicraft"].value) if rest[1:] else None
    return [
        hand_for(sheet, "pilot" if sheet is pilot else "machinist" if sheet is machinist else "gunner")
        for sheet in sheets
    ]


def hand_for(sheet: Sheet, role: Station) -> Hand:
    if not sheet.awake:
        raise Refusal(f"{sheet.character.name} is {'dead' if sheet.character.dead else 'senseless'}.", 121)
    return Hand(id=sheet.character.id, name=sheet.character.name, role=role, character=sheet.character.id)


def crew_difficulty(sheets: Sequence[Sheet]) -> int:
    """The Difficulty of a ship's own crew, by the party's middle Rank."""
    ladder = sorted(CREW_DIFFICULTY[sheet.build.rank] for sheet in sheets)
    return ladder[len(ladder) // 2] if ladder else CREW_DIFFICULTY["newbie"]


def commissioned(model: Airship, side: SkySide, difficulty: int, characters: Sequence[Hand] = ()) -> SkyShip:
    if model.is_class:
        raise Refusal("A class has no Movement or guns. Pick one of its models.", model.page)
    hands, facing = crewed(model.ship_class, characters), EAST if side == "players" else WEST
    return SkyShip(name=model.name, model=model, side=side, crew_difficulty=difficulty, hands=hands, facing=facing)


def launch(ours: Airship, theirs: Airship, sheets: Sequence[Sheet], surprised: SkySide | None = None) -> SkyBattle:
    """Start a battle: two ships head on at one altitude, just beyond torpedo range."""
    difficulty = crew_difficulty(sheets)
    first = commissioned(ours, "players", difficulty, suggested_roles(sheets))
    battle = SkyBattle(
        name=f"{ours.name} against {theirs.name}", battlefield=_placed(blank(18, 14), first), ships=(first,)
    )
    battle = joined(battle, commissioned(theirs, "enemy", difficulty))
    caught = (ship.given("surprised", 1, 1) for ship in battle.ships if ship.side == surprised)
    return replace(battle.changed(*caught), surprised=surprised, lines=()).told("Round 1.")


def the_red_kite(sheets: Sequence[Sheet]) -> SkyBattle:
    """The adventure's chase (pp. 403, 407): the party is aboard the Black Bolt, with the raider closing from astern."""
    battle = launch(airship("black-bolt"), airship("red-kite"), sheets)
    bolt, kite = battle.ships
    field = battle.battlefield.placed(bolt.id, (10, 6)).placed(kite.id, (1, 7))
    return replace(battle.changed(replace(kite, facing=EAST)), battlefield=field)


def joined(battle: SkyBattle, ship: SkyShip) -> SkyBattle:
    ship = replace(ship, name=unused(ship.name, {other.name for other in battle.ships}))
    more = replace(battle, ships=(*battle.ships, ship), battlefield=_placed(battle.battlefield, ship))
    return more.told(f"The {ship.name} joins the battle.")


def departed(battle: SkyBattle, id: str) -> SkyBattle:
    ship = battle.ship(id)
    if len(battle.ships) == 1:
        raise Refusal("That is the last ship. Delete the battle instead.")
    staying = tuple(other for other in battle.ships if other is not ship)
    fewer = replace(battle, ships=staying, battlefield=battle.battlefield.without(id), opening=None)
    return fewer.told(f"The {ship.name} leaves the battle.")


def _placed(field: Battlefield, ship: SkyShip) -> Battlefield:
    sides = ([ship.id], []) if ship.side == "players" else ([], [ship.id])
    return deployed(field, *sides, gap=OPENING_GAP)
