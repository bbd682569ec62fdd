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

DamageKind = Literal["plain", "piercing", "bullet", "non-lethal"]


@dataclass(frozen=True)
class HarmPicked:
    kind: DamageKind = "plain"


def controls(app: App, id: str, taking: str) -> Markup:
    """The amounts to tap, each calling the action `taking`."""
    return render(
        "components/sheet/harm.html", sheet=app.sheet(id), id=id, kind=app.view(HarmPicked).kind, taking=taking
    )


@dialog
def show(app: App, id: str) -> Markup:
    return Markup("<h2>Take damage</h2>{}").format(controls(app, id, "components.sheet.harm.take"))


@action
def set_kind(app: App, kind: DamageKind) -> None:
    app.set_view(HarmPicked(kind))


def taken(app: App, id: str, amount: int) -> Result:
    """Deal the picked kind of damage to a character.

    The kind goes back to plain, so that the next blow is never Piercing by oversight.
    """
    kind = app.view(HarmPicked).kind
    app.set_view(HarmPicked())
    piercing, lethal = kind in ("piercing", "bullet"), kind != "non-lethal"
    return told(take_hit(app.sheet(id), amount, app.dice, piercing=piercing, bullet=kind == "bullet", lethal=lethal))


@action
def take(app: App, id: str, amount: int) -> None:
    conclude(app, taken(app, id, amount))
    app.close()
