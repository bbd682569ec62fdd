"""Losing and regaining Wounds, Dying, and death (pp. 118-121)."""

from vulcania.combat import facts, marks, responses, rolling, space
from vulcania.combat.bout import Bout
from vulcania.combat.fight import Mark, Status
from vulcania.combat.fighter import CONTROLLED, Fighter, NumberNeeded
from vulcania.names import plural

LUCK_DIFFICULTY = 12
REVIVE_DIFFICULTY = 8
OWES_LUCK = "owes-luck"
"""Among what a character has used, if an edit to their sheet left them Dying: the Luck Test waits for their turn."""
STATUS_NAMES: dict[Status, str] = {
    "standing": "back in the fight",
    "knocked-out": "knocked out",
    "dying": "Dying",
    "stable": "senseless, but out of danger",
    "out": "out of the fight",
    "dead": "dead",
}


def reduction(bout: Bout, who: Fighter) -> int:
    form = who.form
    if who.stats:
        armor = 0 if "armor-ruined" in form.rules else who.number("damage_reduction")
        return armor + facts.bonus(bout, who, "damage-reduction")
    assert form.sheet
    return (form.companion or form.sheet).damage_reduction.value + who.adjustment("damage_reduction")


def stopped(bout: Bout, who: Fighter, *, piercing: bool, bullet: bool = False, area: bool = False) -> int:
    """How much of an attack's damage their armor or hide takes."""
    rules = who.form.rules
    if area and "areas-ignore-reduction" in rules:
        return 0
    if piercing and "stops-piercing" not in rules and not (bullet and "stops-bullets" in rules):
        return 0
    return max(0, reduction(bout, who))


def wound(bout: Bout, who: Fighter, amount: int, why: str, by: Fighter | None = None, *, lethal: bool = True) -> int:
    """Take `amount`, which armor has already reduced. Gives the Wounds that it really took."""
    if who.status in ("out", "dead"):
        return 0
    if amount <= 0 or who.last_stand:
        bout.say(f"{who.name} takes no damage ({why}).")
        return 0
    left = who.wounds_left
    if left is None:
        return _wound_without_wounds(bout, who)
    if left == 0:
        if who.status != "standing" and who.id not in bout.felled:
            bout.say(f"{who.name} takes {amount} damage at 0 Wounds ({why}).")
            fall(bout, who, "dead", by)
        return 0
    if not lethal and left > 1:
        who.non_lethal = min(left, who.non_lethal + amount)
        bout.say(f"{who.name} takes {amount} non-lethal damage ({why}).")
        settle(bout, who, by)
        return 0
    who.wounds_lost += min(amount, left)
    if amount >= left:
        bout.felled.add(who.id)
    who.touch()
    bout.say(f"{who.name} takes {amount} damage ({why}): {max(0, left - amount)} of {who.wounds} Wounds left.")
    if amount >= left and ("fights-on" in who.form.rules or "fights-on-while-hitting" in who.form.rules):
        who.last_stand = 1 + bout.in_own_slot(who)
        bout.say(f"{who.name} fights on in a fury.")
    responses.fire(bout, who, "hurt", by)
    settle(bout, who, by)
    return min(amount, left)


def _wound_without_wounds(bout: Bout, who: Fighter) -> int:
    own = who.form.companion
    if own is None or own.kind != "swarm":
        raise NumberNeeded(who.id, who.name, "wounds")
    who.wounds_lost = 1
    bout.say(f"{who.name} scatters, and can only move until it has repaired itself.")
    return 0


def heal(bout: Bout, who: Fighter, amount: int, *, past_full: bool = False) -> None:
    healed = amount if past_full else min(amount, max(0, who.wounds_lost))
    if healed > 0 and who.status not in ("out", "dead"):
        who.wounds_lost -= healed
        who.last_stand = 0
        who.touch()
        bout.say(f"{who.name} heals {healed}: {who.wounds_left} of {who.wounds} Wounds left.")
        was_down = not who.standing
        settle(bout, who)
        if was_down and who.standing and not bout.alone:
            marks.inflict(bout, who, Mark(condition="prone"))


def settle(bout: Bout, who: Fighter, by: Fighter | None = None) -> None:
    """Bring their status in line with their Wounds."""
    if who.status == "dead" or who.wounds_left is None:
        return
    status = status_by_wounds(who, stable=who.status == "stable")
    if status == "standing" and not who.standing:
        who.status, who.rounds_dying = status, 0
        who.touch()
        bout.say(f"{who.name} is {STATUS_NAMES[status]}.")
    elif status != who.status:
        fall(bout, who, status, by)


def status_by_wounds(who: Fighter, *, stable: bool = False) -> Status:
    left = who.wounds_left or 0
    if left == 0 and not who.last_stand and not (who.standing and "defers-dying" in who.form.rules):
        return "out" if not who.joined else "stable" if stable else "dying"
    return "knocked-out" if 0 < left <= who.non_lethal else "standing"


def fall(bout: Bout, who: Fighter, status: Status, by: Fighter | None = None) -> None:
    was_standing = who.standing
    who.status, who.last_stand, who.postures = status, 0, ()
    if status == "dead":
        who.wounds_lost = who.wounds or 0
    who.touch()
    bout.say(f"{who.name} is {STATUS_NAMES[status]}.")
    if status == "dying" and not bout.alone:
        _try_luck(bout, who)
    if status in ("out", "dead"):
        responses.fire(bout, who, "death", by)
        who.marks = ()
        who.touch()
        if who.form.companion and who.form.companion.kind == "animal" and CONTROLLED in who.used:
            responses.fire(bout, who.player, "companion-death", who)
    if was_standing:
        space.leave_melee(bout, who)
        marks.source_is_out(bout, who)
        if by and by.side != who.side and by.standing and status != "knocked-out":
            responses.fire(bout, by, "kill", who)


def _try_luck(bout: Bout, who: Fighter) -> None:
    who.used = tuple(key for key in who.used if key != OWES_LUCK)
    if rolling.skill_roll(bout, who, "luck", LUCK_DIFFICULTY).success:
        stabilize(bout, who)


def stabilize(bout: Bout, who: Fighter) -> None:
    if who.status == "dying":
        who.status = "stable"
        bout.say(f"{who.name} is {STATUS_NAMES['stable']}.")


def rounds_to_live(who: Fighter) -> int:
    """Turns until a Dying character dies: their Resistance, less those gone by (p. 120)."""
    assert who.form.sheet
    return max(1, who.form.sheet.skills["resistance"].value - who.rounds_dying)


def bleed(bout: Bout, who: Fighter) -> None:
    """A Dying character's turn."""
    if OWES_LUCK in who.used:
        _try_luck(bout, who)
        if who.status != "dying":
            return
    left = rounds_to_live(who) - 1
    who.rounds_dying += 1
    if left:
        bout.say(f"{who.name} is Dying: {plural(left, 'round')} left.")
    else:
        fall(bout, who, "dead")


def struck(bout: Bout, who: Fighter, by: Fighter | None, *, melee: bool) -> None:
    """What a hit does besides its damage."""
    form = who.form
    if not who.standing or not (who.marks or form.responses):
        return
    for held in form.rules.get("ends-when-struck", ()):
        marks.cure(bout, who, held.source.entry.id)
    if "prone-when-struck" in form.rules:
        marks.inflict(bout, who, Mark(condition="prone", source=by.id if by else ""))
    responses.fire(bout, who, "struck", by)
    if melee:
        responses.fire(bout, who, "struck-in-melee", by)
