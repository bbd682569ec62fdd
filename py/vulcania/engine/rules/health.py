"""Losing and regaining Wounds, Dying, and death (pp. 118-121)."""

from vulcania.character.character import ActiveCondition
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import conditions, rolling
from vulcania.engine.state.fight import Status
from vulcania.engine.state.fighter import Fighter, NumberNeeded
from vulcania.engine.state.scene import Scene

LUCK_DIFFICULTY = 12
REVIVE_DIFFICULTY = 8
STATUS_NAMES: dict[Status, str] = {
    "standing": "back in the fight",
    "knocked-out": "knocked out",
    "dying": "Dying",
    "stable": "senseless, but out of danger",
    "out": "out of the fight",
    "dead": "dead",
}


def reduction(scene: Scene, who: Fighter) -> int:
    stats = who.stats
    if who.stat_block:
        armor = 0 if "armor-ruined" in stats.rules else who.number("damage_reduction")
        return armor + facts.bonus(scene, who, "damage-reduction")
    assert stats.sheet
    return (stats.companion or stats.sheet).damage_reduction.value + who.adjustment("damage_reduction")


def stopped(scene: Scene, who: Fighter, *, piercing: bool, bullet: bool = False, area: bool = False) -> int:
    """How much of an attack's damage their armor or hide takes."""
    rules = who.stats.rules
    if area and "areas-ignore-reduction" in rules:
        return 0
    if piercing and "stops-piercing" not in rules and not (bullet and "stops-bullets" in rules):
        return max(0, _beyond_armor(scene, who))
    return max(0, reduction(scene, who))


def _beyond_armor(scene: Scene, who: Fighter) -> int:
    """Count the Damage Reduction that Piercing leaves, such as a Mutagen's (p. 131).

    A printed one is armor, or a hide that can be pierced (p. 351). A drone's is its plating.
    """
    if who.stat_block:
        return facts.bonus(scene, who, "damage-reduction")
    assert who.stats.sheet
    return 0 if who.master else who.stats.sheet.modifiers("damage-reduction").value


def wound(scene: Scene, who: Fighter, amount: int, why: str, by: Fighter | None = None, *, lethal: bool = True) -> int:
    """Take `amount`, which armor has already reduced. Gives the Wounds that it really took."""
    if who.status in ("out", "dead"):
        return 0
    if amount <= 0 or who.last_stand:
        _say_damage(scene, who, "no damage", f"({why}).", "is unhurt")
        return 0
    left = who.wounds_left
    if left is None:
        return _wound_without_wounds(scene, who)
    if left == 0:
        if who.status != "standing" and who.id not in scene.felled:
            _say_damage(scene, who, f"{amount} damage at 0 Wounds", f"({why}).", "is hurt")
            fall(scene, who, "dead", by)
        return 0
    if by and by.side != who.side:
        scene.effects.fire(scene, who, "harmed-by-enemy", by)
    if not lethal and left > 1:
        who.non_lethal = min(left, who.non_lethal + amount)
        who.touch()
        _say_damage(scene, who, f"{amount} non-lethal damage", f"({why}).", "is hurt")
        settle(scene, who, by)
        return 0
    who.wounds_lost += min(amount, left)
    if amount >= left:
        scene.felled.add(who.id)
    who.touch()
    _say_damage(
        scene, who, f"{amount} damage", f"({why}): {max(0, left - amount)} of {who.wounds} Wounds left.", "is hurt"
    )
    if amount >= left and ("fights-on" in who.stats.rules or "fights-on-while-hitting" in who.stats.rules):
        who.last_stand = 1 + scene.in_own_slot(who)
        scene.say(f"{who.name} fights on in a fury.", "status", who)
    scene.effects.fire(scene, who, "hurt", by)
    settle(scene, who, by)
    return min(amount, left)


def _say_damage(scene: Scene, who: Fighter, damage: str, detail: str, told: str) -> None:
    """Players are not told how much an adversary took, which would give away its Damage Reduction."""
    headline = f"{who.name} takes {damage}"
    scene.say(f"{headline} {detail}", "damage", who, headline=headline, told=f"{who.name} {told}.")


def _wound_without_wounds(scene: Scene, who: Fighter) -> int:
    own = who.stats.companion
    if own is None or own.kind != "swarm":
        raise NumberNeeded(who.id, who.name, "wounds")
    who.wounds_lost = 1
    scene.say(f"{who.name} scatters, and can only move until it has repaired itself.", "status", who)
    return 0


def heal(scene: Scene, who: Fighter, amount: int, *, past_full: bool = False) -> None:
    """Give Wounds back. Whoever that wakes in a fight is still Prone."""
    healed = amount if past_full else min(amount, max(0, who.wounds_lost))
    if healed > 0 and who.status not in ("out", "dead"):
        who.wounds_lost -= healed
        who.last_stand = 0
        who.touch()
        scene.say(
            f"{who.name} heals {healed}: {who.wounds_left} of {who.wounds} Wounds left.",
            "healing",
            who,
            told=f"{who.name} heals.",
        )
        was_down = not who.standing
        settle(scene, who)
        if was_down and who.standing and not scene.alone:
            conditions.inflict(scene, who, ActiveCondition(condition="prone"))


def set_wounds(scene: Scene, who: Fighter, left: int) -> None:
    """Set the Wounds left by hand, even of the dead. With no fight, the Luck Test of 0 waits for its player."""
    full = who.wounds or who.number("wounds")
    who.wounds_lost, who.last_stand = full - left, 0
    if who.status == "dead" and left:
        who.status = "out"
    who.touch()
    scene.say(f"{who.name} has {left} of {full} Wounds.", "status", who, override=not scene.alone, told="")
    if scene.alone and who.status in ("standing", "knocked-out") and who.status_by_wounds() == "dying":
        who.status = "dying"
        who.touch()
    settle(scene, who)


