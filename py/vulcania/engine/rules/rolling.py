"""A player's roll with what Gears of Fate do to it (p. 64), and the numbers that adversaries have in place of one."""

from typing import cast

from vulcania.catalogue.effects import Check
from vulcania.catalogue.vocabulary import Selector, Topic
from vulcania.character.character import ActiveCondition
from vulcania.character.state import may_reroll, may_upgrade, used_up_by
from vulcania.core.replacing import replace
from vulcania.core.skills import Skill
from vulcania.dice.tests import AVERAGE_DIE, LADDER, Roll, Test
from vulcania.dice.total import Total, signed
from vulcania.engine.queries import circumstances, facts
from vulcania.engine.rules import conditions
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.combat_stats import Truths
from vulcania.engine.state.effect_context import Blow, Extras
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.roll_setup import AS_IT_IS, RollSetup
from vulcania.engine.state.scene import OpenOutcome, Scene
from vulcania.engine.state.script import GearOffer

RUNNING = {"dodge": -2, "evade": 2}


def planned(
    who: Fighter,
    subject: str,
    true: Truths,
    difficulty: int | None,
    extras: Extras = (),
    arm: Arm | None = None,
    skill: Skill | None = None,
    about: Topic | None = None,
) -> Test:
    """The Test as it would be rolled now. The toggles that list what it is `about` are on."""
    if who.player.next_test:
        extras += (("Carried over", who.player.next_test),)
    extras += _circumstances(who, subject)
    stats, flipped = who.stats, who.flipped
    key = (subject, true, difficulty, extras, arm and arm.id, skill, flipped, about)
    test: Test | None = stats.kept.get(key)
    if test is None:
        test = stats.test(subject, true, arm, skill)
        total = Total(
            terms=tuple(term for term in test.bonus.flip(flipped).about(about).terms if term.on or term.toggle)
        )
        for name, value in extras:
            total = total.plus(name, value)
        test = stats.kept[key] = replace(test, id=subject, bonus=total, difficulty=difficulty)
    if who.adjustments and (given := sum(map(who.adjustment, {subject, test.skill}))):
        return test.plus("For this fight", given)
    return test


def attack_test(scene: Scene, blow: Blow, target: Fighter, difficulty: int | None) -> Test:
    """The Test of a player's attack, as it would be rolled now."""
    extras = (*circumstances.extras(scene, blow, target), ("Narrator", blow.order.modifier))
    true = facts.truths(scene, blow.attacker, target, blow.facts)
    return planned(
        blow.attacker, "attack", true, difficulty, extras, blow.arm, circumstances.skill(scene, blow, target)
    )


def _circumstances(who: Fighter, subject: str) -> Extras:
    found: Extras = (("Running", RUNNING[subject]),) if "running" in who.postures and subject in RUNNING else ()
    for active in who.conditions:
        if active.level > 1:
            name, penalty = conditions.penalty_of(who, active)
            found += ((f"{name}, worsened", penalty * (active.level - 1)),)
    return found


def score(scene: Scene, who: Fighter, subject: str, other: Fighter | None = None, arm: Arm | None = None) -> int:
    """The Difficulty that they set: a Skill, "dodge", "evade" or with `arm` an "attack"."""
    if who.on_paper or (subject in ("dodge", "evade") and "defenseless" in who.stats.rules):
        return 0
    if subject == "senses" and "senses-fail" in who.stats.rules:
        return 0
    true = facts.truths(scene, who, other, arm.facts if arm else None)
    if who.rolls:
        return AVERAGE_DIE + planned(who, subject, true, None, arm=arm).bonus.value
    value = who.number(f"attack/{arm.id}" if arm else subject)
    if who.stats.modified:
        value += facts.modifiers(who, cast("Selector", subject), true, test=True).value
    if who.conditions or who.postures:
        value += sum(extra for _, extra in _circumstances(who, subject))
    return value + (who.next_test if arm else 0)


