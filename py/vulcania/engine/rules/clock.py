"""The one clock: what a round, a turn or a minute does to someone, in a fight or out of one (pp. 108, 118-120)."""

from vulcania.catalogue.effects import Response
from vulcania.character.character import Possession
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.engine.rules import conditions, health
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

ROUND_SECONDS = 6
"""A house value: the book says only that a round is a few seconds (p. 108)."""
ROUNDS_A_MINUTE = 60 // ROUND_SECONDS
MOST_STAGES = 100
"""Homebrew conditions may follow each other in a circle."""


def round_begins(scene: Scene, who: Fighter) -> None:
    """Move them on to the scene's round, which is not its first."""
    _next_round(who)
    _build_pressure(who, ROUND_SECONDS)
    if scene.round % ROUNDS_A_MINUTE == 1:
        _age(scene, who, 1)


def pass_round(scene: Scene, who: Fighter) -> None:
    """Play a round with no turn order: it begins, and their turn starts and ends. What that start brings stays."""
    scene.round = max(1, scene.round) + 1
    round_begins(scene, who)
    running = {active.condition for active in who.conditions}
    if who.status == "dying":
        health.bleed(scene, who)
    if who.standing:
        scene.effects.fire(scene, who, "turn-start")
    for active in who.conditions:
        if active.rounds is not None and active.condition in running:
            conditions.count_down(scene, who, active, replace(active, rounds=max(0, active.rounds - 1)))


def pass_minutes(scene: Scene, who: Fighter, minutes: int) -> None:
    """Let time pass from each expiry to the next, so that one thing follows another. The Dying last no minute."""
    for held in who.stats.in_force.all(Response) if who.standing else ():
        if held.effect.on == "turn-start" and held.source.entry in who.stats.conditions:
            reason = f"{held.name} acts every round: go round by round, or end it first."
            raise Refusal(reason, held.source.entry.page)
    _next_round(who)
    _build_pressure(who, 60 * minutes)
    for stages_left in reversed(range(MOST_STAGES)):
        counted = [active for active in who.conditions if active.rounds is not None and active.minutes is None]
        for active in counted:
            conditions.count_down(scene, who, active, replace(active, rounds=0))
        if counted and stages_left:
            continue
        health.bleed_out(scene, who)
        timed = (active.minutes for active in who.conditions if active.minutes is not None and stages_left)
        step = min(minutes, min(timed, default=minutes))
        _age(scene, who, step)
        minutes -= step
        if not minutes:
            return


def _next_round(who: Fighter) -> None:
    """A bonus that waited for a new round comes into play, and what works once a round can be used again."""
    who.next_test, who.next_round = max(-99, min(99, who.next_test + who.next_round)), 0
    who.initiative = None
    if who.uses:
        who.uses = tuple(use for use in who.uses if not use.this_round)


def _age(scene: Scene, who: Fighter, minutes: int) -> None:
    """Doses leave the body (p. 171), and conditions run down."""
    if who.is_character and (recent := who.character.recent_doses):
        staying = {dose: left - minutes for dose, left in recent.items() if left > minutes}
        who.keep(replace(who.character, recent_doses=staying), same_gear=True)
    for active in who.conditions:
        if active.minutes is not None:
            conditions.count_down(scene, who, active, replace(active, minutes=max(0, active.minutes - minutes)))


def _build_pressure(who: Fighter, seconds: int) -> None:
    if not who.is_character:
        return
    if waiting := [each.recharging for each in who.possessions if each.recharging]:
        equipment = tuple(_pressurized(each, seconds) for each in who.possessions)
        who.keep(replace(who.character, equipment=equipment), same_gear=min(waiting) > seconds)


def _pressurized(possession: Possession, seconds: int) -> Possession:
    if not possession.recharging:
        return possession
    left = max(0, possession.recharging - seconds)
    return replace(possession, recharging=left, kicked=possession.kicked and left > 0)
