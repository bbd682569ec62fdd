"""An attack from the roll to the Wounds. Whichever side is a player's rolls (pp. 114-118, 121)."""

from vulcania.belongings import ammunition
from vulcania.catalogue.effects import Action
from vulcania.catalogue.in_force import Held
from vulcania.combat import (
    aftermath,
    circumstances,
    deeds,
    facts,
    gear,
    health,
    marks,
    powers,
    readiness,
    recipients,
    responses,
    rolling,
    space,
    zones,
)
from vulcania.combat.arms import UNARMED
from vulcania.combat.bars import DamageBar, attack_bar, bar_for
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Blow, Cast, Extras
from vulcania.combat.fighter import Fighter
from vulcania.dice.tests import Roll
from vulcania.dice.total import signed
from vulcania.names import plural


def strike(bout: Bout, blow: Blow, targets: list[Fighter]) -> None:
    who = blow.attacker
    who.wielding = blow.arm.id
    waiting = [each.id for each in who.form.conditions if each.lasts == "next-test"]
    if blow.arm.ranged and len(targets) == 1:
        targets = [_shield_of(bout, targets[0])]
    if not who.rolls:
        _by_adversary(bout, blow, targets)
    elif blow.area:
        _by_player(bout, blow, targets)
    else:
        for target in targets:
            _by_player(bout, blow, [target])
    for condition in waiting:
        marks.remove(who, condition)


def _shield_of(bout: Bout, target: Fighter) -> Fighter:
    """Whoever is held up to take the shots meant for them."""
    for each in space.engaged(bout, target):
        for held in each.form.rules.get("takes-shots-for-source", ()):
            if (mark := marks.find(each, held.source.entry.id)) and mark.source == target.id:
                bout.say(f"{each.name} is in the way.")
                return each
    return target


def _by_player(bout: Bout, blow: Blow, targets: list[Fighter]) -> None:
    who, arm, first = blow.attacker, blow.arm, targets[0]
    guard = "evade" if arm.ranged else "dodge"
    guards = [rolling.score(bout, each, guard, who) + circumstances.cover(bout, blow, each) for each in targets]
    extras = (*circumstances.extras(bout, blow, first), ("Narrator", blow.order.modifier))
    true = facts.truths(bout, who, first, blow.facts)
    test = rolling.planned(who, "attack", true, min(guards), extras, arm, circumstances.skill(bout, blow, first))
    bout.say(f"{who.name} attacks {', '.join(each.name for each in targets)}.")
    roll = rolling.roll(bout, who, test)
    blow.die = roll.die
    hit = [each for each, number in zip(targets, guards, strict=True) if roll.success and roll.total >= number]
    if roll.die == 12 and (overload := circumstances.rule(bout, blow, "overloads")):
        added, blow.bonus = _overload(bout, blow, targets), overload.amount
        hit += [each for each in added if roll.total >= rolling.score(bout, each, "evade", who)]
        targets = [*targets, *added]
    blow.bonus += int(roll.opportunity and arm.id == UNARMED) + int(
        roll.opportunity and circumstances.point_blank(bout, blow, first)
    )
    sequel = (
        aftermath.choose(bout, roll, who, (hit or targets)[0], blow) if roll.opportunity or roll.catastrophic else None
    )
    if sequel:
        sequel.cast.covered, blow.potent = targets, sequel.option.key == aftermath.FOR_THE_BOMB
        deeds.run_early(bout, sequel.cast, sequel.steps)
    if roll.catastrophic and circumstances.point_blank(bout, blow, first):
        health.wound(bout, who, 1, f"shooting in melee with {first.name}", first)
    _land_all(bout, blow, hit, sequel.cast.extra_damage if sequel and sequel.cast.holder is who else 0)
    if sequel:
        sequel.finish(bout)