def skill_roll(
    scene: Scene,
    who: Fighter,
    subject: str,
    difficulty: int | None,
    modifier: int = 0,
    *,
    hurts: bool = False,
    other: Fighter | None = None,
    grapples: bool = False,
    about: Topic | None = None,
) -> Roll:
    """Roll a Test that has no Opportunity or Catastrophic Failure of its own."""
    result = roll(scene, who, skill_test(scene, who, subject, difficulty, modifier, about), hurts=hurts)
    leave_open(scene, OpenOutcome(who, result, other, grapples))
    return result


def passes(
    scene: Scene,
    who: Fighter,
    subject: str,
    difficulty: int,
    modifier: int = 0,
    *,
    hurts: bool = False,
    other: Fighter | None = None,
    about: Topic | None = None,
) -> bool:
    """Whether they meet a Difficulty: a player's by a roll, and an adversary by its number."""
    if not who.rolls:
        return score(scene, who, subject) >= difficulty
    return bool(skill_roll(scene, who, subject, difficulty, modifier, hurts=hurts, other=other, about=about).success)


def skill_test(
    scene: Scene, who: Fighter, subject: str, difficulty: int | None, modifier: int, about: Topic | None = None
) -> Test:
    return planned(who, subject, facts.truths(scene, who), difficulty, (("Narrator", modifier),), about=about)


def leave_open(
    scene: Scene, pending: OpenOutcome, *, own_opportunity: bool = False, own_catastrophe: bool = False
) -> None:
    """Have a roll's Opportunity or Catastrophic Failure chosen once the command is done.

    A Test's own use for an Opportunity needs a Success.
    """
    result = pending.roll
    spent = own_opportunity and result.success is not False
    if (result.opportunity and not spent) or (result.catastrophic and not own_catastrophe):
        scene.open_outcomes.append(pending)


def contest(
    scene: Scene, who: Fighter, skill: str, other: Fighter, against: str, modifier: int = 0, *, hurts: bool = False
) -> bool:
    """Whether `who` prevails. Whichever of the two is a player's rolls. With `hurts`, losing damages `who`."""
    if who.rolls:
        difficulty, grapples = score(scene, other, against, who), skill == "brawl"
        result = skill_roll(scene, who, skill, difficulty, modifier, hurts=hurts, other=other, grapples=grapples)
        return bool(result.success)
    if other.rolls:
        return not skill_roll(scene, other, against, score(scene, who, skill, other), modifier, other=who).success
    return score(scene, who, skill, other) >= score(scene, other, against, who)


class Unjudged(Exception):
    """What follows a roll depends on how it went, and nobody has said yet."""


def succeeded(result: Roll) -> bool:
    """Tell how a roll went. While its Difficulty is unknown the command ends here, to be amended once it is named."""
    if result.success is None:
        raise Unjudged
    return result.success


def set_up(who: Fighter, test: Test, setup: RollSetup) -> Test:
    """Give the Test as the table has set it up."""
    if setup is AS_IT_IS:
        return test
    sheet = who.stats.sheet
    return setup.applied_to(test, trained=sheet is not None and sheet.build.has("proficiencies", setup.proficiency))


def roll(
    scene: Scene, who: Fighter, test: Test, *, hurts: bool = False, gears: bool = True, setup: RollSetup | None = None
) -> Roll:
    """Throw the die, then let either side spend Gears on it. `hurts` says that a Failure causes damage.

    Without a `setup` of its own, a command's first Test takes the command's.
    """
    test, scene.setup = set_up(who, test, setup or scene.setup), AS_IT_IS
    scene.chooser.about_to_roll(who, test)
    result = scene.chooser.throw(scene, who, test)
    scene.say("", "roll", who, roll=result)
    spend_carried(who.player, result.test)
    while gears and (fate := scene.chooser.amend(who, result, lambda now=result: _offers(scene, who, now, hurts))):  # type: ignore[misc]
        result = _amended(scene, who.player, result, fate)
    return result


