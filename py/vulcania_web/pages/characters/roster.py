"""The front page: the characters on this device, and the ways to get one. It reads only a page of them."""

from dataclasses import dataclass, replace
from math import ceil

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.character.inventory.outfit import fresh_copy
from vulcania.core.names import alphabetical, fold, unused
from vulcania_web.components.pregens import PITCHES, pregens
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.storage.store import PREFIX

PER_PAGE = 12


@dataclass(frozen=True)
class RosterView:
    words: str = ""
    page: int = 0


def page(app: App) -> Markup:
    browsing, names = app.view(RosterView), app.store.names(Character)
    words = fold(browsing.words)
    keys = sorted((alphabetical(name), key) for key, name in names.items() if words in fold(name))
    pages = max(1, ceil(len(keys) / PER_PAGE))
    at = min(browsing.page, pages - 1)
    shown = [app.store.at(key) for _, key in keys[at * PER_PAGE :][:PER_PAGE]]
    return render(
        "pages/characters/roster.html",
        app=app,
        count=len(names),
        searchable=len(names) > PER_PAGE or bool(browsing.words),
        browsing=replace(browsing, page=at),
        pages=pages,
        characters=[(character, _background(app, character)) for character in shown if character],
        drafts={id: app.store.at(f"{PREFIX}draft:{id}") for id in ("new", "paper")},
        pregens=pregens().values(),
        pitches=PITCHES,
    )


def _background(app: App, character: Character) -> str:
    catalogue = app.catalogue.with_homebrew(character.homebrew)
    entries = (catalogue.origins.get(character.origin), catalogue.past_experiences.get(character.past_experience))
    return " ".join(entry.name for entry in entries if entry)


@action
def browse(app: App, words: str = "", page: int = 0) -> None:
    app.set_view(RosterView(words, page))


@action
def play(app: App, pregen: str) -> None:
    """Start playing a ready-made character. A second copy of a ready-made character gets a number after its name."""
    character, taken = pregens()[pregen], {*app.store.names(Character).values()}
    copy = replace(fresh_copy(character), name=unused(character.name, taken))
    app.store.put(copy)
    app.go(address("characters", copy.id))
