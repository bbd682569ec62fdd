"""Giving one of a character's commands from their sheet, and telling what came of it."""

from vulcania.engine.state.command import Command
from vulcania_web.components import playing
from vulcania_web.components.roll import panel
from vulcania_web.framework.app import App


def record(app: App, command: Command, title: str = "", *, otherwise: str = "", evident: int = 0) -> None:
    """Give a command at once. If it rolls, the panel shows that under `title`, with its Gears and choices.

    Otherwise a toast tells it, unless it wrote no more lines than are `evident` on the page anyway.
    """
    applied = playing.give_for(app, command)
    told = " ".join(line.text for line in applied.events if line.text) or otherwise
    if any(line.roll for line in applied.events):
        scene, said = applied.state.saved.id, applied.events
        app.set_view(
            panel.RollPanel(command, title, repeats=False, judged=False, given=command, scene=scene, said=said)
        )
        app.dialogs = []
        app.open(panel.over_page)
    elif len(applied.events) > evident or otherwise:
        app.say(told, undo=True)
        return
    app.announce(told)


def attempt(app: App, command: Command) -> None:
    """Open the panel for a command's Test, or give the command at once if it has none."""
    if panel.previewed(app, command, waived=app.waived).test:
        panel.open_panel(app, command)
    else:
        record(app, command)
