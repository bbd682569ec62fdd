"""First aid, and reviving the Dying (pp. 68, 121)."""

from abc import ABC
from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.activities.acting import acting
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import health, maneuvers, rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import OpenOutcome, Scene

FIRST_AID_DIFFICULTY = 11
ON_ONESELF = -2


@dataclass(frozen=True, kw_only=True)
class Aid(Activity, ABC):
    """For the `patient` or, with none, for a friend on paper who has lost `wounds_lost`."""

    patient: str = ""
    wounds_lost: Annotated[int, Between(1, 99)] = 1

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, self.patient)


@dataclass(frozen=True, kw_only=True)
class FirstAid(Aid):
    kind: str = "first-aid"

    def carry_out(self, scene: Scene) -> None:
        who, patient = scene[self.who], scene[self.patient] if self.patient else None
        if patient:
            _require_treatable(scene, who, patient)
        if not scene.alone:
            scene.forbid("First aid comes after the fight.", 121)
        difficulty = FIRST_AID_DIFFICULTY + (patient.wounds_lost if patient else self.wounds_lost)
        test = rolling.skill_test(scene, who, "handicraft", difficulty, 0)
        test = replace(test, name="First aid", bonus=test.bonus.about("first-aid"))
        roll = rolling.roll(scene, who, test.plus("On yourself", ON_ONESELF if patient is who else 0))
        rolling.leave_open(scene, OpenOutcome(who, roll))
        if not roll.success:
            scene.say("It does no good.", "activity")
        elif patient:
            health.heal(scene, patient, 1)
        else:
            scene.say("Your friend heals 1 Wound.", "activity")


def _require_treatable(scene: Scene, who: Fighter, patient: Fighter) -> None:
    if patient.status == "dead":
        raise Refusal(f"{patient.name} is dead.", 120)
    if patient.wounds_lost <= 0:
        raise Refusal(f"{patient.name} has no Wound to treat.", 121)
    if (patient.gravely_wounded or not patient.wounds_left) and "treats-grave-wounds" not in who.stats.rules:
        scene.forbid("First aid cannot help the Gravely Wounded without Medicine.", 121)


@dataclass(frozen=True, kw_only=True)
class ReviveFriend(Aid):
    """In a fight it takes the Action, and the way to the patient."""

    kind: str = "revive-friend"

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if not self.patient:
            saved = health.revives(scene, who, self.wounds_lost)
            scene.say(f"Your friend is {health.STATUS_NAMES['stable'] if saved else 'still Dying'}.", "activity")
        elif scene.alone:
            health.require_dying(scene[self.patient])
            health.tend(scene, who, scene[self.patient])
        else:
            with acting(scene, who, "action") as turn:
                maneuvers.rescue(scene, who, turn, scene[self.patient])
