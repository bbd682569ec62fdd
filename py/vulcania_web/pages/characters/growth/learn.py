"""Each school's Arts as a tree that shows what is known, what is open and what is missing."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from markupsafe import Markup

from vulcania.catalogue.background import Art
from vulcania.character import learning
from vulcania.core.names import fold, has_words
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

ArtFilter = Literal["all", "now", "professional", "combat"]


@dataclass(frozen=True)
class LearnView:
    kind: ArtFilter = "all"
    words: str = ""


def page(app: App, id: str) -> Markup:
    """A search and "can learn now" give a list. Otherwise the schools are trees, folded unless they are begun."""
    sheet, view = app.sheet(id), app.view(LearnView)
    character = sheet.character
    arts = [art for art in sheet.catalogue.arts if view.kind in ("all", "now", art.type) and _matches(art, view.words)]
    lacking = {art.id: learning.lacks(sheet.build, art) for art in arts}
    unlocked = [art for art in arts if not (lacking[art.id] or art.id in character.arts)]
    begun = {art.school for art in sheet.catalogue.arts if art.id in character.arts}
    if view.kind == "now":
        arts = [art for art in unlocked if art.price <= character.money]
    listed = view.kind == "now" or bool(view.words.strip())
    return render(
        "pages/characters/growth/learn.html",
        app=app,
        character=character,
        rank=sheet.build.rank,
        view=view,
        lacking=lacking,
        unlocked=unlocked,
        listed=sorted(arts, key=lambda art: (not art.answers_to(view.words), art.school not in begun))
        if listed
        else None,
        begun=begun & {art.school for art in arts},
        schools=learning.schools(arts).items(),
    )


def _matches(art: Art, words: str) -> bool:
    """Whether each word is in its name, its school or what it does."""
    return not words or has_words(_text(art), words)


@cache
def _text(art: Art) -> str:
    features = (f"{feature.name} {feature.summary}" for feature in art.features)
    return fold(" ".join([art.name, *art.aliases, art.school, art.summary, *features]))


@dialog
def details(app: App, id: str, art: str) -> Markup:
    sheet = app.sheet(id)
    entry = sheet.catalogue.arts[art]
    return render(
        "pages/characters/growth/art.html",
        app=app,
        character=sheet.character,
        build=sheet.build,
        art=entry,
        needs=learning.needs(sheet.build, entry),
        choices=[choice for choice in sheet.build.choices if choice.entry is entry],
    )


@action
def show(app: App, kind: ArtFilter) -> None:
    app.set_view(replace(app.view(LearnView), kind=kind))


@action
def search(app: App, words: str) -> None:
    app.set_view(replace(app.view(LearnView), words=words))


@action
def learn(app: App, id: str, art: str, price: int) -> None:
    """Learn an Art. The dialog stays open if the Art has something to pick."""
    sheet = app.sheet(id)
    entry = sheet.catalogue.arts[art]
    app.store.put(learning.learn(sheet.build, entry, price, waived=app.waived))
    if not any(choice.entry is entry for choice in app.sheet(id).build.choices):
        app.close()
        app.say(f"Learned {entry.name}.", undo=True)


@action
def forget(app: App, id: str, art: str) -> None:
    sheet = app.sheet(id)
    entry = sheet.catalogue.arts[art]
    app.store.put(learning.forget(sheet.build, entry))
    app.close()
    app.say(f"Gave up {entry.name}.", undo=True)
