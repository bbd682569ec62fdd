"""A fight that the Narrator runs on paper, from one character's side. The fight's own rules play it (pp. 109-118)."""

from dataclasses import dataclass
from typing import Literal

from vulcania.activities.recovery.wounds import TakeDamage
from vulcania.activities.sheet.tests import roller
from vulcania.catalogue.effects import Response
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Fact
from vulcania.character.hands import weapon_facts
from vulcania.character.inventory import ammunition
from vulcania.character.sheet import Sheet
from vulcania.engine.queries import facts
from vulcania.engine.rules import (
    action_costs,
    attacks,
    equipment,
    initiative,
    maneuvers,
    paper,
    readiness,
    rolling,
    strikes,
)
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.arms import Arm, weapon_arm
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order, Way
from vulcania.engine.state.scene import Scene, Turn


@dataclass(frozen=True, kw_only=True)
class PaperAttack(Activity):
    """An attack by the character or their `companion`. The setup's Difficulty is the foe's Dodge or Evade."""

    kind: str = "paper-attack"
    arm: str
    companion: str = ""
    ways: tuple[Way, ...] = ()
    cover_fire: bool = False
    killed: bool = False
    """The Narrator has said that the foe fell."""

    def carry_out(self, scene: Scene) -> None:
        who = roller(scene, self.who, self.companion)
        if not scene.waived:
            _require_ready(scene, who, self.arm)
        with paper.foe(scene) as foe:
            order = Order(do="attack", arm=self.arm, targets=(foe.id,), ways=self.ways, setup=self.setup)
            if self.cover_fire:
                maneuvers.cover_fire(scene, who, action_costs.turn_for(scene, who), order)
            else:
                attacks.attack(scene, who, order)
            if self.killed and scene.dealt:
                _kill(scene, who, foe)


def _require_ready(scene: Scene, who: Fighter, id: str) -> None:
    """Refuse a weapon that needs seeing to, and say how. An arrow is nocked unasked."""
    own = next((each for each in (who.stats.companion or who.sheet).weapons if each.possession.id == id), None)
    if own and (own.entry.reload != "maneuver" or own.possession.broken):
        ammunition.require_ready(who.sheet, readiness.owned(who, weapon_arm(own)) or own)
    arm = readiness.arm_of(who, id)
    if readiness.injects(who, arm) and not equipment.carried(who, ["toxin"]):
        scene.forbid(
            f"The {arm.name} holds no dose: Synthesize one first, under Actions.",
            arm.weapon.page if arm.weapon else None,
        )


@dataclass(frozen=True, kw_only=True)
class PaperDefence(Activity):
    """A Dodge or an Evade. The setup's Difficulty is the foe's attack."""

    kind: str = "paper-defence"
    guard: Literal["dodge", "evade"]
    hit: TakeDamage | None = None
    """What the Narrator has read off the foe's bar."""

    def carry_out(self, scene: Scene) -> None:
        who, shot = roller(scene, self.who), self.guard == "evade"
        if cause := action_costs.hindered_by(who, "defenseless"):
            scene.forbid(f"{who.name} is {cause}, so the attack hits with no roll, as on a 1. Enter it as Damage.", 119)
        with paper.foe(scene) as foe:
            arm = Arm(id=foe.id, name="attack", ranged=shot, facts=weapon_facts(None))
            known: dict[Fact, bool] = {
                **arm.facts,
                "melee": not shot,
                "ranged": shot,
                "firearm": shot,
                "unarmed": False,
            }
            blow = Blow(foe, arm, Order(do="attack"), known)
            test = rolling.planned(who, self.guard, facts.truths(scene, who, foe), None)
            roll = rolling.roll(scene, who, test, hurts=True)
            if self.hit and not roll.success:
                self.hit.land(scene, who, melee=not shot)
            if who.standing and (outcome := strikes.outcome_of(scene, roll, who, foe, blow)):
                scene.effects.run_early(scene, outcome.context, outcome.steps)
                outcome.finish(scene)


@dataclass(frozen=True, kw_only=True)
class PaperInitiative(Activity):
    kind: str = "paper-initiative"

    def carry_out(self, scene: Scene) -> None:
        who = roller(scene, self.who)
        with paper.foe(scene):
            initiative.on_paper(scene, who)


@dataclass(frozen=True, kw_only=True)
class ChangeStance(Activity):
    """Take or leave a Defensive Stance (p. 112). In a fight on this device it is a Maneuver of their turn."""

    kind: str = "change-stance"

    def carry_out(self, scene: Scene) -> None:
        who = roller(scene, self.who)
        turn = Turn(who.id, maneuvers=1) if scene.alone else action_costs.turn_for(scene, who)
        maneuvers.stance(scene, who, turn, Order(do="stance"))


@dataclass(frozen=True, kw_only=True)
class PaperKill(Activity):
    """Carry out what a kill sets off: Ferocious (p. 18), Leader (p. 94) and their like."""

    kind: str = "paper-kill"

    def carry_out(self, scene: Scene) -> None:
        who = roller(scene, self.who)
        with paper.foe(scene) as foe:
            _kill(scene, who, foe)


def _kill(scene: Scene, who: Fighter, foe: Fighter) -> None:
    """It can reach the killer's party, where that is on this device."""
    for id in scene.state.party if who.character_id in scene.state.party else ():
        scene.enlist(id)
    scene.effects.fire(scene, who, "kill", foe)


def on_a_kill(sheet: Sheet) -> list[Held[Response]]:
    found = (held for held in sheet.in_force.all(Response) if held.effect.on == "kill")
    return [held for held in found if held.may_hold(sheet.facts) and held.goes_with(sheet.in_hand)]
