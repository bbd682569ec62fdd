"""A sky battle's commands. Each belongs to whoever holds the post, and the Narrator gives those of any other crew."""

from dataclasses import dataclass

from vulcania.activities.skies import flight, orders, rounds
from vulcania.activities.skies.battle import Hand, ShipOrder, SkyBattle
from vulcania.activities.skies.flight import Helm
from vulcania.activities.skies.rolls import roller, test_for
from vulcania.battlefield.grid import Square
from vulcania.catalogue.bars import bar_for
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.engine.rules import health, rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.engine.state.scene import Scene


def scene_for(battle: str) -> SavedScene:
    """Make the scene in which a battle's commands are given."""
    return SavedScene(id=battle, matter=f"sky-battle:{battle}")


def _under_way(scene: Scene) -> SkyBattle:
    battle = scene.about(SkyBattle)
    if battle.over:
        raise Refusal("This battle is over.")
    return battle


@dataclass(frozen=True, kw_only=True)
class _FromAPost(Activity):
    """`who` is the character at the post. With nobody, the Narrator gives it."""

    @property
    def is_narrators(self) -> bool:
        return not self.who

    def require_post(self, hand: Hand) -> None:
        if self.who not in ("", hand.character):
            raise Refusal(f"That is for {hand.name} to decide.")


@dataclass(frozen=True, kw_only=True)
class CrewAction(_FromAPost):
    """A hand's maneuver or shot. Against an enemy's shot, the players' pilot rolls Evade (p. 189)."""

    kind: str = "crew-action"
    order: ShipOrder

    def carry_out(self, scene: Scene) -> None:
        battle = _under_way(scene)
        self.require_post(battle.ship(self.order.ship).hand(self.order.hand))
        battle = orders.permitted(battle, self.order, waived=scene.waived)
        roll = self._roll(scene, battle)
        for line in scene.lines:  # what Gears of Fate made of the roll
            battle = battle.told(line.text) if line.text else battle
        scene.matter = battle = orders.carried_out(
            battle, self.order, roll, lambda gun: scene.chooser.settle(bar_for(scene.catalogue, gun.id))
        )
        scene.say(battle.lines[-1].text, "activity", told="")

    def _roll(self, scene: Scene, battle: SkyBattle) -> Roll | None:
        """Roll the order's Test. The ship's own crew, which has no Gears, stands in for the senseless."""
        hand = roller(battle, self.order)
        who = scene[hand.character] if hand and hand.character in scene.state.characters else None
        if who and not who.standing:
            if battle.ship(self.order.ship).side == "players" and not self.who:
                health.require_awake(scene, who)
            who = None
        test = test_for(battle, self.order, {who.character_id: who.sheet} if who else {})
        if test is None or who is None:
            return test.roll(scene.dice) if test else None
        return rolling.roll(scene, who, test, setup=RollSetup(flipped=self.setup.flipped))


@dataclass(frozen=True, kw_only=True)
class SeizeOpening(_FromAPost):
    """Whoever fired the latest shot spends its Opportunity (p. 189)."""

    kind: str = "seize-opening"

    def carry_out(self, scene: Scene) -> None:
        battle = scene.about(SkyBattle)
        if battle.opening is None:
            raise Refusal("There is no Opportunity to spend.")
        self.require_post(battle.ship(battle.opening.order.ship).hand(battle.opening.order.hand))
        scene.matter = battle = orders.seized(battle, battle.opening)
        scene.say(battle.lines[-1].text, "activity", told="")


@dataclass(frozen=True, kw_only=True)
class Steer(_FromAPost):
    """The pilot gives the ship one turn of the helm."""

    kind: str = "steer"
    ship: str
    helm: Helm

    def carry_out(self, scene: Scene) -> None:
        battle = _under_way(scene)
        self.require_post(battle.ship(self.ship).pilot)
        scene.matter = flight.steer(battle, self.ship, self.helm, waived=scene.waived)


@dataclass(frozen=True, kw_only=True)
class FlyTo(_FromAPost):
    """The pilot takes the ship to a square by the shortest course."""

    kind: str = "fly-to"
    ship: str
    square: Square

    def carry_out(self, scene: Scene) -> None:
        battle = _under_way(scene)
        self.require_post(battle.ship(self.ship).pilot)
        scene.matter = flight.fly_to(battle, self.ship, self.square, waived=scene.waived)


@dataclass(frozen=True, kw_only=True)
class NextSkyRound(Activity):
    kind: str = "next-sky-round"

    @property
    def is_narrators(self) -> bool:
        return True

    @property
    def closes_offers(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        scene.matter = rounds.next_round(_under_way(scene))
