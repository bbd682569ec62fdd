"""Settling a damage bar before it decides damage, and entering one from the book."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.catalogue.bars import DamageBar, bar_for, repainted
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.editing import entry_in, without_entry
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Pack
from vulcania.core.refusal import Refusal
from vulcania.engine.state.table_settings import BARS_PACK
from vulcania_web.components.house_values.question import need_answer
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.packs import own_packs

BLANK = (1,) * 12


@dataclass(frozen=True)
class Painting:
    """The bar being entered, and the damage whose first cell is tapped next."""

    bar: DamageBar | None = None
    value: int = 2


def settled(app: App, bar: DamageBar) -> DamageBar:
    """Make sure that the table has settled a damage bar.

    For an action that is about to apply this bar: stops it with the question if the table has not answered.
    """
    if bar.house and not app.table.house_bars_everywhere and bar.id not in app.table.house_bars:
        need_answer(app, bar.id)
    return bar


@action
def edit(app: App, id: str) -> None:
    """Open the editor. A house bar starts blank, so that none of it is taken for the book's."""
    if app.live.is_guest:
        raise Refusal("At a live table, the Narrator enters the damage bars for everyone.")
    if app.practising:
        raise Refusal("The practice fight keeps nothing. Enter your book’s bars in Settings.")
    bar = bar_for(app.catalogue, id)
    app.set_view(Painting(bar._replace(damage=BLANK, house=False) if bar.house else bar))
    app.open(editor)


@dialog
def editor(app: App) -> Markup:
    painting = app.view(Painting)
    entered = painting.bar is not None and painting.bar.id in app.catalogue.bars
    return render("components/bars/bar_editor.html", painting=painting, entered=entered)


@action
def choose_colour(app: App, value: int) -> None:
    app.set_view(replace(app.view(Painting), value=value))


@action
def paint(app: App, die: int) -> None:
    painting = app.view(Painting)
    if bar := painting.bar:
        damage = repainted(bar.damage, die, painting.value, defended=bar.defended)
        app.set_view(Painting(bar._replace(damage=damage), min(4, painting.value + 1)))


@action
def clear(app: App) -> None:
    if bar := app.view(Painting).bar:
        app.set_view(Painting(bar._replace(damage=BLANK)))


@action
def save(app: App) -> None:
    if bar := app.view(Painting).bar:
        enter_bar(app, bar, bar.damage)
    app.close()


@action
def forget(app: App) -> None:
    if bar := app.view(Painting).bar:
        enter_bar(app, bar, None)
    app.close()
    app.say("Back to the house bar.", undo=True)


def enter_bar(app: App, bar: DamageBar, damage: tuple[int, ...] | None) -> None:
    """Keep a bar with its homebrew weapon or adversary, or else in the table's pack of bars. None takes it out."""
    pack = _home_of(app, bar.id)
    for other in app.store.all(Pack):
        if other.on and other.id != pack.id and entry_in(other, "bars", bar.id):
            app.store.put(replace(other, entries=without_entry(other.entries, "bars", bar.id)))
    bars = [each for each in pack.entries.bars if each.id != bar.id]
    if damage:
        block = app.catalogue.adversaries.get(bar.id.rpartition("/")[0])
        name = "A hidden adversary's attack" if block and block.spoiler else bar.name  # players get the pack too
        bars.append(Bar(id=bar.id, name=name, page=bar.page, damage=damage))
    app.store.put(replace(pack, on=True, entries=replace(pack.entries, bars=tuple(bars))))


def _home_of(app: App, id: str) -> Pack:
    owner = id.partition("/")[0]
    if owner not in BOOK.equipment and owner not in BOOK.adversaries:
        for pack in own_packs(app.store):
            if pack.on and any(entry_in(pack, kind, owner) for kind in ("weapons", "items", "adversaries")):
                return pack
    return app.store.get(Pack, BARS_PACK) or Pack(id=BARS_PACK, name="Damage bars from our book")
