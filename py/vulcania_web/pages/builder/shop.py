"""Spending the starting money (p. 47), or listing what a paper sheet owns."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from vulcania.catalogue.equipment import Item, Weapon
from vulcania.character.creation.draft import starting_equipment
from vulcania.character.inventory.trade import with_oddment
from vulcania.core.names import fold
from vulcania.core.refusal import Refusal
from vulcania_web.components.belongings.stock import Thing
from vulcania_web.components.building.work import Work
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App

MOST_SHOWN = 60
MOST_BOUGHT = 300
MOST_MONEY = 100_000_000


@dataclass(frozen=True)
class ShelfView:
    words: str = ""
    kind: str = ""


class Shelves(NamedTuple):
    looking: ShelfView
    kinds: list[str]
    for_sale: list[Thing]
    given: list[tuple[Thing, int]]
    bought: list[tuple[Thing, int]]


def shelves(app: App, work: Work) -> Shelves:
    """The things on show.

    A search looks through everything. Without one, only what the money can buy is shown, a kind at a time.
    """
    looking, equipment = app.view(ShelfView), work.catalogue.equipment
    stock = [thing for thing in equipment if thing.price is not None and getattr(thing, "form", "") != "graft"]
    in_reach = [thing for thing in stock if work.draft.paper or (thing.price or 0) <= work.money]
    kinds = [*dict.fromkeys(map(_kind, in_reach))]
    looking = replace(looking, kind=looking.kind if looking.kind in kinds else next(iter(kinds), ""))
    if fold(looking.words):
        shown = [thing for thing in stock if thing.answers_to(looking.words)]
    else:
        shown = [thing for thing in in_reach if _kind(thing) == looking.kind]

    def counted(ids: list[str]) -> list[tuple[Thing, int]]:
        return [(equipment[id], count) for id, count in Counter(ids).items() if id in equipment]

    given = counted(starting_equipment(work.draft, work.build))
    return Shelves(looking, kinds, shown[:MOST_SHOWN], given, counted([*work.draft.bought]))


def _kind(thing: Thing) -> str:
    if isinstance(thing, Weapon):
        return "ranged-weapon" if thing.ranged else "melee-weapon"
    return thing.category if isinstance(thing, Item) else "armor"


@action
def look(app: App, words: str = "", kind: str = "") -> None:
    app.set_view(ShelfView(words, kind))


@action
def buy(app: App, id: str, item: str) -> None:
    work = Work(app, id)
    thing = work.catalogue.equipment[item]
    if not work.draft.paper and (thing.price or 0) > work.money:
        raise Refusal(f"{thing.name} costs ${thing.price:,}, and ${max(0, work.money):,} is left", 47)
    if len(work.draft.bought) >= MOST_BOUGHT:
        raise Refusal(f"The builder lists {MOST_BOUGHT} things at most. Add more from the sheet's Gear tab.")
    work.save_draft("shop", bought=(*work.draft.bought, item))
    app.announce(f"Added {thing.name}")


@action
def add_loot(app: App, id: str) -> None:
    """List something from a paper sheet that is in no catalogue, under the name that was searched for."""
    work, name = Work(app, id), " ".join(app.view(ShelfView).words.split())
    if name:
        character, item = with_oddment(work.draft.character, name, None)
        work.save_draft(character=character, bought=(*work.draft.bought, item))
        app.set_view(ShelfView())


@action
def put_back(app: App, id: str, item: str) -> None:
    work = Work(app, id)
    bought = [*work.draft.bought]
    if item in bought:
        bought.remove(item)
    work.save_draft("shop", bought=tuple(bought))


@action
def lose(app: App, id: str, item: str) -> None:
    work = Work(app, id)
    work.save_draft(lost=(*work.draft.lost, item))


@action
def set_money(app: App, id: str, money: int | None) -> None:
    if not 0 <= (money or 0) <= MOST_MONEY:
        raise FieldRefusal("money", f"Type 0 to {MOST_MONEY:,}.")
    work = Work(app, id)
    work.save(replace(work.character, money=money or 0))
