"""What touching a fight's map does: move, target, aim a template, or place someone by the Narrator's word."""

from dataclasses import replace
from math import isqrt

from vulcania.battlefield.field import blank
from vulcania.battlefield.grid import Square, label
from vulcania.combat import budget, engine, moving, space
from vulcania.combat.bout import Bout
from vulcania.combat.fight import Fight
from vulcania.combat.muster import with_map
from vulcania.combat.orders import Order
from vulcania.refusal import Refusal
from vulcania_web.actions import action
from vulcania_web.app import App
from vulcania_web.fight import details, plan
from vulcania_web.fight.playing import looked_at, play
from vulcania_web.map.editing import Editing
from vulcania_web.map.ground import Lifted, is_placing, template


@action
def add_map(app: App, id: str) -> None:
    """A crowd gets a larger one."""
    fight = app.store.need(Fight, id)
    side = isqrt(6 * len(fight.combatants))
    app.store.put(with_map(fight, fight.battlefield or blank(max(16, side), max(14, side))))
    app.dialogs = []


@action
def remove_map(app: App, id: str) -> None:
    app.store.put(with_map(app.store.need(Fight, id), None))
    app.set_view(Editing())
    app.set_view(plan.Plan())
    app.dialogs = []
    app.say("The fight goes on without a map.", undo=True)


def _on_the_map(app: App, id: str) -> Bout:
    fight = app.store.need(Fight, id)
    engine.require_decided(fight)
    if fight.battlefield is None:
        raise Refusal("This map has been removed.")
    return looked_at(app, fight)


@action
def tap(app: App, id: str, square: Square, token: str) -> None:
    bout = _on_the_map(app, id)
    order = plan.planned(app, bout)
    if is_placing(app, bout):
        _lift_or_put_down(app, bout, square, token)
    elif order and template(bout, order) is not None:
        _aim(app, bout, replace(order, at=square))
    elif token and order and token != order.who and plan.most_targets(bout, order):
        plan.aim_at(app, id, token)
        app.announce(f"Target: {bout[token].name}.")
    elif token and (bout[token].standing or bout.actor is None):
        app.open(details.combatant, id=id, who=token)
    elif bout.actor:
        drag(app, id, bout.actor.id, square)


def _lift_or_put_down(app: App, bout: Bout, square: Square, token: str) -> None:
    lifted = app.view(Lifted).token
    if token:
        app.set_view(Lifted("" if token == lifted else token))
        app.announce("Put down." if token == lifted else f"Choose a square for {bout[token].name}.")
    elif lifted in bout.fighters:
        drag(app, bout.fight.id, lifted, square)


def _aim(app: App, bout: Bout, order: Order) -> None:
    assert bout.field
    under = space.under(bout, template(bout, order) or ())
    plan.set_plan(app, bout, replace(order, targets=tuple(each.id for each in under if each.id != order.who)))
    app.announce(f"It covers {', '.join(each.name for each in under) or 'nobody'}.")


@action
def drag(app: App, id: str, token: str, square: Square) -> None:
    """The one acting moves by the rules. Overriding a refusal puts the token there at no cost."""
    bout = _on_the_map(app, id)
    assert bout.field
    bout.field.placed(token, square)
    if is_placing(app, bout) or app.waived:
        play(app, id, Order(do="place", who=token, at=square))
        app.set_view(Lifted())
        app.announce(f"{bout[token].name} is at {label(square)}.")
        return
    try:
        _walk(app, bout, token, square)
    except Refusal as refusal:
        raise Refusal(str(refusal), waivable=True) from refusal
    moved = looked_at(app, app.store.need(Fight, id))
    if (order := plan.planned(app, moved)) and order.at:
        _aim(app, moved, order)


def _walk(app: App, bout: Bout, token: str, square: Square) -> None:
    """Disengaging costs the same Maneuver as moving and spares the parting blows, so it is taken when one is spent."""
    who = bout[token]
    go = budget.turn_for(bout, who)
    spends = budget.maneuvers_left(who, go) or len(moving.way_to(bout, who, square)) > go.steps
    careful = spends and not go.slips and space.engaged(bout, who)
    play(app, bout.fight.id, Order(do="disengage" if careful else "move", who=token, at=square))
    turns = app.store.need(Fight, bout.fight.id).progress.turns
    if turns and turns[-1].who == token and turns[-1].actions < go.actions:
        app.say(f"That move took {who.name}'s Action.", undo=True)
