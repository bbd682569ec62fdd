"""What bears on an attack besides the weapon: Combat Advantage, range, cover and sight (pp. 115-119)."""

from vulcania.battlefield.grid import distance
from vulcania.catalogue.effects import Exemption
from vulcania.catalogue.in_force import InForce, Source
from vulcania.catalogue.vocabulary import Rule
from vulcania.combat import facts, space
from vulcania.combat.arms import UNARMED
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Blow, Extras
from vulcania.combat.fighter import Fighter
from vulcania.skills import Skill

NON_LETHAL_PENALTY = -2


def advantage(bout: Bout, blow: Blow, target: Fighter) -> str:
    """One reason for Combat Advantage, if there is any (Table 4.3)."""
    who = blow.attacker
    if blow.facts.get("charging"):
        return "charge"
    if "grants-advantage" in target.form.rules:
        true = facts.truths(bout, target, who, blow.facts)
        for held in target.form.rules["grants-advantage"]:
            if facts.holds(held, true):
                return held.source.entry.name
    if "advantage" in blow.order.ways:
        return "the Narrator's call"
    if facts.rule(bout, who, "has-advantage", target, blow.arm, blow.facts):
        return "training"
    if any(
        each is not who and facts.rule(bout, each, "enemies-grant-advantage") for each in space.engaged(bout, target)
    ):
        return "a friend's distraction"
    if blow.arm.ranged:
        return "close range" if blow.facts.get("within-3") or space.within(bout, who, target, facts.POINT_BLANK) else ""
    if facts.ganged_by(bout, target) > 1:
        return "ganging up"
    if _unarmed(target):
        return "unarmed opponent"
    return "higher ground" if space.is_above(bout, who, target) else ""


def _unarmed(who: Fighter) -> bool:
    if not who.stats:
        return who.form.bare_handed
    lost = who.wielding == UNARMED or who.troubles.get(who.wielding) in ("dropped", "taken", "broken")
    return lost and "armed-when-unarmed" not in who.form.rules


def extras(bout: Bout, blow: Blow, target: Fighter) -> Extras:
    """What the fight adds to an attack: to a player's roll, or to an adversary's Difficulty."""
    who, arm, found = blow.attacker, blow.arm, blow.penalty
    if arm.ranged:
        apart = space.distance(bout, who, target) if bout.field and arm.range and not blow.area else None
        if bout.field and arm.range and blow.bursts_at:
            apart = distance(bout.field.positions[who.id], blow.bursts_at)
        beyond = blow.order.beyond if apart is None else max(0, apart - (arm.range or 0))
        found += (("Aim", blow.aim_bonus), ("Range", -beyond))
        if not who.rolls and _blind(bout, blow, target):
            found += (("Blind", min(0, who.number("luck") - who.number(f"attack/{arm.id}"))),)
    else:
        found += (("Ganging up", max(0, facts.ganged_by(bout, target) - 2)),)
        if blow.facts["non-lethal"] and arm.brawl is None and not rule(bout, blow, "no-non-lethal-penalty"):
            found += (("Non-lethal", NON_LETHAL_PENALTY),)
    if bout.underwater and (who.joined or "breathes-water" not in who.form.rules):
        found += (("Underwater", -3 if arm.weapon and arm.weapon.size in ("medium", "large") else -2),)
    return found


def skill(bout: Bout, blow: Blow, target: Fighter) -> Skill | None:
    if blow.arm.ranged:
        return "luck" if _blind(bout, blow, target) or point_blank(bout, blow, target) else None
    return "brawl" if blow.facts["non-lethal"] else None


def _blind(bout: Bout, blow: Blow, target: Fighter) -> bool:
    who = blow.attacker
    if "blind" in blow.order.ways or facts.rule(bout, who, "cannot-see", target):
        return True
    if sight := facts.rule(bout, who, "short-sight"):
        seen = space.within(bout, who, target, sight.amount)
        if not (blow.facts.get("within-3") if seen is None else seen):
            return True
    if not bout.dark:
        return False
    eyes = facts.rule(bout, who, "sees-in-the-dark")
    return eyes is None or (eyes.amount > 0 and space.within(bout, who, target, eyes.amount) is False)


def point_blank(bout: Bout, blow: Blow, target: Fighter) -> bool:
    """The desperate shot at someone in melee with the shooter (p. 115)."""
    desperate = "from-melee" in blow.order.ways and blow.arm.ranged and not blow.penalty
    return desperate and target in space.engaged(bout, blow.attacker)


def cover(bout: Bout, blow: Blow, target: Fighter) -> int:
    if not blow.arm.ranged:
        return 0
    bonus = max(blow.order.cover, space.cover(bout, blow.attacker, target))
    return 0 if bonus and rule(bout, blow, "ignores-cover") else bonus


def rule(bout: Bout, blow: Blow, name: Rule) -> Exemption | None:
    """A rule of the attacker's, the weapon's or the round's."""
    if blow.round and (held := InForce([Source(blow.round)]).rule(name, blow.attacker.form.facts)):
        return held.effect
    return facts.rule(bout, blow.attacker, name, None, blow.arm, blow.facts)
