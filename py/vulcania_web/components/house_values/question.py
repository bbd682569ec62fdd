"""Asking a table, once, whether it plays with house values or with its book's (pp. 64, 130)."""

from contextlib import suppress

from markupsafe import Markup

from vulcania.catalogue.bars import bar_for
from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import Question, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def need_answer(app: App, bar: str = "") -> None:
    """Stop an action that is about to use a house value, such as this bar, and ask the table.

    A phone at a live table is never asked. Until the Narrator has answered, it plays with house values.
    """
    if not app.live.is_guest:
        raise Question(ask, bar=bar)
    app.store.put(app.table.with_house_gears())


def ask(app: App, bar: str) -> Markup:
    return render("components/house_values/question.html", bar=bar)


@action
def use_house_values(app: App) -> None:
    app.store.put(app.table.answered())
    go_on(app)


@action
def use_book(app: App, bar: str) -> None:
    """Offer the ways to enter the book's values. Whatever is left out stays a marked house value."""
    app.store.put(app.table.answered())
    app.close()
    app.open(from_the_book, bar=bar)


def from_the_book(app: App, bar: str) -> Markup:
    at_hand = None
    with suppress(Refusal):  # no bar is at stake, or one of an adversary that the catalogue does not hold
        at_hand = bar_for(app.catalogue, bar)
    return render("components/house_values/from_the_book.html", app=app, bar=at_hand)


@action
def go_on(app: App) -> None:
    app.close()
    app.resume()
