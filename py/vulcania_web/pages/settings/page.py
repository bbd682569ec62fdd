"""The settings page."""

from dataclasses import replace

from markupsafe import Markup

from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.settings import data
from vulcania_web.storage.preferences import Theme


def page(app: App) -> Markup:
    return render("pages/settings/page.html", app=app, data=data.section(app))


@action
def set_theme(app: App, theme: Theme) -> None:
    app.store.put(replace(app.preferences, theme=theme))
