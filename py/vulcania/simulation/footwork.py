"""Where the one acting could go on a map: within reach of a blow, to a good place to shoot from, or just nearer."""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from vulcania.activities.fights.scenery import UseDoor
from vulcania.battlefield import movement, sight
from vulcania.battlefield.grid import Square, distance
from vulcania.battlefield.patches import holds
from vulcania.battlefield.view import visible
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs, free_moves, moving
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Turn

SQUARES_WEIGHED = 4
"""How many of the likeliest squares to shoot from are looked at closely, of each kind."""


class Footwork:
    """Holds for one order, as nobody moves meanwhile."""

    def __init__(self, scene: Scene, who: Fighter, turn: Turn) -> None:
        assert scene.field
        self.scene, self.field, self.who, self.turn = scene, scene.field, who, turn
        self.here = scene.field.positions[who.id]
        self.near = space.engaged(scene, who)
        self.rooted = bool(self.near or turn.beside) or not free_moves.can_move(who)
        """They cannot move, or are in melee, which nobody leaves by choice."""
        self.pace = 0 if self.rooted else moving.speed(scene, who)
        self._ways: dict[str, list[Square] | None] = {}

    def steps(self, maneuvers: int) -> int:
        """Count the cubitus that they can cover with so many Maneuvers."""
        steps, left = self.turn.steps + self.pace * maneuvers, moving.allowance(self.who)
        return 0 if self.rooted else steps if left is None else min(steps, left)

    def apart(self, other: Fighter) -> int:
        return distance(self.here, self.field.positions[other.id])

    def walks_to(self, target: Fighter, maneuvers: int) -> bool:
        """Whether they can get beside the target."""
        if self.apart(target) > self.steps(maneuvers) + 1:
            return False
        if target.id not in self._ways:
            self._ways[target.id] = moving.way_towards(self.scene, self.who, target)
        way = self._ways[target.id]
        return way is not None and len(way) <= self.steps(maneuvers)

    def charges(self, target: Fighter) -> bool:
        """Whether there is a free straight run to the target (p. 114)."""
        furthest = self.pace + moving.CHARGE_BONUS
        hampered = "prone" in self.who.stats.suffers or moving.allowance(self.who) is not None
        if self.rooted or hampered or self.apart(target) > furthest + 1:
            return False
        way = moving.way_towards(self.scene, self.who, target, straight=True)
        return way is not None and len(way) <= furthest

    @cached_property
    def _costs(self) -> dict[Square, int]:
        through, ignoring = space.passage(self.scene, self.who)
        return movement.reachable(self.field, self.who.id, self.steps(1), through=through, ignoring=ignoring)

    @cached_property
    def _cover(self) -> set[Square]:
        return {square for square in self._costs if self.field.ground(square) in sight.COVER}

    @cached_property
    def _out_of_melee(self) -> list[Square]:
        hostile = self.field.squares_of(each.id for each in self.scene.enemies(self.who))
        beside = {(x + across, y + down) for x, y in hostile for across in (-1, 0, 1) for down in (-1, 0, 1)}
        return [square for square in self._costs if square not in beside and square != self.here]

    def shot_from(self, square: Square, target: Fighter, reach: int | None) -> int | None:
        """Give what range and cover take from a shot from there. None if a wall, smoke or a friend is in the way."""
        field, there = self.field, self.field.positions[target.id]
        friends = [each.id for each in self.scene.allies(self.who) if not each.master]
        if square == self.here:
            seen = space.sees(self.scene, self.who, target, past_allies=False)
        else:
            seen = sight.in_sight(field, square, there, bodies=friends)
        return _beyond(square, there, reach) + sight.cover(field, square, there) if seen else None

    def shelter(self, square: Square, target: Fighter) -> int:
        """Give the cover that they would have there, if the target can shoot back."""
        shoots = any(arm.ranged for arm in target.stats.arms.values())
        return sight.cover(self.field, self.field.positions[target.id], square) if shoots else 0

    def firing_squares(self, target: Fighter, reach: int | None, maneuvers: int, *, content: bool) -> list[Square]:
        """List a few squares within a move that see the target: the nearest in range, and the nearest in cover.

        Someone `content` with their shot from here would move only for cover.
        """
        if not (steps := self.steps(min(1, maneuvers))) or (content and not self._cover):
            return []
        there = self.field.positions[target.id]
        view, costs = visible(self.field, there), self._costs
        seeing = [square for square in self._out_of_melee if costs[square] <= steps and holds(view, square)]
        seeing.sort(key=lambda square: _beyond(square, there, reach))
        covered = [square for square in seeing if square in self._cover]
        return [*seeing[: 0 if content else SQUARES_WEIGHED], *covered[:SQUARES_WEIGHED]]

    def advance(self, targets: list[Fighter]) -> Order | UseDoor | None:
        """Go one move along the shortest way to the first target that has one, and open a door that is in the way."""
        who, turn, field = self.who, self.turn, self.field
        if self.rooted:
            return None
        unbarred = field
        if shut := [door for door in field.doors if door.state == "closed"]:
            unbarred = replace(field, doors=tuple(door for door in field.doors if door.state != "closed"))
        everyone = self.scene.fighters.keys()
        ways = (movement.approach(unbarred, who.id, each.id, through=everyone, ignoring=everyone) for each in targets)
        for target, way in zip(targets, ways, strict=True):
            if way is None:
                continue
            line = [self.here, *way, field.positions[target.id]]
            free = next((n for n, step in enumerate(pairwise(line)) if not field.can_step(*step)), len(way))
            if not free and not field.can_step(self.here, line[1]):
                doors = sorted((e for e in shut if self.here in e.squares), key=lambda e: line[1] not in e.squares)
                return UseDoor(who=who.id, door=doors[0].line) if doors else None
            paid = bool(action_costs.maneuvers_left(who, turn) or action_costs.actions_left(who, turn))
            for steps in (self.steps(0), self.steps(paid)):
                if stops := [each for each in way[:free] if 0 < self._costs.get(each, 0) <= steps]:
                    return Order(do="move", at=stops[-1])
        return None


def _beyond(square: Square, there: Square, reach: int | None) -> int:
    return max(0, distance(square, there) - reach) if reach else 0
