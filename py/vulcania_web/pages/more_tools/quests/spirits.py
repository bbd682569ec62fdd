"""The article's sample spirits, as stat cards."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania_magazine.quests.tables import spirits
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.long_lists import start_of
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Filter:
    kind: str = ""


def page(app: App) -> Markup:
    chosen = app.view(Filter).kind
    return render(
        "pages/more_tools/quests/spirits.html",
        kinds=[(kind, kind.title()) for kind in sorted({spirit.kind for spirit in spirits()})],
        chosen=chosen,
        spirits=start_of(app, "spirits", [spirit for spirit in spirits() if chosen in ("", spirit.kind)], 12),
    )


@action
def choose(app: App, kind: str) -> None:
    app.set_view(Filter(kind))
