"""What touching a fight's map does: move, target, aim a template, or place someone by the Narrator's word."""

from dataclasses import replace
from math import isqrt

from vulcania.activities.fights.fight_setup import with_map
from vulcania.activities.fights.scenery import Hide, UseDoor, door_at
from vulcania.battlefield.field import blank
from vulcania.battlefield.grid import Square, label
from vulcania.core.refusal import Refusal
from vulcania.engine import play as engine
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs, moving
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania_web.components.fight.playing import play
from vulcania_web.components.map import choosing, markers
from vulcania_web.components.map.editing import Editing
from vulcania_web.components.playing import looked_at, state_of
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.live.deeds import Point
from vulcania_web.pages.fight import ahead, details, plan
from vulcania_web.pages.fight.map.ground import Lifted, is_placing, template


@action
def add_map(app: App, id: str) -> None:
    app.open(choosing.menu, then="pages.fight.map.touches.use_map", id=id, without="A blank map")


@action
def use_map(app: App, id: str, map: str) -> None:
    """Give the fight a copy of a prepared map, or a blank one. A crowd gets a larger one."""
    fight = app.store.need(Fight, id)
    side = isqrt(6 * len(fight.combatants))
    field = choosing.need_map(app, map).battlefield if map else blank(max(16, side), max(14, side))
    app.store.put(with_map(state_of(app, fight), fight.battlefield or field).saved)
    app.dialogs = []


@action
def remove_map(app: App, id: str) -> None:
    app.store.put(with_map(state_of(app, app.store.need(Fight, id)), None).saved)
    app.set_view(Editing())
    app.set_view(plan.Plan())
    app.dialogs = []
    app.say("The fight goes on without a map.", undo=True)


def _on_the_map(app: App, id: str) -> Scene:
    fight = app.store.need(Fight, id)
    engine.require_decided(fight)
    if fight.battlefield is None:
        raise Refusal("This map has been removed.")
    return ahead.of(app, id).scene


def _only_watches(app: App, id: str) -> bool:
    """Whether this is a seated phone whose player has nothing to do on the map just now."""
    fight = app.store.need(Fight, id)
    if not app.store.is_lent(fight):
        return False
    scene = looked_at(app, fight)
    return fight.ask is not None or not (plan.actor(app, scene) or plan.planned(app, scene))


@action
def tap(app: App, id: str, square: Square, token: str) -> None:
    if _only_watches(app, id):
        app.live.carry(Point(fight=id, square=square))
        return
    scene = _on_the_map(app, id)
    order = plan.planned(app, scene)
    if is_placing(app, scene):
        _lift_or_put_down(app, scene, square, token)
    elif order and template(scene, order) is not None:
        _aim(app, scene, replace(order, at=square))
    elif token and order and token != order.who and plan.most_targets(scene, order):
        plan.aim_at(app, id, token)
        app.announce(f"Target: {scene[token].name}.")
    elif token and (scene[token].standing or scene.actor is None):
        app.open(details.combatant, id=id, who=token)
    elif scene.actor:
        drag(app, id, scene.actor.id, square)


@action
def use_door(app: App, id: str, door: str) -> None:
    """Have the one acting walk up to a door and open or close it. An Override does so from afar."""
    scene = _on_the_map(app, id)
    if app.store.is_lent(scene.saved):
        if (who := plan.actor(app, scene)) is None:
            raise Refusal("Open a door on your own turn.")
        play(app, id, UseDoor(who=who.id, door=door))
    elif door_at(scene.field, door).state == "locked":
        app.open(markers.locked, kind="fight", id=id, door=door)
    elif is_placing(app, scene) or app.waived or scene.actor is None:
        markers.set_door(app, "fight", id, door)
    else:
        try:
            ahead.take_over(app, id)
            play(app, id, UseDoor(who=scene.actor.id, door=door))
        except Refusal as refusal:
            raise Refusal(str(refusal), waivable=True) from refusal


@action
def hide(app: App, id: str, who: str, hidden: bool) -> None:
    play(app, id, Hide(who=who, hidden=hidden))


def _lift_or_put_down(app: App, scene: Scene, square: Square, token: str) -> None:
    lifted = app.view(Lifted).token
    if token:
        app.set_view(Lifted("" if token == lifted else token))
        app.announce("Put down." if token == lifted else f"Choose a square for {scene[token].name}.")
    elif lifted in scene.fighters:
        drag(app, scene.saved.id, lifted, square)
    elif scene.field and any(each.at == square for each in scene.field.traps):
        app.open(markers.trap, kind="fight", id=scene.saved.id, at=square)


def _aim(app: App, scene: Scene, order: Order) -> None:
    assert scene.field
    under = space.under(scene, template(scene, order) or ())
    plan.set_plan(app, scene, replace(order, targets=tuple(each.id for each in under if each.id != order.who)))
    app.announce(f"It covers {', '.join(each.name for each in under) or 'nobody'}.")


@action
def drag(app: App, id: str, token: str, square: Square) -> None:
    """Move a token that was dragged.

    The one acting moves by the rules. Overriding a refusal puts the token there at no cost.
    """
    if (acting := _on_the_map(app, id).actor) and acting.id == token:
        ahead.take_over(app, id)
    scene = looked_at(app, app.store.need(Fight, id))
    assert scene.field
    scene.field.placed(token, square)
    if not app.live.plays(scene.saved, token) and app.store.is_lent(scene.saved):
        raise Refusal(f"{scene[token].name} is not yours to move.")
    if is_placing(app, scene) or app.waived:
        play(app, id, Order(do="place", who=token, at=square))
        app.set_view(Lifted())
        app.announce(f"{scene[token].name} is at {label(square)}.")
        return
    try:
        _walk(app, scene, token, square)
    except Refusal as refusal:
        raise Refusal(str(refusal), waivable=True) from refusal
    moved = looked_at(app, app.store.need(Fight, id))
    if (order := plan.planned(app, moved)) and order.at:
        _aim(app, moved, order)


def _walk(app: App, scene: Scene, token: str, square: Square) -> None:
    """Move the one acting to a square, Disengaging if that costs no more."""
    who = scene[token]
    go = action_costs.turn_for(scene, who)
    careful = moving.should_disengage(scene, who, go, moving.way_to(scene, who, square))
    play(app, scene.saved.id, Order(do="disengage" if careful else "move", who=token, at=square))
    turns = app.store.need(Fight, scene.saved.id).progress.turns
    if turns and turns[-1].who == token and turns[-1].actions < go.actions:
        app.say(f"That move took {who.name}'s Action.", undo=True)
