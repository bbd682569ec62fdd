"""Choosing the spirit that a quest is after."""

from markupsafe import Markup

from vulcania_magazine.quests.quest import Quarry, Quest
from vulcania_magazine.quests.tables import spirits
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_count, read_name
from vulcania_web.pages.more_tools.index import show


@dialog
def ask(app: App, sample: str = "") -> Markup:
    spirit = next((each for each in spirits() if each.id == sample), None)
    return render("pages/more_tools/quests/start.html", app=app, spirit=spirit)


@action
def create(app: App, sought: str, intensity: str, persistence: int | None = None, roam: bool = False) -> None:
    """Begin a quest. A shaman who roams needs no Lore roll, and takes what comes."""
    name = read_name("sought", sought or ("Any spirit" if roam else ""))
    spirit = Quarry(name=name, intensity=read_count("intensity", intensity, 1, 99), persistence=persistence)
    show(app, "quests", Quest(name=name, spirit=spirit, stage="search" if roam else "lore"))
