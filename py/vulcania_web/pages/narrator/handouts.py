"""A handout that belongs to no scene: one made up at the table, or one that was handed out before."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania_web.components.handouts import ways
from vulcania_web.components.story.library import within_limit
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@action
def new(app: App) -> None:
    app.store.put(handout := Handout(name="A note"))
    app.open(form, id=handout.id)


@dialog
def form(app: App, id: str) -> Markup:
    return render("pages/narrator/handouts.html", app=app, handout=app.store.need(Handout, id), ways=ways(app, id))


@action
def name(app: App, id: str, title: str) -> None:
    app.store.put(replace(app.store.need(Handout, id), name=within_limit("title", title).strip() or "A handout"))


@action
def write(app: App, id: str, words: str) -> None:
    app.store.put(replace(app.store.need(Handout, id), text=within_limit("words", words)))


@action
def picture(app: App, id: str, picture: str) -> None:
    app.store.put(replace(app.store.need(Handout, id), picture=picture))


@action
def delete(app: App, id: str) -> None:
    app.store.delete(app.store.need(Handout, id))
    app.close()
    app.say("Removed here. Whoever was handed it keeps it.", undo=True)
