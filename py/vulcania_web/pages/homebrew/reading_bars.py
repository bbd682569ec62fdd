"""#/settings/bars/130: the bars that one page of the user's own book shows, to check and accept."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.own_book.bar_reading import Colour, Named, Piece, damage_of, named, runs_in
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania_web.components.bars.bars import enter_bar
from vulcania_web.components.book.viewer import require_page
from vulcania_web.framework.actions import action, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.homebrew.bars import Adventure, printed
from vulcania_web.storage.own_book import OwnBook

NEAR_PAGES = 1
"""An entry may be printed this many pages from the one that the catalogue gives."""
TALLEST_CUT = 0.16


class Proposal(NamedTuple):
    """A cut-out of the page. It has no `bar` if its name is in doubt, and no `damage` if its colours are."""

    picture: str
    bar: DamageBar | None
    damage: tuple[int, ...] | None


@dataclass(frozen=True)
class Reading:
    """How far the browser has got with a page: its runs are found first, and then their colours."""

    leaf: tuple[int, OwnBook] | None = None
    runs: tuple[Named, ...] = ()
    proposals: tuple[Proposal, ...] | None = None
    left_out: frozenset[int] = frozenset()


def page(app: App, number: str) -> Markup:
    at = whole_number("number", number)
    book, reading = require_page(app, at, spoilers=app.view(Adventure).shown), _reading(app, at)
    return render(
        "pages/homebrew/reading_bars.html",
        app=app,
        book=book,
        number=at,
        reading=reading,
        accepted=len(_accepted(reading)),
        following=_following(app, at),
    )


def _reading(app: App, number: int) -> Reading:
    reading = app.view(Reading)
    return reading if reading.leaf == (number, app.store.one(OwnBook)) else Reading()


def _accepted(reading: Reading) -> list[tuple[DamageBar, tuple[int, ...]]]:
    proposals = (each for place, each in enumerate(reading.proposals or ()) if place not in reading.left_out)
    return [(bar, damage) for _, bar, damage in proposals if bar and damage]


def _following(app: App, number: int) -> str:
    """The address of the next page that may have a bar still missing."""
    missing = {bar.page or 0 for bar in printed(app.view(Adventure).shown).values() if bar.id not in app.catalogue.bars}
    later = [each for page in missing for each in (page, page + NEAR_PAGES) if each > number]
    return address("settings", "bars", *([min(later)] if later else []))


@action
def find(app: App, number: int, aspect: float, texts: tuple[str, ...], boxes: tuple[tuple[float, ...], ...]) -> None:
    """Take the page's text, and ask the browser for the colours behind each run of numerals."""
    book = app.store.one(OwnBook)
    pieces = [Piece(text, *box) for text, box in zip(texts, boxes, strict=True)]
    near = [bar for bar in printed(app.view(Adventure).shown).values() if abs((bar.page or 0) - number) <= NEAR_PAGES]
    runs = tuple(named(runs_in(pieces, aspect), pieces, near))
    app.set_view(Reading((number, book), runs))
    app.command("read-colours", number=number, place=number + book.offset, runs=[*map(_to_look_at, runs)])


def _to_look_at(found: Named) -> dict[str, object]:
    """Give each numeral's cell as its two halves, which must agree, and the part of the page to cut out."""
    run = found.run
    half, top = run.cell_width * 0.38, max(found.top, run.y - TALLEST_CUT) - 1.5 * run.height
    cells = [[(left, run.y - run.height * 0.55, half, run.height * 1.1) for left in (x - half, x)] for x in run.middles]
    left, right = min(run.column / 2 + 0.03, min(run.middles) - run.cell_width), max(run.middles) + run.cell_width
    return {"cells": cells, "cut": (left, top, right - left, run.y + 1.5 * run.height - top)}


@action
def propose(
    app: App, number: int, paper: Colour, colours: tuple[tuple[tuple[Colour, ...], ...], ...], cuts: tuple[str, ...]
) -> None:
    reading = _reading(app, number)
    if reading.leaf and len(reading.runs) == len(cuts):
        proposals = (
            Proposal(cut, bar, damage_of(cells, paper, defended=bar.defended) if bar else None)
            for (_, bar, _), cells, cut in zip(reading.runs, colours, cuts, strict=True)
        )
        app.set_view(replace(reading, proposals=tuple(proposals)))
        app.announce(f"{plural(len(cuts), 'bar')} found.")


@action
def tick(app: App, place: int, on: bool) -> None:
    reading = app.view(Reading)
    app.set_view(replace(reading, left_out=reading.left_out - {place} if on else reading.left_out | {place}))


@action
def accept(app: App, number: int) -> None:
    """Save the bars that are on show and ticked, and go on to the next page."""
    accepted = _accepted(_reading(app, number))
    if not accepted:
        raise Refusal("No bar of that page is on show.")
    for bar, damage in accepted:
        enter_bar(app, bar, damage)
    app.go(_following(app, number))
    app.say(f"Saved {plural(len(accepted), 'bar')} of page {number}.", undo=True)