def spend_carried(who: Fighter, test: Test) -> None:
    """Use up what was waiting for the next Test. What waits for a hit stays until the blow has landed."""
    who.next_test = 0
    if who.conditions:
        awaiting_a_hit = {held.source.entry.id for held in who.stats.responses.get("hit", ())}
        for condition in who.stats.conditions:
            if used_up_by(test, condition) and condition.id not in awaiting_a_hit:
                conditions.remove(who, condition.id)


def _offers(scene: Scene, who: Fighter, result: Roll, hurts: bool) -> list[GearOffer]:
    """List what either side could do to a roll with a Gear of Fate."""
    player = who.player
    offers: list[GearOffer] = []
    if not player.is_character:
        return []
    uncounted = scene.alone and scene.state.settings.starting_gears is None  # the table is asked when one is spent
    if (player.gears or uncounted) and result.fate is None:
        if not (result.opportunity and result.success is not False) and may_reroll(
            result, wounds_left=who.wounds_left or 0, causes_damage=hurts
        ):
            offers.append(GearOffer(key="reroll", label="Reroll"))
        if may_upgrade(result):
            offers.append(GearOffer(key="upgrade", label="Opportunity"))
        counted = {term.id for term in result.test.bonus.applied}
        sure = result.success and result.test.ruled is None
        for key, held in () if sure or result.catastrophic else player.stats.powers.items():
            if (boost := _boost(player, key)) and held.key not in counted:
                offers.append(GearOffer(key=key, label=f"{held.name} {signed(boost)}"))
    if scene.narrator_gears and result.fate is None:
        if result.opportunity:
            offers.append(GearOffer(key="negate", label="Negate", narrators=True))
        elif result.success is False and not result.catastrophic:
            offers.append(GearOffer(key="worsen", label="Catastrophe", narrators=True))
    return offers


def _boost(player: Fighter, key: str) -> int:
    return sum(step.amount for step in player.stats.powers[key].effect.steps if step.do == "last-test")


def _amended(scene: Scene, player: Fighter, result: Roll, fate: str) -> Roll:
    if fate in ("negate", "worsen"):
        pass_gear(scene, player, 1)
        scene.say(f"The Narrator hands {player.name} a Gear of Fate: {_FATES[fate]}.", "gear", player)
        return replace(result, fate="negated" if fate == "negate" else "worsened")
    pass_gear(scene, player, -1)
    if fate == "upgrade":
        scene.say(f"{player.name} spends a Gear of Fate for an Opportunity.", "gear", player)
        return replace(result, fate="upgraded")
    if fate == "reroll":
        result = replace(result, die=scene.chooser.throw(scene, player, result.test, again=True).die)
    else:
        held = player.stats.powers[fate]
        bonus = result.test.bonus.plus(held.name, _boost(player, fate), id=held.key)
        result = replace(result, test=replace(result.test, bonus=bonus))
    scene.say("For a Gear of Fate.", "roll", player, roll=result)
    return result


_FATES = {"negate": "no Opportunity", "worsen": "the Failure is Catastrophic"}


def pass_gear(scene: Scene, player: Fighter, to_player: int) -> None:
    """Pass a Gear of Fate from one side to the other. One that a side lacks is made by the Narrator's override."""
    held = scene.narrator_gears
    player.gears_spent -= max(to_player, -player.gears)
    if scene.narrator_gears != max(0, held - to_player):
        scene.set_narrator_gears(max(0, held - to_player))


def difficulty_of(scene: Scene, active: ActiveCondition | None, check: Check) -> int:
    """For a condition's Test: the one it gives, or the one it was inflicted with, or its source's own."""
    if check.difficulty is not None:
        return check.difficulty
    if active and active.difficulty is not None:
        return active.difficulty
    source = scene.fighters.get(active.source) if active else None
    if source is None:
        return LADDER["Routine"]
    return score(scene, source, "brawl") if source.rolls else source.number("difficulty")
