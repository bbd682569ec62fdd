"""Setting, finding and springing traps (p. 56)."""

from dataclasses import replace
from typing import Literal

from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania_magazine.battles.battle import Battle, BattleTrap
from vulcania_magazine.throws import throw

DIFFICULT = -2
UNSKILLED = -3


def set_trap(battle: Battle, side: int, skill: int, modifier: int, dice: Dice) -> Battle:
    """Lay a trap. `skill` counts again when the trap goes off; `modifier` only now."""
    name = battle.forces[side].name
    setting = throw(dice, f"{name}, setting a trap", skill + modifier + DIFFICULT)
    trap = BattleTrap(side=side, skill=skill, concealment=setting.effect)
    return replace(battle, traps=(*battle.traps, trap)).noting(f"{name}, setting a trap: {setting}.")


def search(battle: Battle, id: str, modifier: int, dice: Dice, hero: str = "") -> Battle:
    """Search for the enemy's traps.

    Searching costs a player character the turn's encounter, unless they are a scout (p. 58).
    """
    trap = _trap(battle, id)
    name = battle.forces[1 - trap.side].name
    if hero:
        searcher = battle.hero(hero)
        name = searcher.name
        if searcher.role != "scout":
            searcher.require_free()
            battle = battle.with_hero(hero, busy=True)
    look = throw(dice, f"{name}, searching for traps", modifier - trap.concealment)
    battle = battle.noting(f"{name}, searching for traps: {look}. {'Found' if look.succeeded else 'Nothing found'}.")
    return _with_state(battle, trap, "found") if look.succeeded else battle


def deploy(battle: Battle, id: str) -> Battle:
    """Spring a trap.

    It goes off with this turn's Tactics throws. One that was found does so only on the Narrator's word.
    """
    trap = _trap(battle, id)
    text = f"{battle.forces[trap.side].name}: a trap is deployed."
    return _with_state(battle, trap, "deployed").noting(text, override=trap.state == "found")


def spring_traps(battle: Battle, dice: Dice) -> Battle:
    for trap in battle.traps:
        if trap.state == "deployed":
            name = battle.forces[trap.side].name
            sprung = throw(dice, f"{name}, trap", trap.skill)
            battle = battle.with_opening(trap.side, "Trap", sprung.effect).noting(f"{name}, trap: {sprung}.")
    return replace(battle, traps=tuple(trap for trap in battle.traps if trap.state != "deployed"))


def _trap(battle: Battle, id: str) -> BattleTrap:
    for trap in battle.traps:
        if trap.id == id:
            return trap
    raise Refusal("That trap is gone.")


def _with_state(battle: Battle, trap: BattleTrap, state: Literal["found", "deployed"]) -> Battle:
    return replace(battle, traps=tuple(replace(each, state=state) if each is trap else each for each in battle.traps))
