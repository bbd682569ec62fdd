"""A player's roll with what Gears of Fate do to it (p. 64), and the numbers that adversaries have in place of one."""

from dataclasses import replace
from typing import cast

from vulcania.catalogue.vocabulary import Selector
from vulcania.character.state import may_reroll, may_upgrade, used_up_by
from vulcania.combat import facts, marks
from vulcania.combat.arms import Arm
from vulcania.combat.bout import Bout, Twist
from vulcania.combat.cast import Extras
from vulcania.combat.fight import Option
from vulcania.combat.fighter import Fighter
from vulcania.combat.form import Truths
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import Total, signed
from vulcania.skills import Skill

AVERAGE_DIE = 7
"""Between two players' combatants only one rolls: the other's Difficulty is their bonus plus this."""
RUNNING = {"dodge": -2, "evade": 2}


def planned(
    who: Fighter,
    subject: str,
    true: Truths,
    difficulty: int | None,
    extras: Extras = (),
    arm: Arm | None = None,
    skill: Skill | None = None,
) -> Test:
    """The Test as it would be rolled now."""
    if who.player.next_test:
        extras += (("Carried over", who.player.next_test),)
    extras += _circumstances(who, subject)
    form, flipped = who.form, who.flipped
    key = (subject, true, difficulty, extras, arm and arm.id, skill, flipped)
    test: Test | None = form.kept.get(key)
    if test is None:
        test = form.test(subject, true, arm, skill)
        total = Total(terms=test.bonus.flip(flipped).applied)
        for name, value in extras:
            total = total.plus(name, value)
        test = form.kept[key] = replace(test, bonus=total, difficulty=difficulty)
    if who.numbers and (given := sum(map(who.adjustment, {subject, test.skill}))):
        return test.plus("For this fight", given)
    return test


def _circumstances(who: Fighter, subject: str) -> Extras:
    found: Extras = (("Running", RUNNING[subject]),) if "running" in who.postures and subject in RUNNING else ()
    for mark in who.marks:
        if mark.level > 1:
            name, penalty = marks.penalty_of(who, mark)
            found += ((f"{name}, worsened", penalty * (mark.level - 1)),)
    return found


def score(bout: Bout, who: Fighter, subject: str, other: Fighter | None = None, arm: Arm | None = None) -> int:
    """The Difficulty that they set: a Skill, "dodge", "evade" or with `arm` an "attack"."""
    if subject in ("dodge", "evade") and "defenseless" in who.form.rules:
        return 0
    if subject == "senses" and "senses-fail" in who.form.rules:
        return 0
    true = facts.truths(bout, who, other, arm.facts if arm else None)
    if who.rolls:
        return AVERAGE_DIE + planned(who, subject, true, None, arm=arm).bonus.value
    value = who.number(f"attack/{arm.id}" if arm else subject)
    if who.form.modified:
        value += facts.modifiers(who, cast("Selector", subject), true, test=True).value
    if who.marks or who.postures:
        value += sum(extra for _, extra in _circumstances(who, subject))
    return value + (who.next_test if arm else 0)


def skill_roll(
    bout: Bout,
    who: Fighter,
    subject: str,
    difficulty: int | None,
    modifier: int = 0,
    *,
    hurts: bool = False,
    other: Fighter | None = None,
    grapples: bool = False,
) -> Roll:
    """A Test with no Opportunity or Catastrophic Failure of its own."""
    result = roll(bout, who, skill_test(bout, who, subject, difficulty, modifier), hurts=hurts)
    leave_open(bout, Twist(who, result, other, grapples))
    return result


def passes(
    bout: Bout,
    who: Fighter,
    subject: str,
    difficulty: int,
    modifier: int = 0,
    *,
    hurts: bool = False,
    other: Fighter | None = None,
) -> bool:
    """Whether they meet a Difficulty: a player's by a roll, and an adversary by its number."""
    if not who.rolls:
        return score(bout, who, subject) >= difficulty
    return bool(skill_roll(bout, who, subject, difficulty, modifier, hurts=hurts, other=other).success)


def skill_test(bout: Bout, who: Fighter, subject: str, difficulty: int | None, modifier: int) -> Test:
    return planned(who, subject, facts.truths(bout, who), difficulty, (("Narrator", modifier),))


def leave_open(bout: Bout, twist: Twist, *, own_opportunity: bool = False, own_catastrophe: bool = False) -> None:
    """Have it offered once the order is done. A Test's own use for an Opportunity needs a Success."""
    result = twist.roll
    spent = own_opportunity and result.success is not False
    if (result.opportunity and not spent) or (result.catastrophic and not own_catastrophe):
        bout.twists.append(twist)


