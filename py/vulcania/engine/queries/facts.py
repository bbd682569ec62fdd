"""Which facts hold for a combatant now, and so which of its rules and modifiers apply."""

from collections.abc import Callable, Mapping
from typing import Any

from vulcania.catalogue.effects import Exemption
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Fact, Rule, Selector
from vulcania.character.inventory.ammunition import shots_left
from vulcania.character.inventory.companions import mind_touch_range
from vulcania.character.sheet import Owned
from vulcania.dice.total import Total
from vulcania.engine.queries import space
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.combat_stats import Truths, Unseen
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

POINT_BLANK = 3
NOTHING: Truths = frozenset()
Given = Mapping[Fact, bool]
Judge = Callable[[Scene, Fighter, Fighter], bool]


def truths(scene: Scene, who: Fighter, other: Fighter | None = None, given: Given | None = None) -> Truths:
    """Judge the facts that their effects ask about. `other` opposes the roll, and the attack settles `given`."""
    stats = who.stats
    if not stats.needs:
        return NOTHING
    found: list[Fact | Unseen] = []
    on_paper = scene.on_paper
    for fact in stats.needs:
        known = given.get(fact) if given else None
        if known is None and fact != "not-surprised":  # the fight knows more of that than the sheet
            known = stats.facts.get(fact)
        if known is None and on_paper and fact in _OF_THE_GROUND and (other is None or other.on_paper):
            found.append(Unseen(fact))
            continue
        if known is None and fact in _OF_SELF:
            known = _OF_SELF[fact](scene, who)
        if known is None and other and fact in _OF_BOTH:
            known = _OF_BOTH[fact](scene, who, other)
        if known:
            found.append(fact)
    return frozenset(found)


def holds(held: Held[Any], true: Truths) -> bool:
    return true.issuperset(held.when)


def may_hold(held: Held[Any], true: Truths) -> bool:
    return all(fact in true or Unseen(fact) in true for fact in held.when)


def rule(
    scene: Scene,
    who: Fighter,
    name: Rule,
    other: Fighter | None = None,
    arm: Arm | None = None,
    given: Given | None = None,
) -> Exemption | None:
    """The effect that changes this rule for them, if one does; of several, the one with most."""
    candidates = who.stats.rules.get(name)
    if not candidates:
        return None
    true = truths(scene, who, other, given or (arm.facts if arm else None))
    using = arm.using if arm else who.stats.in_hand
    found = [
        held.effect
        for held in candidates
        if holds(held, true) and held.goes_with(using) and held.effect.attack in ("", arm.id if arm else "")
    ]
    return max(found, key=lambda effect: effect.amount) if found else None


def modifiers(who: Fighter, of: Selector, true: Truths, using: tuple[str, ...] = (), *, test: bool = False) -> Total:
    total = who.stats.modifiers(of, true, using, test=test)
    return total.flip(who.flipped) if who.flipped else total


def bonus(scene: Scene, who: Fighter, of: Selector) -> int:
    """The sum of their modifiers to something that involves nobody else."""
    return modifiers(who, of, truths(scene, who)).value if of in who.stats.modified else 0


def ganged_by(scene: Scene, target: Fighter) -> int:
    """How many enemies count as being in melee with them (p. 115)."""
    count = len(space.engaged(scene, target))
    if count > 1 and "outnumbered-by" in target.stats.modified:
        own = frozenset(fact for fact in target.stats.needs if target.stats.facts.get(fact))
        count += modifiers(target, "outnumbered-by", own).value
    return count


def _marked_by(sufferer: Fighter, source: Fighter, fact: Fact) -> bool:
    """They have a condition from `source` that is named for this fact, or whose effects ask about it."""
    for active in sufferer.conditions:
        entry = sufferer.stats.catalogue.conditions.get(active.condition) if active.source == source.id else None
        if entry and (entry.id == fact or any(fact in getattr(effect, "when", ()) for effect in entry.effects())):
            return True
    return False


def _mind_touched(scene: Scene, who: Fighter, other: Fighter) -> bool:
    reach = mind_touch_range(who.stats.sheet) if who.stats.sheet else None
    return reach is not None and space.within(scene, who, other, reach) is not False and space.sees(scene, who, other)


def _has_loaded_firearm(scene: Scene, who: Fighter) -> bool:
    guns = {arm.id: arm.weapon for arm in who.stats.arms.values() if arm.facts["firearm"] and arm.weapon}
    if not who.is_character:
        return bool(guns)
    sound = (each for each in who.character.equipment if each.id in guns and not each.jammed)
    return any(shots_left(Owned(each, guns[each.id])) != 0 for each in sound)


def _suffering(condition: str) -> Judge:
    return lambda scene, who, other: condition in other.stats.suffers


_OF_SELF: dict[Fact, Callable[[Scene, Fighter], bool]] = {
    "engaged": lambda scene, who: bool(space.engaged(scene, who)),
    "single-opponent": lambda scene, who: len(space.engaged(scene, who)) <= 1,
    "outnumbered": lambda scene, who: len(space.engaged(scene, who)) > 1,
    "before-initiative": lambda scene, who: scene.phase in ("opening", "surprise"),
    "not-surprised": lambda scene, who: "surprised" not in who.stats.suffers and "caught-unaware" not in who.postures,
    "loaded-firearm": _has_loaded_firearm,
    "acting": lambda scene, who: scene.actor is who,
    "has-attacked": lambda scene, who: bool((turn := scene.turn_of(who)) and turn.attacked),
    "out-of-wounds": lambda scene, who: who.wounds_left == 0,
}
_OF_BOTH: dict[Fact, Judge] = {
    "within-3": lambda scene, who, other: bool(space.within(scene, who, other, POINT_BLANK)),
    "outnumbering": lambda scene, who, other: ganged_by(scene, other) > 1,
    "mind-touched": _mind_touched,
    "sworn-enemy": lambda scene, who, other: _marked_by(other, who, "sworn-enemy"),
    "versus-source": lambda scene, who, other: _marked_by(who, other, "versus-source"),
    "target-damaged": lambda scene, who, other: other.wounds_lost > 0,
    "target-immobilized": _suffering("immobilized"),
    "target-disoriented": _suffering("disoriented"),
    "target-prone": _suffering("prone"),
    "target-surprised": _suffering("surprised"),
    "target-unbalanced": _suffering("unbalanced"),
}
ABOUT_A_TARGET = frozenset(_OF_BOTH)
_OF_THE_GROUND = (ABOUT_A_TARGET - {"within-3"}) | {"engaged", "single-opponent", "outnumbered"}