def _overload(bout: Bout, blow: Blow, aimed_at: list[Fighter]) -> list[Fighter]:
    """A natural 12 doubles the area and empties the weapon (p. 151). Gives those whom that takes in."""
    who = blow.attacker
    bout.say(f"The {blow.arm.name} overloads, and is empty.")
    if weapon := readiness.owned(who, blow.arm):
        who.keep(ammunition.empty(who.character, weapon), same_gear=True)
    cast = Cast(blow.arm.name, who, area=blow.area, aim=blow.aim, covered=aimed_at)
    zones.widen(bout, cast, blow.area.size if blow.area else 0)
    return [each for each in cast.covered or () if each not in aimed_at and each is not who]


def _by_adversary(bout: Bout, blow: Blow, targets: list[Fighter]) -> None:
    who, arm = blow.attacker, blow.arm
    guard, caught, sequels = "evade" if arm.ranged else "dodge", [], []
    for target in targets:
        difficulty = rolling.score(bout, who, "attack", target, arm)
        difficulty += sum(value for _, value in circumstances.extras(bout, blow, target))
        if not who.standing and not blow.area:
            break
        bout.say(f"{who.name} attacks {target.name} with {blow.payload.name if blow.payload else arm.name}.")
        sequel = None
        if target.rolls and "defenseless" in target.form.rules:
            blow.die, hit = 1, True
        elif target.rolls:
            roll = _defence(bout, blow, target, guard, difficulty)
            blow.die, hit = roll.die, not roll.success
            sequel = aftermath.choose(bout, roll, target, who, blow) if roll.opportunity or roll.catastrophic else None
        else:
            guarded = rolling.score(bout, target, guard, who) + circumstances.cover(bout, blow, target)
            blow.die, hit = 0, difficulty >= guarded
        if sequel:
            sequel.cast.covered = targets if blow.area and sequel.cast.holder is who else None
            deeds.run_early(bout, sequel.cast, sequel.steps)
        if hit and blow.payload:
            caught.append(target)
        elif hit:
            land(bout, blow, target, sequel.cast.extra_damage if sequel and sequel.cast.holder is who else 0)
        if sequel and (blow.area or blow.payload):
            sequels.append(sequel)
        elif sequel:
            sequel.finish(bout)
    who.next_test = 0
    if blow.payload:
        _land_all(bout, blow, caught, 0)
    for sequel in sequels:
        sequel.finish(bout)


def stand_in(defender: Fighter, reaction: str) -> Held[Action] | None:
    """The power of that key, if its Test takes the place of a Dodge or Evade."""
    held = defender.form.powers.get(reaction) if reaction else None
    return held if held and held.effect.test and held.effect.test.against == "attack" else None


def _defence(bout: Bout, blow: Blow, who: Fighter, guard: str, difficulty: int) -> Roll:
    """A Dodge or Evade, or the Test of a power that stands in for it."""
    held = stand_in(who, blow.order.reaction)
    check = held.effect.test if held else None
    extras = (("Cover", circumstances.cover(bout, blow, who)), ("Narrator", blow.order.modifier))
    if held:
        powers.pay_for(bout, who, held, blow.attacker)
    test = rolling.planned(
        who, check.skill if check else guard, facts.truths(bout, who, blow.attacker), difficulty, extras
    )
    roll = rolling.roll(bout, who, test, hurts=True)
    if held:
        deeds.run(bout, Cast(held.name, who, blow.attacker), powers.steps_for(held.effect, roll))
    return roll


def _land_all(bout: Bout, blow: Blow, hit: list[Fighter], extra: int) -> None:
    who = blow.attacker
    if blow.payload is None:
        for each in hit:
            land(bout, blow, each, extra)
        return
    if blow.returned:
        bout.say(f"The {blow.payload.name} goes back to {who.name}.")
        blow.aim = space.square_of(bout, who)
        on_the_map = space.covered(bout, who, blow.area, blow.aim) if blow.area and blow.aim else None
        hit = on_the_map or recipients.caught_with(bout, blow, who)
    if hit or (who.stats and blow.payload.category == "bomb"):  # Evading a Bomb does not stop it from bursting
        cast = Cast(blow.payload.name, who, area=blow.area, aim=blow.aim)
        gear.deliver(bout, who, blow.payload, hit, cast, potent=blow.potent)


