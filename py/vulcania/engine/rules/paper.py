"""The foe who is only on the Narrator's paper: a Difficulty, with no Wounds, armor or square of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from vulcania.catalogue.adversaries import Adversary
from vulcania.engine.state.fight import Combatant
from vulcania.engine.state.fighter import ON_PAPER, Fighter
from vulcania.engine.state.scene import Scene

_BLOCK = Adversary(id=ON_PAPER, name="the foe")
_COMBATANT = Combatant(id=ON_PAPER, name=_BLOCK.name, side="foes", block=ON_PAPER)


def stand_in(scene: Scene) -> Fighter:
    """Make someone to stand for whoever only the table knows of."""
    return Fighter(_COMBATANT, scene.state, _BLOCK, None)


@contextmanager
def foe(scene: Scene) -> Iterator[Fighter]:
    """Face it for one command, which takes no part of a turn. It stands on no square, so the map is set aside."""
    field, scene.field = scene.field, None
    scene.paper = stand_in(scene)
    try:
        yield scene.paper
    finally:
        scene.paper, scene.field = None, field