def set_non_lethal(scene: Scene, who: Fighter, damage: int) -> None:
    who.non_lethal = damage
    who.touch()
    scene.say(f"{who.name} has {damage} non-lethal damage.", "status", who, override=not scene.alone, told="")
    settle(scene, who)


def require_awake(scene: Scene, who: Fighter) -> None:
    """Forbid whatever the senseless or the dead would do, themselves or through a companion (p. 121)."""
    if down := next((each for each in (who.player, who) if not each.standing), None):
        scene.forbid(f"{down.name} is {STATUS_NAMES[down.status]}.", 121)


def require_dying(who: Fighter) -> None:
    if who.status != "dying":
        raise Refusal(f"{who.name} is not Dying.", 121)


def settle(scene: Scene, who: Fighter, by: Fighter | None = None) -> None:
    """Bring their status in line with their Wounds."""
    if who.status == "dead" or who.wounds_left is None:
        return
    status = who.status_by_wounds(stable=who.status == "stable")
    if status == "standing" and not who.standing:
        who.status, who.rounds_dying, who.luck_tested = status, 0, False
        who.touch()
        scene.say(
            f"{who.name} comes round." if scene.alone else f"{who.name} is {STATUS_NAMES[status]}.", "status", who
        )
    elif status != who.status:
        fall(scene, who, status, by)


def fall(scene: Scene, who: Fighter, status: Status, by: Fighter | None = None) -> None:
    """Take them out of action, with the Luck Test and the responses that this brings (pp. 120-121)."""
    was_standing = who.standing
    who.status, who.last_stand, who.postures = status, 0, ()
    if status == "dead":
        who.wounds_lost = who.wounds or 0
    who.touch()
    scene.say(f"{who.name} is {STATUS_NAMES[status]}.", "status", who)
    if status == "dying":
        try_luck(scene, who)
    if status in ("out", "dead"):
        scene.effects.fire(scene, who, "death", by)
        who.conditions = ()
        who.touch()
        if who.stats.companion and who.stats.companion.kind == "animal" and who.controlled:
            scene.effects.fire(scene, who.player, "companion-death", who)
    if was_standing:
        space.leave_melee(scene, who)
        conditions.source_is_out(scene, who)
        if by and by.side != who.side and by.standing and status != "knocked-out":
            scene.effects.fire(scene, by, "kill", who)


def die(scene: Scene, who: Fighter) -> None:
    if who.status not in ("out", "dead"):
        who.wounds_lost = who.wounds or 0
        fall(scene, who, "dead" if who.is_character else "out")


def try_luck(scene: Scene, who: Fighter) -> None:
    """Roll the one Luck Test of someone who has just fallen (p. 121)."""
    who.luck_tested = True
    if scene.alone:
        scene.say(f"{who.name} tests Luck against the bleeding.", "status", who)
    if rolling.skill_roll(scene, who, "luck", LUCK_DIFFICULTY).success:
        stabilize(scene, who)
    elif scene.alone:
        scene.say(f"Help must come within {plural(rounds_to_live(who), 'round')} (p. 120).", "status")


def revives(scene: Scene, who: Fighter, wounds_lost: int, modifier: int = 0) -> bool:
    """Test whether they can stop the bleeding of someone Dying (p. 121)."""
    difficulty = REVIVE_DIFFICULTY + wounds_lost
    return rolling.passes(scene, who, "handicraft", difficulty, modifier, about="first-aid")


def tend(scene: Scene, who: Fighter, patient: Fighter, modifier: int = 0) -> None:
    scene.say(f"{who.name} tends to {patient.name}.", "status", who)
    if revives(scene, who, patient.wounds_lost, modifier):
        stabilize(scene, patient)
    else:
        scene.say(f"{patient.name} is still Dying.", "status", patient)


def stabilize(scene: Scene, who: Fighter) -> None:
    if who.status == "dying":
        who.status = "stable"
        scene.say(f"{who.name} is {STATUS_NAMES['stable']}.", "status", who)


def rounds_to_live(who: Fighter) -> int:
    return who.sheet.rounds_to_live


def bleed(scene: Scene, who: Fighter) -> None:
    """Play a Dying character's turn, which brings death one round nearer (p. 120)."""
    if not who.luck_tested:
        try_luck(scene, who)
        if who.status != "dying":
            return
    left = rounds_to_live(who) - 1
    who.rounds_dying += 1
    if left:
        scene.say(f"{who.name} is Dying: {plural(left, 'round')} left.", "status", who)
    else:
        fall(scene, who, "dead")


def bleed_out(scene: Scene, who: Fighter) -> None:
    """Let a Dying character's rounds all pass with no help."""
    if who.status == "dying" and not who.luck_tested:
        try_luck(scene, who)
    if who.status == "dying":
        scene.say("No help comes (p. 120).", "status")
        fall(scene, who, "dead")


def struck(scene: Scene, who: Fighter, by: Fighter | None, *, melee: bool) -> None:
    """Carry out what a hit does besides its damage."""
    stats = who.stats
    if not who.standing or not (who.conditions or stats.responses):
        return
    for held in stats.rules.get("ends-when-struck", ()):
        conditions.cure(scene, who, held.source.entry.id)
    if "prone-when-struck" in stats.rules:
        conditions.inflict(scene, who, ActiveCondition(condition="prone", source=by.id if by else ""))
    scene.effects.fire(scene, who, "struck", by)
    if melee:
        scene.effects.fire(scene, who, "struck-in-melee", by)
