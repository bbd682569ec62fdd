"""All that a simulation needs, in a form that can be sent to a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.adversaries import Adversary, Group
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Entries
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.dice.dice import RealDice
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table

MOST_ADVERSARIES = 40
_NUMBERS = ("wounds", "initiative", "dodge", "evade", "movement", "difficulty")


@dataclass(frozen=True, kw_only=True)
class Scenario(Stored):
    characters: tuple[Character, ...]
    groups: tuple[Group, ...]
    packs: tuple[Entries, ...] = ()
    numbers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """For each block's id, the Narrator's values for what `omitted` names."""
    battlefield: Battlefield | None = None
    gears: int | None = None
    """The Gears of Fate that each player starts a session with. With None, neither side spends any."""


def omitted(block: Adversary, beside: Sequence[Adversary] = ()) -> list[str]:
    """The numbers that the block lacks. One that fights `beside` its master needs no Initiative."""
    led = any(block.id in master.companions for master in beside)
    lacking = [name for name in _NUMBERS if getattr(block, name) is None and not (led and name == "initiative")]
    return lacking + [f"attack/{attack.id}" for attack in block.attacks if attack.difficulty is None]


def starting_fight(scenario: Scenario, catalogue: Catalogue) -> State:
    """The fight before Initiative, with the characters as their sheets stand."""
    blocks = [catalogue.adversaries[group.adversary] for group in scenario.groups for _ in range(group.count)]
    if not 0 < len(blocks) <= MOST_ADVERSARIES:
        raise Refusal(f"A simulation takes 1 to {MOST_ADVERSARIES} adversaries.")
    fight = new_fight(catalogue, scenario.characters, blocks, Table(starting_gears=scenario.gears or 0))
    if scenario.battlefield:
        fight = with_map(fight, _laid_open(scenario.battlefield))
    if not any(each.is_character for each in Scene(fight, RealDice()).standing("party")):
        raise Refusal("Nobody in the party is on their feet.")
    for each in fight.saved.combatants:
        for number, value in scenario.numbers.get(each.block, {}).items():
            fight = fight.with_number(each.id, number, value)
    return fight


def _laid_open(ground: Battlefield) -> Battlefield:
    """The map with no fog, traps or locks, since the tactics neither search nor pick them."""
    doors = tuple(replace(door, state="closed") if door.state == "locked" else door for door in ground.doors)
    return replace(ground, fog=None, traps=(), doors=doors)
