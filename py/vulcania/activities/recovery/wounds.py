"""Wounds lost and set by hand, and the Luck Test of the Dying (pp. 118-121)."""

from dataclasses import dataclass
from typing import Annotated

from vulcania.activities.recovery.bookkeeping import Bookkeeping
from vulcania.character.inventory import companions
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import health
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class TakeDamage(Bookkeeping):
    """A hit from someone on the Narrator's paper, before Damage Reduction."""

    kind: str = "take-damage"
    amount: Annotated[int, Between(1, 99)]
    piercing: bool = False
    bullet: bool = False
    lethal: bool = True
    hazard: bool = False
    """It follows no attack Test, as with a trap or a fall, so nothing reduces it (p. 118)."""

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if who.status == "dead":
            raise Refusal(f"{who.name} is dead.", 120)
        if self.hazard:
            health.wound(scene, who, self.amount, "a hazard", lethal=self.lethal)
            return
        self.land(scene, who, melee=False)

    def land(self, scene: Scene, who: Fighter, *, melee: bool) -> None:
        """A Defensive Stance holds it to 1 (p. 112)."""
        amount, hit = (1, "in a Defensive Stance") if "defensive" in who.postures else (self.amount, "a hit")
        armor = health.stopped(scene, who, piercing=self.piercing, bullet=self.bullet)
        why = f"{amount} less {armor} Damage Reduction" if armor else hit
        health.wound(scene, who, amount - armor, why, lethal=self.lethal)
        health.struck(scene, who, None, melee=melee)


@dataclass(frozen=True, kw_only=True)
class SetWounds(Bookkeeping):
    kind: str = "wounds-left"
    left: Annotated[int, Between(0, 999)]

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        health.set_wounds(scene, who, min(self.left, who.wounds or 0))


@dataclass(frozen=True, kw_only=True)
class SetNonLethal(Bookkeeping):
    kind: str = "non-lethal-damage"
    damage: Annotated[int, Between(0, 99)]

    def carry_out(self, scene: Scene) -> None:
        health.set_non_lethal(scene, scene[self.who], self.damage)


@dataclass(frozen=True, kw_only=True)
class SetCompanionWounds(Bookkeeping):
    """The Wounds left of one of their companions. A swarm has none, and is scattered (p. 163)."""

    kind: str = "companion-wounds-left"
    companion: str
    left: Annotated[int, Between(0, 999)]

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        own = companions.companion(who.sheet, self.companion)
        present = next((each for each in scene.companions.get(who.id, ()) if each.companion == own.id), None)
        if own.kind == "swarm":
            who.keep(companions.hurt_companion(who.sheet, own, 1))
        elif present:
            health.set_wounds(scene, present, min(self.left, present.wounds or 0))
        else:
            who.keep(companions.set_companion_wounds(who.sheet, own, self.left))
            if own.kind == "animal" and own.wounds_left and not self.left:
                scene.say(f"{own.name} is out.", "activity")
                scene.effects.fire(scene, who, "companion-death")


@dataclass(frozen=True, kw_only=True)
class LuckTest(Activity):
    """The one Luck Test, for someone whose Wounds were set to 0 by hand. Damage rolls it by itself."""

    kind: str = "luck-test"

    @property
    def acts(self) -> bool:
        return False

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        health.require_dying(who)
        if who.luck_tested:
            raise Refusal(f"{who.name} has had the one Luck Test.", 121)
        health.try_luck(scene, who)


@dataclass(frozen=True, kw_only=True)
class Stabilize(Bookkeeping):
    """Someone on paper or on another device has revived them."""

    kind: str = "stabilize"

    def carry_out(self, scene: Scene) -> None:
        health.require_dying(scene[self.who])
        health.stabilize(scene, scene[self.who])
