"""Surprise and Initiative (pp. 109-111)."""

from vulcania.character.character import ActiveCondition
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Skill
from vulcania.dice.tests import LADDER, Roll, Test
from vulcania.engine.queries import facts
from vulcania.engine.rules import conditions, opportunities, rolling, turns
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fight import Side
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Turn
from vulcania.engine.state.script import Option


def _require_opening(scene: Scene) -> None:
    if scene.phase != "opening":
        raise Refusal("Initiative has been rolled already." if scene.round else "Finish the surprise Actions first.")
    if not (scene.standing("party") and scene.standing("foes")):
        raise Refusal("A fight needs someone standing on each side.")


def _scout(scene: Scene, order: Order, skill: str, against: str) -> bool:
    """One character rolls for the party, against the best of the other side."""
    _require_opening(scene)
    who = scene[order.who]
    if not who.is_character:
        raise Refusal("One of the characters rolls for the party.", 109)
    difficulty = max((rolling.score(scene, e, against) for e in scene.standing("foes") if not e.is_vehicle), default=0)
    return bool(rolling.skill_roll(scene, who, skill, difficulty, order.modifier).success)


def ambush(scene: Scene, order: Order) -> None:
    if _scout(scene, order, "stealth", "senses"):
        _take_by_surprise(scene, "party")
    else:
        scene.say("The ambush is noticed.", "turn")


def assault(scene: Scene, order: Order) -> None:
    if _scout(scene, order, "senses", "stealth"):
        scene.say("The party sees it coming.", "turn")
    else:
        _take_by_surprise(scene, "foes")


def surprise(scene: Scene, order: Order) -> None:
    _require_opening(scene)
    _take_by_surprise(scene, order.side)


def _take_by_surprise(scene: Scene, side: Side) -> None:
    scene.phase = "surprise"
    scene.say(
        f"Surprise: each of the {'party' if side == 'party' else 'adversaries'} takes one Action before Initiative.",
        "turn",
    )
    attackers = [each for each in scene.standing(side) if not each.master]
    for each in scene.enemies(attackers[0]) if attackers else ():
        if conditions.inflict(scene, each, ActiveCondition(condition="surprised", until="removed")):
            each.set_posture("caught-unaware", True)
    scene.turns += [Turn(each.id, actions=1, extra=True, reason="Surprise") for each in reversed(attackers)]


def stumble(scene: Scene, order: Order) -> None:
    _require_opening(scene)
    who = scene[order.who] if order.who else None
    if (
        who
        and who.rolls
        and rolling.skill_roll(scene, who, "senses", order.amount or LADDER["Routine"], order.modifier).success
    ):
        scene.unready = False
        scene.say("The party hears them coming, and fights normally.", "turn")
    else:
        scene.unready = True
        scene.say("Face to face: Initiative is rolled with Reflexes, and the first round has no Maneuvers.", "turn")


def initiative(scene: Scene, order: Order) -> None:
    """Roll Initiative, set the order and begin the first round (p. 111).

    A character wins a tie with an adversary. Between characters, the better Initiative may go first or give way.
    """
    _require_opening(scene)
    ranks: dict[str, tuple[int, int, int]] = {}
    lucky = []
    rollers = (e for e in scene.fighters.values() if e.is_character and e.standing and e.id not in order.targets)
    tests = {who: _test(scene, who) for who in rollers}
    rolls = {who: _roll(scene, who) for who in scene.chooser.in_rolling_order(tests)}
    for who in [each for each in scene.fighters.values() if not each.master]:
        if who.is_vehicle:
            ranks[who.id] = (-99, 0, 0)
        elif who.stat_block:
            ranks[who.id] = (_printed_initiative(scene, who), 0, 0)
        elif not who.standing:
            ranks[who.id] = (-99, 1, 0)
        elif who.id in order.targets:
            if not facts.rule(scene, who, "may-skip-initiative"):
                scene.forbid(f"{who.name} has no Art that skips Initiative.", 111)
            ranks[who.id], who.shift = (-99, 1, 0), len(scene.fighters)
            who.set_posture("watching", True)
            scene.say(f"{who.name} watches: no Action in this round, then first from the next.", "turn", who)
        else:
            roll = rolls[who]
            ranks[who.id] = (roll.total, 1, roll.test.bonus.value)
            who.initiative = roll.total
            lucky += [who] * roll.opportunity
    outcomes = [_seize(scene, who) for who in lucky]
    scene.order = tuple(sorted(ranks, key=ranks.__getitem__, reverse=True))
    for who in [*scene.fighters.values()]:
        who.set_posture("caught-unaware", False)
        scene.effects.arrive(scene, who)
    scene.effects.come_near(scene)
    scene.phase, scene.round = "rounds", 1
    scene.say("Round 1.", "turn")
    turns.keep_going(scene)
    for outcome in filter(None, outcomes):
        outcome.finish(scene)


def _test(scene: Scene, who: Fighter) -> Test:
    skill: Skill | None = "reflexes" if scene.unready else None
    return rolling.planned(who, "initiative", facts.truths(scene, who), None, skill=skill)


def _roll(scene: Scene, who: Fighter) -> Roll:
    roll = rolling.roll(scene, who, _test(scene, who))
    if roll.catastrophic:
        who.set_posture("faltering", not scene.paper)
        scene.say(f"{who.name} has only a Maneuver in the first round.", "turn", who)
    return roll


def on_paper(scene: Scene, who: Fighter) -> None:
    """Roll one character's Initiative for an order that the Narrator keeps."""
    if _roll(scene, who).opportunity and (outcome := _seize(scene, who)):
        outcome.finish(scene)


def _printed_initiative(scene: Scene, who: Fighter) -> int:
    """A villain's drone or beast that has none of its own acts on its master's."""
    if who.printed("initiative") is None:
        for master in scene.allies(who):
            if master.stat_block and who.block in master.stat_block.companions:
                return master.number("initiative")
    return who.number("reflexes" if scene.unready and who.printed("reflexes") else "initiative")


def _seize(scene: Scene, who: Fighter) -> opportunities.OutcomeOption | None:
    """An Opportunity on Initiative is a second Maneuver, unless an Art offers something else."""
    quick = opportunities.OutcomeOption(
        Option(key="maneuver", label="An extra Maneuver in the first round"), EffectContext("", who)
    )
    others = [
        each for each in opportunities.opportunities(scene, who, None, None, "initiative") if not each.option.rare
    ]
    chosen = opportunities.decide(scene, who, [quick, *others]) if others else quick
    if chosen is not quick:
        return chosen
    who.set_posture("quick", not scene.paper)
    if not others:
        scene.say(f"{who.name} has an extra Maneuver in the first round.", "turn", who)
    return None
