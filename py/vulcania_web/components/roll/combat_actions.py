"""The roll panel's taps in a fight that is run on paper."""

from dataclasses import replace

from vulcania.activities.sheet.on_paper import ChangeStance, PaperAttack, PaperDefence, PaperKill
from vulcania.core.refusal import Refusal
from vulcania.engine.state.orders import Way
from vulcania_web.components import playing
from vulcania_web.components.roll import panel
from vulcania_web.components.roll.combat import IN_MELEE
from vulcania_web.components.roll.panel import RollPanel
from vulcania_web.components.sheet import harm
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App


def _attack(app: App) -> PaperAttack:
    command = app.view(RollPanel).command
    if not isinstance(command, PaperAttack):
        raise Refusal("Choose a weapon first.")
    return command


def _turn_to(app: App, command: PaperAttack) -> None:
    """It is another Test, so the last roll's die is not for it."""
    app.set_view(replace(app.view(RollPanel), command=command, given=None, changed=False))


@action
def flip_way(app: App, way: Way, rolled: bool = False) -> None:
    attack = _attack(app)
    panel.change(app, replace(attack, ways=tuple(sorted({*attack.ways} ^ {way}))), for_last_roll=rolled)


@action
def flip_swing(app: App) -> None:
    attack = _attack(app)
    arm = attack.arm.removesuffix(IN_MELEE) if attack.arm.endswith(IN_MELEE) else attack.arm + IN_MELEE
    _turn_to(app, replace(attack, arm=arm, ways=(), cover_fire=False))


@action
def flip_cover_fire(app: App) -> None:
    attack = _attack(app)
    _turn_to(app, replace(attack, cover_fire=not attack.cover_fire))


@action
def flip_damage(app: App, toggle: str) -> None:
    attack = _attack(app)
    panel.change(app, replace(attack, setup=attack.setup.flipping(toggle)), for_last_roll=True)


@action
def it_fell(app: App) -> None:
    panel.change(app, replace(_attack(app), killed=True), for_last_roll=True)


@action
def enemy_fell(app: App, id: str) -> None:
    panel.carry_out(app, PaperKill(who=id), title="An enemy fell")


@action
def take(app: App, id: str, amount: int) -> None:
    defence = app.view(RollPanel).command
    if not isinstance(defence, PaperDefence):
        raise Refusal("Roll first.")
    panel.change(app, replace(defence, hit=harm.picked(app, id, amount)), for_last_roll=True)


@action
def change_stance(app: App, id: str = "") -> None:
    view = app.view(RollPanel)
    applied = playing.give_for(app, ChangeStance(who=id or view.command.who))
    app.set_view(replace(view, given=None, changed=False))
    app.announce(" ".join(line.text for line in applied.events))
