"""The sheet's Take damage dialog."""

from markupsafe import Markup

from vulcania_web.components.recovery.recording import record
from vulcania_web.components.sheet import harm
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App


@dialog
def show(app: App, id: str) -> Markup:
    return Markup("<h2>Take damage</h2>{}").format(
        harm.controls(app, id, "components.recovery.damage.take", hazards=True)
    )


@action
def take(app: App, id: str, amount: int) -> None:
    app.close()
    record(app, harm.picked(app, id, amount))
