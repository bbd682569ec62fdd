"""The `Effects` that a scene carries, through which the rules set off what entries declare."""

from vulcania.engine.effects.effect_steps import run, run_early, run_late
from vulcania.engine.effects.responses import arrive, come_near, fire, lapse, of_condition

__all__ = ["arrive", "come_near", "fire", "lapse", "of_condition", "run", "run_early", "run_late"]
