"""What a trap or a crash did to several characters at once, with the rolls and choices that are still open."""

from collections.abc import Sequence

from markupsafe import Markup

from vulcania.dice.log import Line
from vulcania.engine.play import Applied
from vulcania.engine.state.script import Given
from vulcania_web.components import playing
from vulcania_web.components.roll.script import saved_scene
from vulcania_web.framework import shell
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def tell(app: App, title: str, results: Sequence[Applied], *first: str) -> None:
    """Say what these commands did, in place of any dialog. A Gear of Fate on offer or a question opens one."""
    app.dialogs = []
    scenes = tuple(dict.fromkeys(each.state.saved.id for each in results if _is_open(each)))
    settled = (each for each in results if not _is_open(each))
    lines = (line for each in settled for line in each.events[len(each.retracted) :])
    news = " ".join(filter(None, (*first, *map(_worded, lines))))
    if scenes:
        app.open(_open_rolls, title=title, news=news, scenes=scenes)
        app.announce(" ".join(_worded(line) for each in results for line in each.events))
    else:
        app.say(news or "Nobody is harmed.", undo=True)


def _is_open(result: Applied) -> bool:
    script = result.state.saved.script
    rolled = any(line.roll for line in result.events)
    return script is not None and bool(script.ask or (rolled and any(each.offers for each in script.thrown)))


def _worded(line: Line) -> str:
    roll = line.roll
    return f"{roll.test.who} tests {roll.test.name}: {roll.verdict}." if roll else line.text


def _open_rolls(app: App, title: str, news: str, scenes: tuple[str, ...]) -> Markup:
    found = [each for id in scenes if (each := saved_scene(app, id)) and each.script]
    return render("components/roll/harm_done.html", title=title, news=news, ids=scenes, scenes=found)


@action
def done(app: App, scenes: tuple[str, ...]) -> None:
    for saved in filter(None, (saved_scene(app, id) for id in scenes)):
        playing.let_go(app, saved)
    app.close()


@action
def undo(app: App, scenes: tuple[str, ...]) -> None:
    """Take back the latest Gear or choice or, with none, the harm itself, which closes the dialog."""
    before = _commands(app, scenes)
    shell.undo(app)
    if _commands(app, scenes) != before:
        app.close()


def _commands(app: App, scenes: tuple[str, ...]) -> list[Given]:
    return [each.script.commands[0] for id in scenes if (each := saved_scene(app, id)) and each.script]
