"""Doors, traps and hiding places in a fight (pp. 208-213)."""

from dataclasses import dataclass

from vulcania.activities.calls.hazards import Trap, traps
from vulcania.battlefield import areas, movement
from vulcania.battlefield.drafting import with_door
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fixtures import Door, SetTrap
from vulcania.battlefield.grid import Square
from vulcania.battlefield.lines import box_of, clipped
from vulcania.catalogue.effects import Area
from vulcania.core.refusal import Refusal
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs, exploring, maneuvers, moving
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class UseDoor(Activity):
    """`who` walks up to a door, and opens or closes it at no further cost. `door` is its line."""

    kind: str = "use-door"
    door: str

    def carry_out(self, scene: Scene) -> None:
        who, door = scene[self.who], door_at(scene.field, self.door)
        turn = action_costs.turn_for(scene, who)
        if way := _way_to(scene, who, door):
            move = maneuvers.disengage if moving.should_disengage(scene, who, turn, way) else maneuvers.move
            move(scene, who, turn, Order(do="move", who=who.id, at=way[-1]))
        assert scene.field
        if not who.standing or scene.field.positions[who.id] not in door.squares:
            return
        touched = clipped([door.segment], box_of(scene.field.positions[who.id])) or [door.segment]
        for trap in scene.field.traps if who.side == "party" else ():
            book = trap_named(trap.trap)
            if trap.armed and book and book.activation == "contact" and clipped(touched, box_of(trap.at)):
                exploring.spring(scene, who, trap)
        if door.state == "locked" and not scene.waived:
            scene.say(f"{who.name} tries a door. It is locked.", "move", who)
        else:
            scene.field = with_door(scene.field, door, "closed" if door.state == "open" else "open")
            scene.say(f"{who.name} {'closes' if door.state == 'open' else 'opens'} a door.", "move", who)


def _way_to(scene: Scene, who: Fighter, door: Door) -> list[Square]:
    """The shortest way to a square in front of a door or, failing that, at its corner."""
    assert scene.field
    if scene.field.positions[who.id] in door.squares:
        return []
    through, ignoring = space.passage(scene, who)
    squares = filter(scene.field.holds, door.squares)
    ways = (movement.path(scene.field, who.id, each, through=through, ignoring=ignoring) for each in squares)
    way = min(
        filter(None, ways), key=lambda way: (len(way), not clipped([door.segment], box_of(way[-1]))), default=None
    )
    if way is None:
        raise Refusal(f"{who.name} has no way to that door.", 109)
    return way


def door_at(field: Battlefield | None, line: str) -> Door:
    found = next((door for door in field.doors if door.line == line), None) if field else None
    if found is None:
        raise Refusal("That door is no longer on the map.")
    return found


@dataclass(frozen=True, kw_only=True)
class Hide(Activity):
    """The Narrator hides an adversary from the players, or reveals it."""

    kind: str = "hide"
    hidden: bool = True

    @property
    def corrects(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if who.rolls:
            raise Refusal("Only an adversary can be hidden from the players.")
        if not self.hidden:
            exploring.reveal(scene, who)
        elif scene.phase == "rounds" and space.engaged(scene, who):
            raise Refusal(f"{who.name} is in melee, and cannot hide.")
        else:
            who.hidden = True
            scene.say(f"{who.name} is hidden from the players.", "roster", who)


def trap_named(id: str) -> Trap | None:
    return next((trap for trap in traps() if trap.id == id), None)


def caught_by(field: Battlefield, trap: SetTrap) -> list[str]:
    """Whoever set a trap off, and all in the square area around its trigger. A cone's direction is the Narrator's."""
    book = trap_named(trap.trap)
    shape, _, size = (book.area if book else "").partition(" ")
    squares = areas.template(field, Area(shape="square", size=int(size)), trap.at, trap.at) if shape == "square" else ()
    return [body for body, square in field.positions.items() if body == trap.by or square in squares]