def contest(
    bout: Bout, who: Fighter, skill: str, other: Fighter, against: str, modifier: int = 0, *, hurts: bool = False
) -> bool:
    """Whether `who` prevails. Whichever of the two is a player's rolls. With `hurts`, losing damages `who`."""
    if who.rolls:
        difficulty, grapples = score(bout, other, against, who), skill == "brawl"
        result = skill_roll(bout, who, skill, difficulty, modifier, hurts=hurts, other=other, grapples=grapples)
        return bool(result.success)
    if other.rolls:
        return not skill_roll(bout, other, against, score(bout, who, skill, other), modifier, other=who).success
    return score(bout, who, skill, other) >= score(bout, other, against, who)


def roll(bout: Bout, who: Fighter, test: Test, *, hurts: bool = False, gears: bool = True) -> Roll:
    """Throw the die, then let either side spend Gears on it. `hurts` says that a Failure causes damage."""
    purpose = f"{test.who}: {test.name}"
    bout.chooser.about_to_roll(who, test)
    result = Roll(test=test, die=bout.dice.roll(purpose))
    bout.say("", roll=result)
    spend_carried(who.player, test)
    while gears and (fate := bout.chooser.amend(who, result, lambda now=result: _offers(bout, who, now, hurts))):  # type: ignore[misc]
        result = _amended(bout, who.player, result, fate, purpose)
    return result


def spend_carried(who: Fighter, test: Test) -> None:
    """What was waiting for the next Test is used up. What waits for a hit stays until the blow has landed."""
    who.next_test = 0
    if who.marks:
        awaiting_a_hit = {held.source.entry.id for held in who.form.responses.get("hit", ())}
        for condition in who.form.conditions:
            if used_up_by(test, condition) and condition.id not in awaiting_a_hit:
                marks.remove(who, condition.id)


def _offers(bout: Bout, who: Fighter, result: Roll, hurts: bool) -> list[Option]:
    """The Narrator's are marked as rare, which keeps the two sides apart on screen."""
    offers, player = [], who.player
    if player.gears and result.fate is None:
        if not (result.opportunity and result.success is not False) and may_reroll(
            result, wounds_left=who.wounds_left or 0, causes_damage=hurts
        ):
            offers.append(Option(key="reroll", label="Reroll"))
        if may_upgrade(result):
            offers.append(Option(key="upgrade", label="Opportunity"))
        counted = {term.name for term in result.test.bonus.terms}
        for key, held in player.form.powers.items() if result.success is not True and not result.catastrophic else ():
            if (boost := _boost(player, key)) and held.name not in counted:
                offers.append(Option(key=key, label=f"{held.name} {signed(boost)}"))
    if bout.narrator_gears and result.fate is None:
        if result.opportunity:
            offers.append(Option(key="negate", label="Negate", rare=True))
        elif result.success is False and not result.catastrophic:
            offers.append(Option(key="worsen", label="Catastrophe", rare=True))
    return offers


def _boost(player: Fighter, key: str) -> int:
    return sum(step.amount for step in player.form.powers[key].effect.steps if step.do == "last-test")


def _amended(bout: Bout, player: Fighter, result: Roll, fate: str, purpose: str) -> Roll:
    if fate in ("negate", "worsen"):
        pass_gear(bout, player, 1)
        bout.say(f"The Narrator hands {player.name} a Gear of Fate: {_FATES[fate]}.")
        return replace(result, fate="negated" if fate == "negate" else "worsened")
    pass_gear(bout, player, -1)
    if fate == "upgrade":
        bout.say(f"{player.name} spends a Gear of Fate for an Opportunity.")
        return replace(result, fate="upgraded")
    if fate == "reroll":
        result = replace(result, die=bout.dice.roll(f"{purpose}, again"))
    else:
        result = replace(result, test=result.test.plus(player.form.powers[fate].name, _boost(player, fate)))
    bout.say("For a Gear of Fate.", roll=result)
    return result


_FATES = {"negate": "no Opportunity", "worsen": "the Failure is Catastrophic"}


def pass_gear(bout: Bout, player: Fighter, to_player: int) -> None:
    """A Gear that one side spends goes to the other. One that a side lacks is made by the Narrator's override."""
    player.gears_gained += max(to_player, -player.gears)
    player.gears = max(0, player.gears + to_player)
    bout.narrator_gears = max(0, bout.narrator_gears - to_player)
