"""Acting from the sheet, inside a fight or outside one."""

from collections.abc import Iterator
from contextlib import contextmanager

from vulcania.catalogue.vocabulary import Cost
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import action_costs
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn


def character_in(scene: Scene, id: str) -> Fighter:
    """Find a character by their id. Someone outside a fight can neither reach into it nor be reached from it."""
    found = next((each for each in scene.fighters.values() if id in (each.character_id, each.id)), None)
    if found is None and not scene.alone and id in scene.state.characters:
        raise Refusal(f"{scene.state.characters[id].name} is not in the fight. Add them to it first.")
    return found or scene[id]


@contextmanager
def acting(scene: Scene, who: Fighter, cost: Cost) -> Iterator[Turn]:
    """Give the turn that pays for what a sheet does: their own if it still can, or else one lent for the purpose."""
    own = scene.turns[-1] if scene.actor is who else None
    if own and _affords(who, own, cost):
        yield own
        return
    if not scene.alone and scene.phase == "rounds" and cost not in ("free", "reaction"):
        scene.say(f"{who.name} acts from the sheet, outside the order of turns.", "activity", who, override=True)
    acting_now = dict.fromkeys((who.player.id, who.id)) if scene.alone else (who.id,)
    lent = [Turn(id, actions=1, maneuvers=1, extra=not scene.alone, reason="From the sheet") for id in acting_now]
    scene.turns += lent
    try:
        yield lent[-1]
    finally:
        scene.turns = [] if scene.alone else [turn for turn in scene.turns if turn not in lent]


def _affords(who: Fighter, turn: Turn, cost: Cost) -> bool:
    actions, maneuvers = action_costs.actions_left(who, turn), action_costs.maneuvers_left(who, turn)
    return bool({"action": actions, "maneuver": actions or maneuvers, "round": actions and maneuvers}.get(cost, True))
