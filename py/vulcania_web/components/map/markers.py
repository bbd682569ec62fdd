"""The dialogs for what is set on a square or an edge: a label, a trap and a locked door."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.calls.hazards import props, traps
from vulcania.activities.fights.scenery import door_at, trap_named
from vulcania.battlefield import grid
from vulcania.battlefield.drafting import with_door
from vulcania.battlefield.fixtures import LONGEST_LABEL, DoorState, Label, SetTrap, TrapState
from vulcania.battlefield.grid import Square
from vulcania_web.components.map.records import changing, map_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def label(app: App, kind: str, id: str, at: Square) -> Markup:
    written = next((each for each in map_of(app, kind, id).labels if each.at == at), None)
    place = {"kind": kind, "id": id, "at": at}
    return render("components/map/label.html", app=app, written=written, place=place, square=grid.label(at))


@action
def write(app: App, kind: str, id: str, at: Square, text: str, secret: bool = False) -> None:
    """Write a square's label. With no text, it has none."""
    text = " ".join(text.split())
    if len(text) > LONGEST_LABEL:
        raise FieldRefusal("text", f"A label has at most {LONGEST_LABEL} letters.")
    with changing(app, kind, id) as draft:
        others = tuple(each for each in draft.field.labels if each.at != at)
        draft.field = replace(draft.field, labels=(*others, Label(text=text, at=at, secret=secret)) if text else others)
    app.close()


@dialog
def trap(app: App, kind: str, id: str, at: Square) -> Markup:
    laid = next((each for each in map_of(app, kind, id).traps if each.at == at), None)
    return render(
        "components/map/trap.html",
        laid=laid,
        book=laid and trap_named(laid.trap),
        traps=traps(),
        place={"kind": kind, "id": id, "at": at},
        square=grid.label(at),
    )


@action
def set_trap(app: App, kind: str, id: str, at: Square, trap: str, state: TrapState = "hidden") -> None:
    """Lay a trap on a square, or say what has become of it. With no `trap`, the square has none."""
    with changing(app, kind, id) as draft:
        others = tuple(each for each in draft.field.traps if each.at != at)
        draft.field = replace(draft.field, traps=(*others, SetTrap(trap=trap, at=at, state=state)) if trap else others)
    app.close()


@dialog
def locked(app: App, kind: str, id: str, door: str) -> Markup:
    ways = [prop for prop in props().values() if prop.sort != "wall" and prop.difficulty]
    return render("components/map/locked.html", ways=ways, place={"kind": kind, "id": id, "door": door})


@action
def set_door(app: App, kind: str, id: str, door: str, state: DoorState | None = None) -> None:
    """Open or close a door by the Narrator's hand."""
    with changing(app, kind, id) as draft:
        found = door_at(draft.field, door)
        state = state or ("closed" if found.state == "open" else "open")
        draft.field = with_door(draft.field, found, state)
    app.dialogs = []
    app.announce(f"The door is {state}.")
