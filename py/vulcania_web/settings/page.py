"""The settings page."""

from dataclasses import replace

from markupsafe import Markup

from vulcania_web.actions import action
from vulcania_web.app import App
from vulcania_web.keeping import data
from vulcania_web.settings.preferences import Theme
from vulcania_web.templates import render


def page(app: App) -> Markup:
    return render("settings/page.html", app=app, data=data.section(app))


@action
def set_theme(app: App, theme: Theme) -> None:
    app.store.put(replace(app.preferences, theme=theme))
