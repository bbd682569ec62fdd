"""A fight as a scene for the map: its tokens, where the one acting can go, and what their template covers."""

from dataclasses import dataclass, replace
from functools import lru_cache

from markupsafe import Markup

from vulcania.activities.fights.scenery import trap_named
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fixtures import Door
from vulcania.battlefield.grid import Square, label
from vulcania.battlefield.movement import reachable
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import action_costs, attacks, moving, powers
from vulcania.engine.rules.maneuvers import COVER_FIRE_AREA
from vulcania.engine.state.concealment import concealed
from vulcania.engine.state.fighter import Fighter, NumberNeeded
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania_web.components.map.drawing import Drawing, Token, draw
from vulcania_web.components.map.editing import Editing, toolbox, with_brush
from vulcania_web.components.map.editing import hint as brush_hint
from vulcania_web.components.map.likeness import likeness
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.fight.order import notes_on
from vulcania_web.pages.fight.plan import actor, arm_for, planned, power_for

NOWHERE: frozenset[Square] = frozenset()


@dataclass(frozen=True)
class Lifted:
    """The token that the next tap puts down, while the Narrator places them freely."""

    token: str = ""


def is_placing(app: App, scene: Scene) -> bool:
    placing = app.view(Editing).open == scene.saved.id or scene.phase == "opening"
    return placing and not app.store.is_lent(scene.saved)


def pane(app: App, scene: Scene) -> Markup:
    if scene.field is None:
        return Markup()
    id, editing, placing = scene.saved.id, app.view(Editing), is_placing(app, scene)
    order = None if placing or scene.saved.ask else planned(app, scene)
    guest, pointing = app.store.is_lent(scene.saved), app.live.pointing
    watching = guest and not order and (scene.saved.ask is not None or actor(app, scene) is None)
    drawing = Drawing(
        field=scene.field,
        tokens=(),
        swarms=swarms(scene),
        on_tap="pages.fight.map.touches.tap",
        on_drag="pages.fight.map.touches.drag",
        on_door="pages.fight.map.touches.use_door",
        arguments={"id": id},
        for_players=guest,
    )
    if editing.open == id and editing.brush:
        hint = brush_hint(app)
        drawing = with_brush(app, replace(drawing, tokens=tokens(scene)), "fight", id)
    elif placing:
        hint = "Drag anyone into place, or tap them and then a square."
        drawing = replace(drawing, tokens=tokens(scene, {app.view(Lifted).token}))
    else:
        area = template(scene, order) if order else None
        targeted = {each.id for each in space.under(scene, area)} if area else set(order.targets if order else ())
        near, far = (NOWHERE, NOWHERE) if scene.saved.ask or area or watching else reach(scene)
        hint = "Tap to aim, drag to move." if area is not None else _bearing(scene, order)
        drawing = replace(
            drawing, tokens=tokens(scene, targeted), reach=near, further=far, marked=area or _charge(scene, order)
        )
    if watching:
        hint = "Tap a square to point at it."
    if pointing.square and not drawing.marked:
        drawing = replace(drawing, marked=frozenset([pointing.square]))
        hint = f"{pointing.name} points at {label(pointing.square)}."
    bar = render("pages/fight/map/ground_bar.html", id=id, hint=hint, guest=guest, editing=editing.open == id)
    tools = toolbox(app, "fight", id, brushes=True) if editing.open == id else ""
    sprung = [(each.at, trap_named(each.trap)) for each in scene.field.traps if each.state == "sprung" and not guest]
    return render("pages/fight/map/ground.html", id=id, drawn=draw(drawing, bar), tools=tools, sprung=sprung)


def tokens(scene: Scene, targeted: set[str] | None = None, *, secret: bool = False) -> list[Token]:
    """A token for each combatant. With `secret`, the adversaries' numbers are left out."""
    assert scene.field
    found, actor, positions = [], scene.actor, scene.field.positions
    unseen = concealed(scene.fighters.values(), scene.field)
    for who in scene.fighters.values():
        hidden = secret and who.side == "foes"
        left = None if hidden else who.wounds_left
        found.append(
            Token(
                id=who.id,
                name=who.name,
                square=positions[who.id],
                hostile=who.side == "foes",
                gauge="" if left is None else str(left),
                conditions=public_notes(who) if hidden else tuple(notes_on(who)),
                about="" if left is None else f"{left} of {who.wounds} Wounds",
                active=who is actor,
                targeted=who.id in (targeted or ()),
                down=not who.standing,
                unseen=who.id in unseen,
                likeness=likeness(who, secret=hidden),
            )
        )
    return found


