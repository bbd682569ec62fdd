"""Finding things out on a map: the fog lifts, the hidden are found, and traps go off (p. 209)."""

from collections.abc import Sequence
from dataclasses import replace

from vulcania.battlefield import fog
from vulcania.battlefield.fixtures import SetTrap
from vulcania.battlefield.grid import Square
from vulcania.engine.queries import space
from vulcania.engine.state.concealment import concealed
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def look_around(scene: Scene, mover: Fighter | None = None, way: Sequence[Square] = ()) -> None:
    """Lift the fog from what the party sees now, and from what the `mover` saw on their `way`."""
    field, everyone = scene.field, scene.fighters.values()
    if not scene.logging:
        return
    for who in everyone if scene.phase == "rounds" else ():
        if who.hidden and who.standing and space.engaged(scene, who):
            reveal(scene, who)
    if field and field.fog:
        eyes = [e.id for e in everyone if e.rolls and e.standing and "blinded" not in e.stats.suffers]
        scene.field = fog.looked(field, eyes, way if mover and mover.id in eyes else ())
        if scene.phase != "opening" and (sighted := concealed(everyone, field) - concealed(everyone, scene.field)):
            scene.say(f"In view: {', '.join(each.name for each in everyone if each.id in sighted)}.", "roster")


def reveal(scene: Scene, who: Fighter) -> None:
    if who.hidden:
        who.hidden = False
        scene.say(f"{who.name} comes out of hiding.", "roster", who)


def trap_under(scene: Scene, who: Fighter, square: Square) -> SetTrap | None:
    """The trap that they would set off there. Adversaries know their way around their own (p. 209)."""
    if not (scene.field and scene.field.traps) or who.side != "party" or "flies" in who.stats.rules:
        return None
    return next((trap for trap in scene.field.traps if trap.armed and trap.at == square), None)


def tread(scene: Scene, who: Fighter) -> None:
    """Set off the trap on the square that they have come to."""
    if scene.field and (trap := trap_under(scene, who, scene.field.positions[who.id])):
        spring(scene, who, trap)


def spring(scene: Scene, who: Fighter, trap: SetTrap) -> None:
    assert scene.field
    sprung = replace(trap, state="sprung", by=who.id)
    scene.field = replace(scene.field, traps=tuple(sprung if each is trap else each for each in scene.field.traps))
    scene.say(f"{who.name} sets off a trap.", "move", who)
