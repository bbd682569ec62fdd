"""Actions that any page can use."""

from markupsafe import Markup

from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def menu(app: App) -> Markup:
    return render("framework/menu.html")


@action
def go(app: App, route: str) -> None:
    """Follow a dialog's link, closing the dialog even if the page is the one that it lies over."""
    app.go(route)


@action
def close(app: App) -> None:
    app.close()


@action
def dismiss(app: App) -> None:
    app.toast = None


@action
def undo(app: App, key: str = "") -> None:
    step = app.history.undo(key)
    app.mistyped.forget_under(app.route)
    app.say(f"Undone: “{step.words}”")


@action
def override(app: App) -> None:
    """The Narrator has the last word: run the refused action with its rule waived."""
    if app.waiting:
        app.waiting.waived = True
        app.resume()


@action
def copy(app: App, text: str) -> None:
    app.command("copy", text=text)


@action
def copied(app: App) -> None:
    """The browser reports that the text is on the clipboard."""
    app.say("Copied.")


@action
def refuse(app: App, reason: str) -> None:
    """The browser could not do what was asked of it."""
    raise Refusal(reason)
