"""Adding to an entry's list from many options, such as the whole catalogue of equipment."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.core.names import fold, has_words
from vulcania_web.framework import long_lists
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.homebrew import form
from vulcania_web.pages.homebrew.controls import control_at
from vulcania_web.pages.homebrew.form import EntryAddress


@dataclass(frozen=True)
class Picking:
    words: str = ""


@action
def begin(app: App, place: EntryAddress, path: str) -> None:
    app.set_view(Picking())
    app.open(options, place=place, path=path)


@dialog
def options(app: App, place: EntryAddress, path: str) -> Markup:
    pack, entry = form.opened(app, place)
    control, words = control_at(form.catalogue_with(app, pack), entry, path), app.view(Picking).words
    found = [each for each in control.options.items() if has_words(fold(each[1]), words)]
    start = long_lists.start_of(app, f"options {path} {words}", found, 20)
    return render("pages/homebrew/picking.html", app=app, place=place, control=control, words=words, start=start)


@action
def search(app: App, words: str) -> None:
    app.set_view(Picking(words))


@action
def pick(app: App, place: EntryAddress, path: str, choice: str) -> None:
    app.close()
    form.add(app, place, path, choice)
