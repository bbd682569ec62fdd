"""Taking damage from a foe who is on the Narrator's paper."""

from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from vulcania.activities.sheet.alone import take_hit
from vulcania.character.tasks import Result, told
from vulcania_web.components.sheet.time import conclude
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

Kind = Literal["plain", "piercing", "bullet", "non-lethal"]


@dataclass(frozen=True)
class Blow:
    kind: Kind = "plain"


def controls(app: App, id: str, taking: str) -> Markup:
    """The amounts to tap, each calling the action `taking`."""
    return render("components/sheet/harm.html", sheet=app.sheet(id), id=id, kind=app.view(Blow).kind, taking=taking)


@dialog
def show(app: App, id: str) -> Markup:
    return Markup("<h2>Take damage</h2>{}").format(controls(app, id, "components.sheet.harm.take"))


@action
def set_kind(app: App, kind: Kind) -> None:
    app.set_view(Blow(kind))


def taken(app: App, id: str, amount: int) -> Result:
    """The kind goes back to plain, so that the next blow is never Piercing by oversight."""
    kind = app.view(Blow).kind
    app.set_view(Blow())
    piercing, lethal = kind in ("piercing", "bullet"), kind != "non-lethal"
    return told(take_hit(app.sheet(id), amount, app.dice, piercing=piercing, bullet=kind == "bullet", lethal=lethal))


@action
def take(app: App, id: str, amount: int) -> None:
    conclude(app, taken(app, id, amount))
    app.close()
