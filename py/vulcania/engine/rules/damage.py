"""How much damage a hit deals, part by part (pp. 117-118)."""

from vulcania.catalogue.bars import DamageBar, attack_bar, bar_for
from vulcania.core.names import plural
from vulcania.dice.total import Term, Total, signed
from vulcania.engine.queries import circumstances, facts
from vulcania.engine.rules import (
    health,
)
from vulcania.engine.state.effect_context import Blow, Extras
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Dealt


def explained(terms: Extras) -> str:
    return f"{terms[0][1]} {terms[0][0]}" + "".join(f", {signed(value)} {name}" for name, value in terms[1:] if value)


def forecast(scene: Scene, blow: Blow, target: Fighter) -> str:
    """What a hit will do by itself, for whoever is choosing what to add to it."""
    terms = () if blow.payload else parts(scene, blow, target, bar_against(scene, blow, target))
    amount, left = max(0, sum(value for _, value in terms)), target.wounds_left
    if not terms or left is None:
        return ""
    return f"The hit deals {amount} ({explained(terms)}). {target.name} has {plural(left, 'Wound')}."


def parts(scene: Scene, blow: Blow, target: Fighter, bar: DamageBar | None, extra: int = 0) -> Extras:
    """A hit's damage as named parts, or none for a weapon that only delivers something (pp. 117-118)."""
    who, arm = blow.attacker, blow.arm
    fixed = 1 if arm.fixed_damage is None else arm.fixed_damage
    base = bar.at(_cell(scene, blow, bar)) if bar else fixed
    if not base:
        return ()
    terms = [(f"{arm.name}{', house bar' if bar and bar.house else ''}", base), ("for the roll", extra + blow.bonus)]
    if reason := circumstances.advantage(scene, blow, target):
        terms.append((f"Combat Advantage: {reason}", 1))
    if "damage" in who.stats.modified:
        terms += [(term.name, term.value) for term in _modifiers(scene, blow, target).applied]
    dealt = sum(value for _, value in terms)
    if blow.area and "swarm" in target.stats.rules:
        terms.append(("swarm", dealt))
    elif is_guarded(who, target):
        terms.append(("Defensive Stance", min(0, 1 - dealt)))
    return (*terms, ("Damage Reduction", -stopped(scene, blow, target)))


def stopped(scene: Scene, blow: Blow, target: Fighter) -> int:
    """Work out how much of a hit their Damage Reduction takes."""
    piercing = pierces(scene, blow)
    return health.stopped(scene, target, piercing=piercing, bullet=blow.facts["firearm"], area=bool(blow.area))


def is_guarded(attacker: Fighter, target: Fighter) -> bool:
    """Whether a Defensive Stance, on either side, holds an attack to 1 damage (p. 112)."""
    return "defensive" in attacker.postures or "defensive" in target.postures


def _cell(scene: Scene, blow: Blow, bar: DamageBar) -> int:
    """Where the bar is read. An animal's runs the other way, being printed for the defender's die."""
    shift = circumstances.rule(scene, blow, "bar-shift")
    return 13 - blow.die if bar.defended and blow.attacker.rolls else min(12, blow.die + (shift.amount if shift else 0))


def _modifiers(scene: Scene, blow: Blow, target: Fighter) -> Total:
    who = blow.attacker
    total = facts.modifiers(who, "damage", facts.truths(scene, who, target, blow.facts), blow.arm.using)
    return total.flip(flipped) if (flipped := blow.order.setup.flipped) else total


def on_paper(scene: Scene, blow: Blow, foe: Fighter, extra: int = 0) -> Dealt | None:
    """Work out a hit on a foe on paper, with the toggles that could change it. None if it only delivers something."""
    bar = bar_of(blow)
    bar = bar and scene.chooser.settle(bar)
    counted = () if blow.payload else parts(scene, blow, foe, bar, extra)
    if not counted:
        return None
    toggles = _modifiers(scene, blow, foe).toggles
    switched_on = [(term.name, term.value) for term in toggles if term.on]
    fixed = (Term(name=name, value=value) for name, value in counted if value and (name, value) not in switched_on)
    return Dealt(
        damage=Total(terms=(*fixed, *toggles)),
        bar=bar.damage if bar else (),
        bar_id=bar.id if bar else "",
        house_bar=bool(bar and bar.house),
        cell=_cell(scene, blow, bar) if bar else 0,
        piercing=pierces(scene, blow),
        lethal=not blow.facts["non-lethal"],
        advantage=bool(circumstances.advantage(scene, blow, foe)),
    )


def pierces(scene: Scene, blow: Blow) -> bool:
    return blow.arm.piercing or circumstances.rule(scene, blow, "piercing") is not None


def bar_against(scene: Scene, blow: Blow, target: Fighter) -> DamageBar | None:
    """Give the bar that a hit reads. A shot at someone in melee with the shooter reads none (p. 115)."""
    return None if circumstances.point_blank(scene, blow, target) else bar_of(blow)


def bar_of(blow: Blow) -> DamageBar | None:
    arm, stats = blow.arm, blow.attacker.stats
    if arm.fixed_damage is not None or blow.facts.get("non-lethal") or blow.payload:
        return None
    key = ("bar", arm.id, blow.round and blow.round.id)
    if key not in stats.kept:
        if arm.attack and stats.block:
            stats.kept[key] = attack_bar(stats.catalogue, stats.block, arm.attack)
        else:
            assert arm.weapon
            stats.kept[key] = bar_for(
                stats.catalogue, blow.round.id if blow.round and blow.round.area else arm.weapon.id
            )
    bar: DamageBar = stats.kept[key]
    return bar
