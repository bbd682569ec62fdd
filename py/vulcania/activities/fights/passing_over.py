"""Handing a friend something in a fight. The book has no rule for it, so it costs what drawing does (p. 112)."""

from dataclasses import dataclass
from typing import Annotated

from vulcania.activities.acting import acting, character_in
from vulcania.character.inventory import handing
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class PassOver(Activity):
    """As a Maneuver, `who` gives an adjacent `friend` some of a `possession` or, with none, that much money."""

    kind: str = "pass-over"
    friend: str
    possession: str = ""
    amount: Annotated[int, Between(1, handing.MOST_HANDED)] = 1

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, self.friend)

    def carry_out(self, scene: Scene) -> None:
        who, friend = character_in(scene, self.who), character_in(scene, self.friend)
        if who is friend or not (who.is_character and friend.is_character):
            raise Refusal("Things pass from one character to another.")
        if scene.field and not space.adjacent(scene, who, friend):
            scene.forbid(f"Move next to {friend.name} first.", 112)
        with acting(scene, who, "maneuver") as turn:
            action_costs.pay(scene, who, turn, "maneuver")
            left, got = handing.handed(who.sheet, friend.sheet, self.possession, self.amount)
            who.keep(left)
            friend.keep(got)
            what = "something" if self.possession else "some money"
            scene.say(f"{who.name} hands {friend.name} {what}.", "equipment", who)
