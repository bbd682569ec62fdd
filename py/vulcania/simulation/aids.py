"""Doses and quick powers that help without attacking. Each is tried at most once in a fight."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from vulcania.catalogue.effects import Action, Modifier
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held
from vulcania.character.inventory import doses
from vulcania.engine.rules import action_costs, powers
from vulcania.engine.state.combat_stats import CombatStats
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn
from vulcania.simulation.offence import is_plain, under

_FOUGHT = frozenset({"test", "attack", "damage", "dodge", "evade", "damage-reduction", "actions"})


class Aid(NamedTuple):
    """A power or dose that heals or strengthens.

    `size` is the Wounds that it heals, or how much it changes the numbers of a fight.
    """

    key: str
    does: Literal["heals", "boosts", "weakens"]
    size: int


def aids_of(stats: CombatStats) -> list[Aid]:
    """A combatant's aids, the largest first."""
    found = (aid for key, held in stats.powers.items() if is_plain(held) for aid in _aids(stats, key, held))
    return sorted(found, key=lambda aid: -aid.size)


def _aids(stats: CombatStats, key: str, held: Held[Action]) -> Iterator[Aid]:
    if held.effect.cost not in ("free", "maneuver", "action"):
        return
    for step in held.effect.steps:
        if step.do == "heal" and step.who == "self":
            yield Aid(key, "heals", step.amount)
        elif step.do == "inflict" and step.who in ("self", "target"):
            effects = under(stats.catalogue, step.condition)
            modifiers = (each.effect for each in effects.in_force.all(Modifier))
            size = sum(each.value for each in modifiers if not each.ask and _FOUGHT & {*each.to})
            if step.who == "self" and size > 0 and "no-actions" not in effects.rules:
                yield Aid(key, "boosts", size)
            elif step.who == "target" and size < 0:
                yield Aid(key, "weakens", -size)


def is_due(scene: Scene, who: Fighter, turn: Turn, aid: Aid, *, attacks_over: bool) -> bool:
    """Whether this is the time to use an aid.

    What is free is used before attacking, and what takes a Maneuver only with one that is left afterwards.
    """
    if aid.does == "heals" and who.wounds_lost <= 0:
        return False
    held = who.stats.powers[aid.key]
    cost = powers.cost_of(scene, who, held)
    if cost == "free":
        due = aid.does != "heals" or who.wounds_lost >= aid.size
    elif cost == "maneuver":
        due = attacks_over and action_costs.maneuvers_left(who, turn) > 0
    else:
        due = aid.does == "heals" and who.rolls and who.wounds_left == 1 and action_costs.actions_left(who, turn) > 0
    return due and is_ready(scene, who, held) and not _backfires(who, held)


def is_ready(scene: Scene, who: Fighter, held: Held[Action]) -> bool:
    recharging = who.rolls and any(e.recharging for e in who.character.equipment if e.id == held.source.possession)
    return not recharging and powers.is_available(scene, who, held)


def _backfires(who: Fighter, held: Held[Action]) -> bool:
    """Whether an aid would do harm now. It is a Mutagen's second dose (p. 171), or would end a larger boost."""
    entry = held.source.entry
    if who.rolls and isinstance(entry, Item) and doses.is_second_dose(who.sheet, entry):
        return True
    return any(step.do == "cure" and step.condition in who.stats.suffers for step in held.effect.steps)
