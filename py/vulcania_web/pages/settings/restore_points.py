"""Earlier states of the whole device. The browser takes and keeps them; one comes back as a backup would."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania_web.components.sharing import importing
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.files import read_file


@dataclass(frozen=True)
class Point:
    """A restore point.

    `when` is in milliseconds since 1970, and `label` is that in the device's own time and language.
    """

    when: int
    label: str
    characters: int
    changes: str = ""
    """What differs from the point before it."""


@action
def ask(app: App) -> None:
    app.command("list-restore-points")


@action
def show(app: App, points: tuple[Point, ...]) -> None:
    app.open(_listing, points=points)


@action
def look_at(app: App, when: int) -> None:
    app.command("open-restore-point", when=when)


@action
def compare(app: App, backup: str) -> None:
    importing.look_at(app, read_file(backup, app.catalogue))


def _listing(app: App, points: tuple[Point, ...]) -> Markup:
    return render("pages/settings/restore_points.html", points=points)
