"""Surprise and Initiative (pp. 109-111)."""

from vulcania.combat import aftermath, facts, marks, responses, rolling, turns
from vulcania.combat.bout import Bout, Go
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark, Option, Side
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order
from vulcania.dice.tests import LADDER
from vulcania.refusal import Refusal

ROLLED = "round/initiative/"
"""With the total, among what a character has used in the first round."""


def _require_opening(bout: Bout) -> None:
    if bout.phase != "opening":
        raise Refusal("Initiative has been rolled already." if bout.round else "Finish the surprise Actions first.")
    if not (bout.standing("party") and bout.standing("foes")):
        raise Refusal("A fight needs someone standing on each side.")


def _scout(bout: Bout, order: Order, skill: str, against: str) -> bool:
    """One character rolls for the party, against the best of the other side."""
    _require_opening(bout)
    who = bout[order.who]
    if not who.joined:
        raise Refusal("One of the characters rolls for the party.", 109)
    difficulty = max((rolling.score(bout, e, against) for e in bout.standing("foes") if not e.is_vehicle), default=0)
    return bool(rolling.skill_roll(bout, who, skill, difficulty, order.modifier).success)


def ambush(bout: Bout, order: Order) -> None:
    if _scout(bout, order, "stealth", "senses"):
        _take_by_surprise(bout, "party")
    else:
        bout.say("The ambush is noticed.")


def assault(bout: Bout, order: Order) -> None:
    if _scout(bout, order, "senses", "stealth"):
        bout.say("The party sees it coming.")
    else:
        _take_by_surprise(bout, "foes")


def surprise(bout: Bout, order: Order) -> None:
    _require_opening(bout)
    _take_by_surprise(bout, "party" if order.using == "party" else "foes")


def _take_by_surprise(bout: Bout, side: Side) -> None:
    bout.phase = "surprise"
    bout.say(
        f"Surprise: each of the {'party' if side == 'party' else 'adversaries'} takes one Action before Initiative."
    )
    attackers = [each for each in bout.standing(side) if not each.master]
    for each in bout.enemies(attackers[0]) if attackers else ():
        marks.inflict(bout, each, Mark(condition="surprised", until="removed"))
    bout.turns += [Go(each.id, actions=1, extra="Surprise") for each in reversed(attackers)]


def stumble(bout: Bout, order: Order) -> None:
    _require_opening(bout)
    who = bout[order.who] if order.who else None
    if (
        who
        and who.rolls
        and rolling.skill_roll(bout, who, "senses", order.amount or LADDER["Routine"], order.modifier).success
    ):
        bout.unready = False
        bout.say("The party hears them coming, and fights normally.")
    else:
        bout.unready = True
        bout.say("Face to face: Initiative is rolled with Reflexes, and the first round has no Maneuvers.")


def initiative(bout: Bout, order: Order) -> None:
    """A character wins a tie with an adversary. Between characters, the better Initiative may go first or give way."""
    _require_opening(bout)
    ranks: dict[str, tuple[int, int, int]] = {}
    lucky = []
    for who in [each for each in bout.fighters.values() if not each.master]:
        if who.is_vehicle:
            ranks[who.id] = (-99, 0, 0)
        elif who.stats:
            ranks[who.id] = (_printed_initiative(bout, who), 0, 0)
        elif not who.standing:
            ranks[who.id] = (-99, 1, 0)
        elif who.id in order.targets:
            if not facts.rule(bout, who, "may-skip-initiative"):
                bout.forbid(f"{who.name} has no Art that skips Initiative.", 111)
            ranks[who.id], who.shift = (-99, 1, 0), len(bout.fighters)
            who.set_posture("watching", True)
            bout.say(f"{who.name} watches: no Action in this round, then first from the next.")
        else:
            test = rolling.planned(
                who, "initiative", facts.truths(bout, who), None, skill="reflexes" if bout.unready else None
            )
            roll = rolling.roll(bout, who, test)
            ranks[who.id] = (roll.total, 1, test.bonus.value)
            who.used += (f"{ROLLED}{roll.total}",)
            lucky += [who] * roll.opportunity
            if roll.catastrophic:
                who.set_posture("faltering", True)
                bout.say(f"{who.name} has only a Maneuver in the first round.")
    sequels = [_seize(bout, who) for who in lucky]
    bout.order = tuple(sorted(ranks, key=ranks.__getitem__, reverse=True))
    for who in [*bout.fighters.values()]:
        responses.arrive(bout, who)
    responses.come_near(bout)
    bout.phase, bout.round = "rounds", 1
    bout.say("Round 1.")
    turns.keep_going(bout)
    for sequel in filter(None, sequels):
        sequel.finish(bout)


def _printed_initiative(bout: Bout, who: Fighter) -> int:
    """A villain's drone or beast that has none of its own acts on its master's."""
    if who.printed("initiative") is None:
        for master in bout.allies(who):
            if master.stats and who.block in master.stats.companions:
                return master.number("initiative")
    return who.number("reflexes" if bout.unready and who.printed("reflexes") else "initiative")


def _seize(bout: Bout, who: Fighter) -> aftermath.Sequel | None:
    """An Opportunity on Initiative is a second Maneuver, unless an Art offers something else."""
    quick = aftermath.Sequel(Option(key="maneuver", label="An extra Maneuver in the first round"), Cast("", who))
    others = [each for each in aftermath.opportunities(bout, who, None, None, "initiative") if not each.option.rare]
    chosen = aftermath.decide(bout, who, f"{who.name}'s Opportunity", [quick, *others]) if others else quick
    if chosen is not quick:
        return chosen
    who.set_posture("quick", True)
    if not others:
        bout.say(f"{who.name} has an extra Maneuver in the first round.")
    return None
