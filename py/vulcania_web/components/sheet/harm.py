"""Picking the kind and amount of damage from a foe who is on the Narrator's paper."""

from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from vulcania.activities.recovery.wounds import TakeDamage
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

DamageKind = Literal["plain", "piercing", "bullet", "non-lethal", "hazard"]


@dataclass(frozen=True)
class HarmPicked:
    kind: DamageKind = "plain"


def controls(app: App, id: str, taking: str, *, hazards: bool = False) -> Markup:
    """Draw the amounts to tap, each calling the action `taking`. With `hazards`, it need not be an attack's."""
    values = {"sheet": app.sheet(id), "id": id, "kind": app.view(HarmPicked).kind, "taking": taking}
    return render("components/sheet/harm.html", hazards=hazards, **values)


@action
def set_kind(app: App, kind: DamageKind) -> None:
    app.set_view(HarmPicked(kind))


def picked(app: App, id: str, amount: int) -> TakeDamage:
    """Make the command for the picked kind of damage.

    The kind goes back to plain, so that the next blow is never Piercing by oversight.
    """
    kind = app.view(HarmPicked).kind
    app.set_view(HarmPicked())
    piercing, lethal = kind in ("piercing", "bullet"), kind != "non-lethal"
    return TakeDamage(
        who=id, amount=amount, piercing=piercing, bullet=kind == "bullet", lethal=lethal, hazard=kind == "hazard"
    )
