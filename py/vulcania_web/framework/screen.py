"""Drawing the page, and the dialog and toast over it."""

import traceback
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from vulcania.core.refusal import Refusal
from vulcania_web.framework import first_frame
from vulcania_web.framework.app_state import AppState, View
from vulcania_web.framework.navigation import Habits, tabs
from vulcania_web.framework.page_links import with_page_links
from vulcania_web.framework.routes import page_for
from vulcania_web.framework.templates import render

_CITING_THE_MAGAZINE = "#/narrator/tools"


class Page(NamedTuple):
    """The page as last drawn. Under a dialog it is kept, for as long as its `sources` are the same."""

    html: Markup = Markup()
    views: tuple[type, ...] = ()
    sources: object = None


class Screen:
    def __init__(self) -> None:
        self.shown: dict[str, Any] = {}
        """What the bridge is to show. If it is `unfinished`, the bridge asks again after a frame."""
        self._page = Page()
        self._dialog: object = None
        """Tells the dialog on show from another."""

    def draw(self, app: AppState, *, hurried: bool) -> None:
        """If `hurried`, leave out what cannot be seen yet of a new page or dialog, and give no page under a dialog."""
        stale = not app.dialogs or app.live.part or self._page.sources != app.sources(self._page.views)
        put_off = bool(hurried and stale and app.dialogs)
        if stale and not put_off:
            self._page = _drawn_page(app, hurried=hurried and app.route != self.shown.get("route"))
        top = app.dialogs and (len(app.dialogs), getattr(app.dialogs[-1], "func", None))
        with first_frame.drawing(hurried=hurried and top != self._dialog) as drawing:
            dialog = _drawn(app, app.dialogs[-1]) if app.dialogs else None
        self._dialog, unfinished = top, put_off or drawing.unfinished or self._page.sources is None
        if len(app.dialogs) < 2 and not unfinished:
            app.mistyped.keep_shown(app.route, self._page.html, dialog or "")
        app.set_view(habits := app.view(Habits).after(app.route, app.store))
        self.shown = {
            "route": app.route,
            "tabs": " ".join(tabs(habits, app.store, app.live)),
            "theme": app.preferences.theme,
            "page": None if put_off else self._page.html,
            "overlay": _linked(app, render("framework/overlay.html", app=app, dialog=dialog)),
            "unfinished": unfinished,
        }


def fault(error: Exception) -> Markup:
    return render("framework/fault.html", details="".join(traceback.format_exception(error)))


def _drawn_page(app: AppState, *, hurried: bool) -> Page:
    """An unfinished page has no sources, so that it is never kept."""
    app.views_read()
    with first_frame.drawing(hurried=hurried) as drawing:
        html = _drawn(app, lambda app: app.live.banner() + page_for(app.route)(app))
    if app.coach:
        html = _drawn(app, partial(app.coach, page=Markup(html)))
    if app.store.unsaved:
        html = render("framework/unsaved.html") + html
    views = app.views_read()
    return Page(_linked(app, html), views, None if drawing.unfinished else app.sources(views))


def _drawn(app: AppState, view: View) -> Markup:
    try:
        return view(app)
    except Refusal as refusal:
        return render("framework/nowhere.html", reason=str(refusal))
    except Exception as error:
        return fault(error)


def _linked(app: AppState, html: Markup) -> Markup:
    has_book = app.store.holds("book") and not app.route.startswith(_CITING_THE_MAGAZINE)
    return with_page_links(html) if has_book else html
