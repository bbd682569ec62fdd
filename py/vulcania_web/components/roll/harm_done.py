"""What a trap or a crash did to several characters at once, with the rolls and choices that are still open."""

from collections.abc import Sequence

from markupsafe import Markup

from vulcania.dice.log import Line
from vulcania.engine.play import Applied
from vulcania_web.components import playing
from vulcania_web.components.roll.script import saved_scene
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def tell(app: App, title: str, results: Sequence[Applied], *first: str) -> None:
    """Say what these commands did, in place of any dialog. A Gear of Fate on offer or a question opens one."""
    app.dialogs = []
    lines = (line for each in results for line in each.events[len(each.retracted) :])
    news = " ".join(filter(None, (*first, *map(_worded, lines))))
    app.say(news or "Nobody is harmed.", undo=True)
    rolled = [each.state.saved for each in results if each.state.saved.ask or any(line.roll for line in each.events)]
    still_open = (s.id for s in rolled if s.script and (s.ask or any(each.offers for each in s.script.thrown)))
    if scenes := tuple(dict.fromkeys(still_open)):
        app.open(_open_rolls, title=title, scenes=scenes)


def _worded(line: Line) -> str:
    roll = line.roll
    return f"{roll.test.who} tests {roll.test.name}: {roll.verdict}." if roll else line.text


def _open_rolls(app: App, title: str, scenes: tuple[str, ...]) -> Markup:
    found = (saved_scene(app, id) for id in scenes)
    return render(
        "components/roll/harm_done.html", title=title, ids=scenes, scenes=[s for s in found if s and s.script]
    )


@action
def done(app: App, scenes: tuple[str, ...]) -> None:
    for saved in filter(None, (saved_scene(app, id) for id in scenes)):
        playing.let_go(app, saved)
    app.close()