def swarms(scene: Scene) -> frozenset[Square]:
    found = (each for each in space.present(scene.fighters.values()) if each.stats.spread > 1)
    return frozenset(square for each in found for square in space.filled(scene, each))


def public_notes(who: Fighter) -> tuple[str, ...]:
    """What the players can see of an adversary: its conditions and that it is hurt, but no tally."""
    hurt = ["Hurt"] * (who.standing and bool(who.wounds_lost > 0 or who.non_lethal))
    return tuple(dict.fromkeys((*(note for note in notes_on(who) if not note[0].isdigit()), *hurt)))


def reach(scene: Scene) -> tuple[frozenset[Square], frozenset[Square]]:
    """Where the one acting can go and keep their Action, and where by spending it."""
    who = scene.actor
    if who is None or scene.field is None or not who.standing or action_costs.hindered_by(who, "no-movement"):
        return NOWHERE, NOWHERE
    try:
        pace = moving.speed(scene, who)
    except NumberNeeded:
        return NOWHERE, NOWHERE
    go = scene.turns[-1]
    maneuvers, actions = action_costs.maneuvers_left(who, go), action_costs.actions_left(who, go)
    if "no-maneuvers" in who.stats.rules or (maneuvers and "action-or-maneuver" in who.stats.rules):
        actions = 0
    through, ignoring = space.passage(scene, who)
    near = go.steps + pace * maneuvers
    places = tuple(scene.field.positions.items())
    far = near + pace * actions
    if (left := moving.allowance(who)) is not None:
        near, far = min(near, left), min(far, left)
    ground = (scene.field.rows, scene.field.walls, scene.field.doors)
    close, further = _reach(ground, places, who.id, near, far, frozenset(through), frozenset(ignoring))
    return frozenset(square for square in close if moving.may_end_at(scene, who, go, square)), further


@lru_cache(maxsize=4)
def _reach(
    ground: tuple[tuple[str, ...], tuple[str, ...], tuple[Door, ...]],
    places: tuple[tuple[str, Square], ...],
    mover: str,
    near: int,
    far: int,
    through: frozenset[str],
    ignoring: frozenset[str],
) -> tuple[frozenset[Square], frozenset[Square]]:
    """Search for the squares in reach. Most taps move nobody, so the search is kept."""
    field = Battlefield(rows=ground[0], walls=ground[1], doors=ground[2], positions=dict(places))
    costs = reachable(field, mover, far, through=through, ignoring=ignoring)
    within = frozenset(square for square, cost in costs.items() if cost <= near)
    return within if near else NOWHERE, frozenset(costs) if far > near else NOWHERE


def template(scene: Scene, order: Order) -> frozenset[Square] | None:
    """The squares that the order would cover: none until it is aimed, and None if it has no area."""
    who, cover = scene[order.who], space.squares
    area = COVER_FIRE_AREA if order.do == "cover-fire" else None
    if arm := arm_for(who, order):
        area = attacks.area_of(scene, who, order)
    elif (held := power_for(who, order)) and powers.aims_at(held) == "area":
        area, cover = held.effect.area, space.landing
    aim = order.at or space.square_of(scene, scene[order.targets[0]] if order.targets else None)
    if area and arm and facts.rule(scene, who, "bursts-around", arm=arm):
        aim = space.square_of(scene, who)
    return frozenset(cover(scene, who, area, aim) if aim else ()) if area else None


def _charge(scene: Scene, order: Order | None) -> frozenset[Square]:
    if order is None or "charge" not in order.ways or not order.targets:
        return NOWHERE
    return frozenset(moving.way_towards(scene, scene[order.who], scene[order.targets[0]], straight=True) or ())


def _bearing(scene: Scene, order: Order | None) -> str:
    if order is None or not order.targets or order.targets[0] == order.who:
        return "Tap a square to move, or someone to target them." if order else "Tap a square to move."
    who, target = scene[order.who], scene[order.targets[0]]
    cover = space.cover(scene, who, target)
    view = ", out of sight" if not space.sees(scene, who, target) else f", cover +{cover}" if cover else ""
    arm = arm_for(who, order)
    blockable = arm and arm.ranged and not facts.rule(scene, who, "shoots-past-allies", arm=arm)
    if blockable and (friend := space.friend_in_the_way(scene, who, target)):
        view = f", {friend.name} is in the way"
    return f"{target.name}: {space.distance(scene, who, target)} cubitus{view}."
