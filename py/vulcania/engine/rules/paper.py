"""The foe who is only on the Narrator's paper: a Difficulty, with no Wounds, armor or square of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from vulcania.catalogue.adversaries import Adversary
from vulcania.engine.state.fight import Combatant
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

ON_PAPER = Adversary(id="on-paper", name="The foe")


@contextmanager
def foe(scene: Scene) -> Iterator[Fighter]:
    """Bring it into the scene for one command. It stands on no square, so the map is set aside meanwhile."""
    field, scene.field = scene.field, None
    scene.blocks[ON_PAPER.id] = ON_PAPER
    who = scene.enter(Combatant(id=ON_PAPER.id, name=ON_PAPER.name, side="foes", block=ON_PAPER.id))
    try:
        yield who
    finally:
        scene.leave(who)
        scene.field = field
