"""A dose that someone else gives the character."""

from markupsafe import Markup

from vulcania.activities.sheet.uses import Dosed
from vulcania.engine.rules.dosing import DOSES
from vulcania_web.components.roll.using import start_dose
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def show(app: App, id: str) -> Markup:
    items = app.sheet(id).catalogue.items
    groups = {category: [item for item in items if item.category == category] for category in DOSES}
    return render("pages/recovery/dosed.html", id=id, groups=groups)


@action
def take(app: App, id: str, item: str) -> None:
    start_dose(app, Dosed(who=id, item=item), id, item)
