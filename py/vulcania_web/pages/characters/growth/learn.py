"""Each school's Arts as a tree that shows what is known, what is open and what is missing."""

from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from vulcania.character import learning
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

ArtFilter = Literal["all", "professional", "combat"]


@dataclass(frozen=True)
class LearnView:
    kind: ArtFilter = "all"


def page(app: App, id: str) -> Markup:
    sheet, kind = app.sheet(id), app.view(LearnView).kind
    arts = [art for art in sheet.catalogue.arts if kind in ("all", art.type)]
    begun = {art.school for art in arts if art.id in sheet.character.arts}
    schools = learning.schools(arts).items()
    return render(
        "pages/characters/growth/learn.html",
        app=app,
        character=sheet.character,
        rank=sheet.build.rank,
        kind=kind,
        lacking={art.id: learning.lacks(sheet.build, art) for art in arts},
        sections={
            "Your schools": [each for each in schools if each[0] in begun],
            "Other schools" if begun else "Schools": [each for each in schools if each[0] not in begun],
        },
    )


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
    app.set_view(LearnView(kind))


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
