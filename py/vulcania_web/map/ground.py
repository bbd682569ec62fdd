"""A fight as a scene for the map: its tokens, where the one acting can go, and what their template covers."""

from dataclasses import dataclass, replace
from functools import lru_cache

from markupsafe import Markup

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import Square
from vulcania.battlefield.movement import reachable
from vulcania.combat import attacks, budget, facts, moving, powers, space
from vulcania.combat.bout import Bout
from vulcania.combat.fighter import Fighter, NumberNeeded
from vulcania.combat.maneuvers import COVER_FIRE_AREA
from vulcania.combat.orders import Order
from vulcania_web.app import App
from vulcania_web.fight.order import notes_on
from vulcania_web.fight.plan import arm_for, planned, power_for
from vulcania_web.map.editing import Editing, toolbox
from vulcania_web.map.scene import Scene, Token, draw
from vulcania_web.templates import render

NOWHERE: frozenset[Square] = frozenset()


@dataclass(frozen=True)
class Lifted:
    """The token that the next tap puts down, while the Narrator places them freely."""

    token: str = ""


def is_placing(app: App, bout: Bout) -> bool:
    return app.view(Editing).open == bout.fight.id or bout.phase == "opening"


def pane(app: App, bout: Bout) -> Markup:
    if bout.field is None:
        return Markup()
    id, editing, placing = bout.fight.id, app.view(Editing), is_placing(app, bout)
    order = None if placing or bout.fight.ask else planned(app, bout)
    scene = Scene(
        field=bout.field,
        tokens=(),
        swarms=swarms(bout),
        on_tap="map.touches.tap",
        on_drag="map.touches.drag",
        arguments={"id": id},
    )
    if editing.open == id and editing.brush:
        hint = "Drag to paint. Two fingers move the map."
        scene = replace(scene, tokens=tokens(bout), on_paint="map.editing.paint", arguments={"kind": "fight", "id": id})
    elif placing:
        hint = "Drag anyone into place, or tap them and then a square."
        scene = replace(scene, tokens=tokens(bout, {app.view(Lifted).token}))
    else:
        area = template(bout, order) if order else None
        targeted = {each.id for each in space.under(bout, area)} if area else set(order.targets if order else ())
        near, far = (NOWHERE, NOWHERE) if bout.fight.ask or area else reach(bout)
        hint = "Tap to aim, drag to move." if area is not None else _bearing(bout, order)
        scene = replace(
            scene, tokens=tokens(bout, targeted), reach=near, further=far, marked=area or _charge(bout, order)
        )
    bar = render("map/ground_bar.html", id=id, hint=hint, editing=editing.open == id)
    tools = toolbox(app, "fight", id, brushes=True) if editing.open == id else ""
    return render("map/ground.html", drawn=draw(scene, bar), tools=tools)


def tokens(bout: Bout, targeted: set[str] | None = None, *, secret: bool = False) -> list[Token]:
    """With `secret`, the adversaries' numbers are left out."""
    assert bout.field
    found, actor, positions = [], bout.actor, bout.field.positions
    for who in bout.fighters.values():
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
            )
        )
    return found


def swarms(bout: Bout) -> frozenset[Square]:
    found = (each for each in space.present(bout.fighters.values()) if each.form.spread > 1)
    return frozenset(square for each in found for square in space.filled(bout, each))


def public_notes(who: Fighter) -> tuple[str, ...]:
    """What the players can see of an adversary: its conditions and that it is hurt, but no tally."""
    hurt = ["Hurt"] * (who.standing and bool(who.wounds_lost > 0 or who.non_lethal))
    return (*(note for note in notes_on(who) if not note[0].isdigit()), *hurt)


def reach(bout: Bout) -> tuple[frozenset[Square], frozenset[Square]]:
    """Where the one acting can go and keep their Action, and where by spending it."""
    who = bout.actor
    if who is None or bout.field is None or not who.standing or budget.hindered_by(who, "no-movement"):
        return NOWHERE, NOWHERE
    try:
        pace = moving.speed(bout, who)
    except NumberNeeded:
        return NOWHERE, NOWHERE
    go = bout.turns[-1]
    maneuvers, actions = budget.maneuvers_left(who, go), budget.actions_left(who, go)
    if "no-maneuvers" in who.form.rules or (maneuvers and "action-or-maneuver" in who.form.rules):
        actions = 0
    through, ignoring = space.passage(bout, who)
    near = go.steps + pace * maneuvers
    places = tuple(bout.field.positions.items())
    far = near + pace * actions
    close, further = _reach(bout.field.rows, places, who.id, near, far, frozenset(through), frozenset(ignoring))
    return frozenset(square for square in close if moving.may_end_at(bout, who, go, square)), further


@lru_cache(maxsize=4)
def _reach(
    rows: tuple[str, ...],
    places: tuple[tuple[str, Square], ...],
    mover: str,
    near: int,
    far: int,
    through: frozenset[str],
    ignoring: frozenset[str],
) -> tuple[frozenset[Square], frozenset[Square]]:
    """Most taps move nobody, so the search is kept."""
    costs = reachable(Battlefield(rows=rows, positions=dict(places)), mover, far, through=through, ignoring=ignoring)
    within = frozenset(square for square, cost in costs.items() if cost <= near)
    return within if near else NOWHERE, frozenset(costs) if far > near else NOWHERE


def template(bout: Bout, order: Order) -> frozenset[Square] | None:
    """The squares that the order would cover: none until it is aimed, and None if it has no area."""
    who, cover = bout[order.who], space.squares
    area = COVER_FIRE_AREA if order.do == "cover-fire" else None
    if arm := arm_for(who, order):
        area = attacks.area_of(bout, who, order)
    elif (held := power_for(who, order)) and powers.aims_at(held) == "area":
        area, cover = held.effect.area, space.landing
    aim = order.at or space.square_of(bout, bout[order.targets[0]] if order.targets else None)
    if area and arm and facts.rule(bout, who, "bursts-around", arm=arm):
        aim = space.square_of(bout, who)
    return frozenset(cover(bout, who, area, aim) if aim else ()) if area else None


def _charge(bout: Bout, order: Order | None) -> frozenset[Square]:
    if order is None or "charge" not in order.ways or not order.targets:
        return NOWHERE
    return frozenset(moving.way_towards(bout, bout[order.who], bout[order.targets[0]], straight=True) or ())


def _bearing(bout: Bout, order: Order | None) -> str:
    if order is None or not order.targets or order.targets[0] == order.who:
        return "Tap a square to move, or someone to target them." if order else "Tap a square to move."
    who, target = bout[order.who], bout[order.targets[0]]
    cover = space.cover(bout, who, target)
    view = ", out of sight" if not space.sees(bout, who, target) else f", cover +{cover}" if cover else ""
    return f"{target.name}: {space.distance(bout, who, target)} cubitus{view}."
