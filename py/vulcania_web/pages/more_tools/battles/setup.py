"""Describing the two forces and the battle's options."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from vulcania.catalogue.airships import airship, airships
from vulcania.core.names import id_at
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania_magazine.battles import turns
from vulcania_magazine.battles.battle import LARGEST_FORCE, Battle, Squadron, TurnLength, Unit
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_count, read_name
from vulcania_web.pages.more_tools.index import advance, show


@action
def create(app: App) -> None:
    taken = {battle.name for battle in app.store.all(Battle)}
    names = (f"Battle {number}" for number in range(1, len(taken) + 2))
    show(app, "battles", Battle(name=next(name for name in names if name not in taken)))


@action
def change(app: App, id: str, **fields: Any) -> None:
    app.store.put(_changed(app.store.need(Battle, id), fields))


@action
def begin(app: App, id: str, **fields: Any) -> None:
    battle = _changed(app.store.need(Battle, id), fields)
    for side in turns.SIDES:
        if not battle.size(side):
            field = "soldiers" if battle.ground else "structure"
            raise FieldRefusal(f"{field}-{side}", f"A force cannot be empty: type its {field.title()}.")
    advance(app, turns.begin(battle, app.dice))


@action
def toggle_unit(app: App, id: str, side: int, unit: Unit) -> None:
    battle = app.store.need(Battle, id)
    app.store.put(battle.with_force(side, units=tuple(sorted({*battle.forces[side].units} ^ {unit}))))


@dialog
def ask_airships(app: App, id: str, side: int) -> Markup:
    models = [(each.id, f"{each.name}, Hull {each.hull}") for each in airships()]
    return render("pages/more_tools/battles/airship.html", app=app, id=id, side=side, models=models)


@action
def add_airships(app: App, id: str, side: int, model: str, count: str) -> None:
    battle, entry = app.store.need(Battle, id), airship(model)
    squadron = Squadron(name=entry.name, hull=entry.hull, count=read_count("count", count, 1, 999_999))
    app.store.put(battle.with_force(side, fleet=(*battle.forces[side].fleet, squadron)))
    app.close()


@action
def remove_airships(app: App, id: str, side: int, squadron: str) -> None:
    battle = app.store.need(Battle, id)
    fleet = battle.forces[side].fleet
    kept = tuple(each for at, each in enumerate(fleet) if id_at(fleet, at) != squadron)
    app.store.put(battle.with_force(side, fleet=kept))


def _changed(battle: Battle, fields: dict[str, Any]) -> Battle:
    """The battle with the typed fields. A force's fields are named like `tactics-0`; the battle's own have no side."""
    for field, typed in fields.items():
        name, _, side = field.partition("-")
        change: dict[str, Any] = {name: _value(name, field, typed)}
        battle = battle.with_force(int(side), **change) if side else replace(battle, **change)
    return battle


def _value(name: str, field: str, typed: Any) -> object:
    match name:
        case "name":
            return read_name(field, typed)
        case "soldiers" | "structure":
            return read_count(field, typed, 0, LARGEST_FORCE - 1)
        case "tech_level":
            return read_count(field, typed, 0, 99) if typed.strip() else None
        case "training" | "tactics" | "conditions" | "leadership" | "ambusher":
            return None if typed == "" else int(typed)
        case "ground" | "sabotage" | "longer" | "tech_defense":
            return bool(typed)
        case "turn_length":
            return read(typed, TurnLength)  # type: ignore[arg-type]
    raise Refusal("A battle has no such setting.")
