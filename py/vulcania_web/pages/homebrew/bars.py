"""Entering the book's damage bars, one after another."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from vulcania.catalogue.airships import Armament
from vulcania.catalogue.bars import DamageBar, bar_for, has_bar, repainted
from vulcania.catalogue.book import book
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import Pack
from vulcania.engine.state.table_settings import BARS_PACK
from vulcania_web.components.bars.bars import BLANK, enter_bar
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.own_book import OwnBook

RED = 4
SHORTCUTS = 4


@dataclass(frozen=True)
class Entering:
    """The bar in hand, and the damage whose first cell is tapped next. Without an id it is the next one missing."""

    id: str = ""
    damage: tuple[int, ...] = BLANK
    value: int = 2


@dataclass(frozen=True)
class Adventure:
    """Whether the adventure's bars are shown. Its villains' bars stay off the page until the Narrator asks for them."""

    shown: bool = False


@dataclass(frozen=True)
class Beside:
    """Whether the book is open at the Gears of Fate, and not at the bar in hand."""

    gears: bool = False


@cache
def printed(adventure: bool) -> dict[str, DamageBar]:
    """Every bar that the book prints, with its adventure's or without, by id and in page order."""
    guns = [each for each in BOOK.items if each.area]
    arms = [each.id for each in (*filter(has_bar, BOOK.weapons), *guns, *book("armaments", Armament))]
    blocks = (block for block in BOOK.adversaries if adventure or not block.spoiler)
    attacks = [f"{block.id}/{attack.id}" for block in blocks for attack in filter(has_bar, block.attacks)]
    bars = sorted((bar_for(BOOK, id) for id in (*arms, *attacks)), key=lambda bar: bar.page or 0)
    return {bar.id: bar for bar in bars}


def page(app: App) -> Markup:
    entering, entered, bar = app.view(Entering), _entered(app), _in_hand(app)
    done, count = (Counter(each.defended for each in bars) for bars in (entered, _listed(app).values()))
    return render(
        "pages/homebrew/bars.html",
        app=app,
        bar=bar and bar._replace(damage=entering.damage, house=False),
        value=entering.value,
        present=next((each for each in entered if bar and each.id == bar.id), None),
        last=entered[-1] if entered else None,
        shortcuts=_shortcuts(bar, entered) if bar else [],
        progress=[("Weapons", done[False], count[False]), ("Adversaries", done[True], count[True])],
        adventure=app.view(Adventure).shown,
        unseen=any(id not in app.catalogue.bars for id in printed(True)),
        pack=app.store.get(Pack, BARS_PACK),
        book=app.store.one(OwnBook),
        gears=app.view(Beside).gears,
    )


@dialog
def contents(app: App) -> Markup:
    return render("pages/homebrew/bar_list.html", bars=_listed(app).values(), entered=app.catalogue.bars)


@action
def turn_to(app: App, id: str) -> None:
    """Start on this bar, afresh."""
    app.set_view(Entering(id))
    app.close()


@action
def step(app: App, id: str, by: int) -> None:
    ids = list(_listed(app))
    app.set_view(Entering(ids[(ids.index(id) + by) % len(ids)]))


@action
def paint(app: App, id: str, die: int) -> None:
    """Start the next colour at a cell. Red is the last colour, so it finishes the bar."""
    entering = app.view(Entering)
    damage = repainted(entering.damage, die, entering.value, defended=_listed(app)[id].defended)
    if entering.value == RED:
        keep(app, id, damage)
    else:
        app.set_view(Entering(id, damage, entering.value + 1))


@action
def keep(app: App, id: str, damage: tuple[int, ...]) -> None:
    enter_bar(app, _listed(app)[id], damage)
    app.set_view(Entering())
    app.announce(f"Saved {_listed(app)[id].name}.")


@action
def show_gears(app: App, gears: bool) -> None:
    app.set_view(Beside(gears))


@action
def show_adventure(app: App, shown: bool) -> None:
    """Show or hide the adventure's bars. Showing them turns to the first that is missing."""
    missing = (id for id in printed(True) if shown and id not in printed(False) and id not in app.catalogue.bars)
    app.set_view(Adventure(shown))
    app.set_view(Entering(next(missing, "")))


def _listed(app: App) -> dict[str, DamageBar]:
    return printed(app.view(Adventure).shown)


def _entered(app: App) -> list[DamageBar]:
    """The bars entered so far, the oldest first."""
    known = _listed(app)
    return [known[bar.id]._replace(damage=bar.damage, house=False) for bar in app.catalogue.bars if bar.id in known]


def _in_hand(app: App) -> DamageBar | None:
    """The one turned to, or else the first that is missing after the latest entered."""
    listed = _listed(app)
    if chosen := listed.get(app.view(Entering).id):
        return chosen
    ids, entered = list(listed), _entered(app)
    start = ids.index(entered[-1].id) if entered else 0
    return next((listed[id] for id in (*ids[start:], *ids[:start]) if id not in app.catalogue.bars), None)


def _shortcuts(bar: DamageBar, entered: list[DamageBar]) -> list[DamageBar]:
    """Different bars entered before: those of an attack with the same name first, then the latest."""
    attack = bar.id.rpartition("/")[2]
    earlier = [each for each in reversed(entered) if each.defended == bar.defended and each.id != bar.id]
    distinct: dict[tuple[int, ...], DamageBar] = {}
    for each in sorted(earlier, key=lambda each: each.id.rpartition("/")[2] != attack):
        distinct.setdefault(each.damage, each)
    return list(distinct.values())[:SHORTCUTS]


def preload() -> None:
    printed(False)
    printed(True)
