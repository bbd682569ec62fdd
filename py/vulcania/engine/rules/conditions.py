"""Conditions coming and going (pp. 118-119)."""

from vulcania.catalogue.effects import Modifier
from vulcania.character.character import ActiveCondition, Until
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.engine.queries import space
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

_KEPT_NEAR = ("source-is-far", "source-turns")


def inflict(scene: Scene, who: Fighter, active: ActiveCondition) -> bool:
    """Give someone a condition, and tell whether it took hold.

    Without a time of its own it lasts for the condition's. Given again, it starts over.
    """
    condition = who.stats.catalogue.conditions.get(active.condition) or scene.catalogue.conditions.get(active.condition)
    if condition is None:
        scene.say(
            f"“{active.condition}” is in no pack that is switched on, so {who.name} is spared it.", "condition", who
        )
        return False
    if who.status in ("out", "dead") or who.is_vehicle or (who.last_stand and condition.negative):
        return False
    if condition.id in who.stats.in_force.immunities:
        scene.say(f"{who.name} cannot be {condition.name}.", "condition", who)
        return False
    if condition.one_at_a_time and any(
        old.condition == condition.id and old.source == active.source
        for each in scene.fighters.values() if each.standing for old in each.conditions
    ):  # fmt: skip
        return False
    if active.rounds is None and active.minutes is None and active.until is None:
        if condition.lasts == "round":
            active = replace(active, rounds=1)
        elif condition.lasts == "resistance":
            if find(who, condition.id):
                return True  # the count does not start over
            active = replace(active, rounds=who.endurance)
    if active.rounds and active.until is None and scene.in_own_slot(who.player):
        active = replace(active, rounds=active.rounds + 1)  # the turn under way is not its "next turn"
    if scene.alone:  # nobody is there to keep it up
        active = replace(active, source="", until=None, within=0)
    old = find(who, condition.id)
    if old and (old.level > 1 or _outlasts(old, active)):
        return True  # what it has already is worse
    who.conditions = (*(each for each in who.conditions if each is not old), active)
    who.touch()
    scene.say(f"{who.name}: {condition.name}.", "condition", who)
    if old is None:
        scene.effects.of_condition(scene, who, active, "onset")
    return True


def require_susceptible(who: Fighter, condition: str) -> None:
    """Refuse a condition that is put by hand on someone who is immune to it."""
    entry = who.stats.catalogue.conditions[condition]
    if entry.id in who.stats.in_force.immunities:
        raise Refusal(f"{who.name} cannot be {entry.name}.")


def _outlasts(old: ActiveCondition, new: ActiveCondition) -> bool:
    if new.rounds:
        return old.rounds is None or old.rounds > new.rounds
    return bool(new.minutes and old.minutes and old.minutes > new.minutes)


def find(who: Fighter, condition: str) -> ActiveCondition | None:
    return next((active for active in who.conditions if active.condition == condition), None)


def change(who: Fighter, old: ActiveCondition, new: ActiveCondition) -> None:
    who.conditions = tuple(new if active is old else active for active in who.conditions)


def remove(who: Fighter, condition: str) -> None:
    who.conditions = tuple(active for active in who.conditions if active.condition != condition)
    who.touch()


def cure(scene: Scene, who: Fighter, condition: str) -> None:
    """End a condition, and say so."""
    if find(who, condition):
        remove(who, condition)
        scene.say(f"{who.name}: {name_of(who, condition)} ends.", "condition", who)
        scene.effects.lapse(scene, who)


def name_of(who: Fighter, condition: str) -> str:
    entry = who.stats.catalogue.conditions.get(condition)
    return entry.name if entry else condition


def penalty_of(who: Fighter, active: ActiveCondition) -> tuple[str, int]:
    """A condition's name, and what one level of it takes from every Test."""
    own = (held.effect for held in who.stats.in_force.all(Modifier) if held.source.entry.id == active.condition)
    return name_of(who, active.condition), sum(effect.value for effect in own if "test" in effect.to)


def turn_ends(scene: Scene, who: Fighter) -> None:
    """Count down what runs on their turns: their own conditions, and the holds and surprises they have on others."""
    for each in scene.fighters.values():
        for active in each.conditions:
            counted_by = active.source if active.until == "source-turns" else each.id
            if active.rounds is not None and counted_by == who.id:
                count_down(scene, each, active, replace(active, rounds=max(0, active.rounds - 1)))


def count_down(scene: Scene, who: Fighter, active: ActiveCondition, aged: ActiveCondition) -> None:
    """Give a condition the time that it now has left. With none it ends, and brings whatever follows it."""
    if all(left is None or left > 0 for left in (aged.rounds, aged.minutes)):
        change(who, active, aged)
    elif active in who.conditions:
        cure(scene, who, active.condition)
        scene.effects.of_condition(scene, who, active, "expiry")


def source_is_out(scene: Scene, source: Fighter) -> None:
    """End the holds and fears that they kept up."""
    for each in scene.fighters.values():
        for active in each.conditions:
            if active.source == source.id and active.until in ("source-is-out", "source-is-far", "source-turns"):
                cure(scene, each, active.condition)


def got_away(scene: Scene, who: Fighter, *, running: bool = False) -> None:
    """End the holds and fears whose source is now too far. With no map, it takes `running` to get beyond a fear."""
    for active in who.conditions:
        source = scene.fighters.get(active.source) if active.within and active.until in _KEPT_NEAR else None
        if (
            source
            and (scene.field or running or active.within == 1)
            and not space.within(scene, who, source, active.within)
        ):
            cure(scene, who, active.condition)


def captives(scene: Scene, holder: Fighter, until: Until) -> list[tuple[Fighter, ActiveCondition]]:
    """Those whom they hold fast in this way."""
    return [
        (each, active)
        for each in scene.fighters.values()
        for active in each.conditions
        if active.source == holder.id and active.until == until and active.condition != "surprised"
        if "no-movement" in each.stats.rules
    ]