def land(bout: Bout, blow: Blow, target: Fighter, extra: int = 0) -> None:
    who, bar = blow.attacker, _bar_against(bout, blow, target) if blow.die else None
    terms = damage(bout, blow, target, bar and bout.chooser.settle(bar), extra)
    blow.struck.append(target)
    if who.last_stand and "fights-on-while-hitting" in who.form.rules:
        who.last_stand = 1 + bout.in_own_slot(who)
    if terms:
        why = _explained(terms) if bout.logging else ""
        amount = sum(value for _, value in terms)
        blow.dealt = health.wound(bout, target, amount, why, who, lethal=not blow.facts["non-lethal"])
    health.struck(bout, target, who, melee=not blow.arm.ranged)
    responses.fire(bout, who, "hit", target, blow)  # last, so that a needle does not wake whom it has put to sleep


def _explained(terms: Extras) -> str:
    return f"{terms[0][1]} {terms[0][0]}" + "".join(f", {signed(value)} {name}" for name, value in terms[1:] if value)


def forecast(bout: Bout, blow: Blow, target: Fighter) -> str:
    """What a hit will do by itself, for whoever is choosing what to add to it."""
    terms = () if blow.payload else damage(bout, blow, target, _bar_against(bout, blow, target))
    amount, left = max(0, sum(value for _, value in terms)), target.wounds_left
    if not terms or left is None:
        return ""
    return f"The hit deals {amount} ({_explained(terms)}). {target.name} has {plural(left, 'Wound')}."


def damage(bout: Bout, blow: Blow, target: Fighter, bar: DamageBar | None, extra: int = 0) -> Extras:
    """A hit's damage as named parts, or none for a weapon that only delivers something (pp. 117-118)."""
    who, arm = blow.attacker, blow.arm
    if bar:
        shift = circumstances.rule(bout, blow, "bar-shift")
        base = bar.at(13 - blow.die if bar.defended and who.rolls else blow.die + (shift.amount if shift else 0))
    else:
        base = 1 if arm.fixed_damage is None else arm.fixed_damage
    if not base:
        return ()
    terms = [(f"{arm.name}{', house bar' if bar and bar.house else ''}", base), ("for the roll", extra + blow.bonus)]
    if reason := circumstances.advantage(bout, blow, target):
        terms.append((f"Combat Advantage: {reason}", 1))
    if "damage" in who.form.modified:
        total = facts.modifiers(who, "damage", facts.truths(bout, who, target, blow.facts), arm.using)
        terms += [(term.name, term.value) for term in total.applied]
    dealt = sum(value for _, value in terms)
    if blow.area and "swarm" in target.form.rules:
        terms.append(("swarm", dealt))
    elif "defensive" in who.postures or "defensive" in target.postures:
        terms.append(("Defensive Stance", min(0, 1 - dealt)))
    piercing = pierces(bout, blow)
    armor = health.stopped(bout, target, piercing=piercing, bullet=blow.facts["firearm"], area=bool(blow.area))
    return (*terms, ("Damage Reduction", -armor))


def pierces(bout: Bout, blow: Blow) -> bool:
    return blow.arm.piercing or circumstances.rule(bout, blow, "piercing") is not None


def _bar_against(bout: Bout, blow: Blow, target: Fighter) -> DamageBar | None:
    """A shot at someone in melee with the shooter does not read its bar (p. 115)."""
    return None if circumstances.point_blank(bout, blow, target) else bar_of(blow)


def bar_of(blow: Blow) -> DamageBar | None:
    arm, form = blow.arm, blow.attacker.form
    if arm.fixed_damage is not None or blow.facts.get("non-lethal") or blow.payload:
        return None
    key = ("bar", arm.id, blow.round and blow.round.id)
    if key not in form.kept:
        if arm.attack and form.block:
            form.kept[key] = attack_bar(form.catalogue, form.block, arm.attack)
        else:
            assert arm.weapon
            form.kept[key] = bar_for(form.catalogue, blow.round.id if blow.round and blow.round.area else arm.weapon.id)
    bar: DamageBar = form.kept[key]
    return bar
