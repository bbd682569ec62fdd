"""One fight, from Initiative to its end."""

import random
from typing import Literal, NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.refusal import Refusal
from vulcania.engine.obeying import obey
from vulcania.engine.rules import powers
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania.simulation.map_tactics import MapTactics
from vulcania.simulation.scenario import Scenario, starting_fight
from vulcania.simulation.tactics import END_TURN, Tactics

MOST_ROUNDS = 30
_MOST_ORDERS_A_TURN = 20
_AT_NO_WOUNDS = ("dying", "stable", "dead")
_INITIATIVE = Order(do="initiative")

FightResult = Literal["won", "lost", "undecided"]


class Ending(NamedTuple):
    """How one fight ended.

    `wounds_lost` and `fell` have an item for each character, and count only what this fight did.
    """

    verdict: FightResult
    rounds: int
    anyone_dying: bool
    wounds_lost: tuple[int, ...]
    fell: tuple[bool, ...]
    refused: tuple[str, ...]
    """Why the engine turned down any of the tactics' orders. Each cost someone the rest of a turn."""


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def roll(self, purpose: str, sides: int = 12) -> int:
        return int(self._random() * sides) + 1


class Arena:
    """Where one scenario is fought again and again."""

    def __init__(self, scenario: Scenario, catalogue: Catalogue, dice: SeededDice) -> None:
        self.start, self.dice = starting_fight(scenario, catalogue), dice
        self.tactics = (MapTactics if scenario.battlefield else Tactics)(spends_gears=scenario.gears is not None)

    def unused_powers(self) -> set[str]:
        """The names of the combatants' powers and doses that could matter in a fight, and that no fight has used."""
        scene = Scene(self.start, self.dice)
        at_hand = (held for each in scene.fighters.values() for held in powers.available(scene, each).values())
        names = {held.name for held in at_hand if any(step.do != "tell" for step in held.effect.steps)}
        return names - self.tactics.powers_used

    def fight(self) -> Ending:
        tactics, refused = self.tactics, []
        tactics.begin_fight()
        scene = Scene(self.start, self.dice, tactics, logging=False)
        party = [each for each in scene.fighters.values() if each.is_character]
        foes = [each for each in scene.fighters.values() if each.stat_block]
        obey(scene, _INITIATIVE)
        rounds, verdict = 1, None
        for _ in range(MOST_ROUNDS * len(scene.fighters) * _MOST_ORDERS_A_TURN):
            if (verdict := _verdict(party, foes)) or scene.round > MOST_ROUNDS:
                break
            rounds, order = scene.round, tactics.next_order(scene)
            try:
                obey(scene, order)
            except Refusal as refusal:
                refused.append(str(refusal))
                obey(scene, END_TURN)
        fell = tuple(each.status in _AT_NO_WOUNDS and each.status_before not in _AT_NO_WOUNDS for each in party)
        lost = tuple(max(0, each.wounds_lost - each.wounds_lost_before) for each in party)
        return Ending(verdict or "undecided", rounds, tactics.saw_dying or any(fell), lost, fell, tuple(refused))


def _verdict(party: list[Fighter], foes: list[Fighter]) -> FightResult | None:
    """Who has won, if the fight is over. The party has won only if one of them is still standing."""
    if not _anyone_standing(party):
        return "lost"
    return None if _anyone_standing(foes) else "won"


def _anyone_standing(side: list[Fighter]) -> bool:
    for each in side:  # noqa: SIM110 (runs before every order, where a generator is slow)
        if each.status == "standing":
            return True
    return False
