"""What bears on an attack besides the weapon: Combat Advantage, range, cover and sight (pp. 115-119)."""

from vulcania.battlefield.grid import distance
from vulcania.catalogue.effects import Exemption
from vulcania.catalogue.in_force import InForce, Source
from vulcania.catalogue.vocabulary import Rule
from vulcania.core.skills import Skill
from vulcania.engine.queries import facts, space
from vulcania.engine.state.arms import UNARMED, Arm
from vulcania.engine.state.effect_context import Blow, Extras
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

NON_LETHAL_PENALTY = -2


def advantage(scene: Scene, blow: Blow, target: Fighter) -> str:
    """One reason for Combat Advantage, if there is any (Table 4.3)."""
    who = blow.attacker
    if blow.facts.get("charging"):
        return "charge"
    if "grants-advantage" in target.stats.rules:
        true = facts.truths(scene, target, who, blow.facts)
        for held in target.stats.rules["grants-advantage"]:
            if facts.holds(held, true):
                return held.source.entry.name
    if "advantage" in blow.order.ways:
        return "the Narrator's call"
    if facts.rule(scene, who, "has-advantage", target, blow.arm, blow.facts):
        return "training"
    if any(
        each is not who and facts.rule(scene, each, "enemies-grant-advantage") for each in space.engaged(scene, target)
    ):
        return "a friend's distraction"
    if blow.arm.ranged:
        return (
            "close range" if blow.facts.get("within-3") or space.within(scene, who, target, facts.POINT_BLANK) else ""
        )
    if facts.ganged_by(scene, target) > 1:
        return "ganging up"
    if _unarmed(target):
        return "unarmed opponent"
    return "higher ground" if space.is_above(scene, who, target) else ""


def _unarmed(who: Fighter) -> bool:
    if not who.stat_block:
        return who.stats.bare_handed
    lost = who.wielding == UNARMED or who.troubles.get(who.wielding) in ("dropped", "taken", "broken")
    return lost and "armed-when-unarmed" not in who.stats.rules


def extras(scene: Scene, blow: Blow, target: Fighter) -> Extras:
    """What the fight adds to an attack: to a player's roll, or to an adversary's Difficulty."""
    who, arm, found = blow.attacker, blow.arm, blow.penalty
    if arm.ranged:
        apart = space.distance(scene, who, target) if scene.field and arm.range and not blow.area else None
        if scene.field and arm.range and blow.bursts_at:
            apart = distance(scene.field.positions[who.id], blow.bursts_at)
        beyond = blow.order.beyond if apart is None else max(0, apart - (arm.range or 0))
        found += (("Aim", blow.aim_bonus), ("Range", -beyond))
        if not who.rolls and _blind(scene, blow, target):
            found += (("Blind", min(0, who.number("luck") - who.number(f"attack/{arm.id}"))),)
    else:
        found += (("Ganging up", max(0, facts.ganged_by(scene, target) - 2)),)
        if blow.facts["non-lethal"] and arm.brawl is None and not rule(scene, blow, "no-non-lethal-penalty"):
            found += (("Non-lethal", NON_LETHAL_PENALTY),)
    if scene.underwater and (who.is_character or "breathes-water" not in who.stats.rules):
        found += (("Underwater", -3 if arm.weapon and arm.weapon.size in ("medium", "large") else -2),)
    return found


def skill(scene: Scene, blow: Blow, target: Fighter) -> Skill | None:
    if blow.arm.ranged:
        return "luck" if _blind(scene, blow, target) or point_blank(scene, blow, target) else None
    return "brawl" if blow.facts["non-lethal"] else None


def _blind(scene: Scene, blow: Blow, target: Fighter) -> bool:
    who = blow.attacker
    if "blind" in blow.order.ways or facts.rule(scene, who, "cannot-see", target):
        return True
    if sight := facts.rule(scene, who, "short-sight"):
        seen = space.within(scene, who, target, sight.amount)
        if not (blow.facts.get("within-3") if seen is None else seen):
            return True
    if not scene.dark:
        return False
    eyes = facts.rule(scene, who, "sees-in-the-dark")
    return eyes is None or (eyes.amount > 0 and space.within(scene, who, target, eyes.amount) is False)


def point_blank(scene: Scene, blow: Blow, target: Fighter) -> bool:
    """Tell whether it is the desperate shot at someone in melee with the shooter (p. 115)."""
    desperate = "from-melee" in blow.order.ways and blow.arm.ranged and not blow.penalty
    return desperate and target in space.engaged(scene, blow.attacker)


def cover(scene: Scene, blow: Blow, target: Fighter) -> int:
    if not blow.arm.ranged:
        return 0
    bonus = max(blow.order.cover, space.cover(scene, blow.attacker, target))
    return 0 if bonus and rule(scene, blow, "ignores-cover") else bonus


def rule(scene: Scene, blow: Blow, name: Rule) -> Exemption | None:
    """A rule of the attacker's, the weapon's or the round's."""
    if blow.round and (held := InForce([Source(blow.round)]).rule(name, blow.attacker.stats.facts)):
        return held.effect
    return facts.rule(scene, blow.attacker, name, None, blow.arm, blow.facts)


def reach_of(scene: Scene, who: Fighter, arm: Arm) -> int:
    """Give the reach of a blow in cubitus. On a map, a swarm reaches only those inside it."""
    return 0 if scene.field and who.stats.spread > 1 else max(arm.range or 1, 1 + facts.bonus(scene, who, "reach"))
