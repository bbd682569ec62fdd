"""Spending the starting money (p. 47), or listing what a paper sheet owns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.character.creation.draft import starting_equipment
from vulcania.character.inventory.trade import with_oddment
from vulcania.core.refusal import Refusal
from vulcania_web.components.belongings.stock import Thing
from vulcania_web.components.building.work import Work
from vulcania_web.components.shop import browsing
from vulcania_web.components.shop.customer import customer
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App

MOST_BOUGHT = 300
MOST_MONEY = 100_000_000


class Shopping(NamedTuple):
    given: list[tuple[Thing, int]]
    bought: list[tuple[Thing, int]]
    catalogue: Markup
    view: browsing.ShopView


def shopping(app: App, work: Work) -> Shopping:
    equipment = work.catalogue.equipment

    def counted(ids: Iterable[str]) -> list[tuple[Thing, int]]:
        return [(equipment[id], count) for id, count in Counter(ids).items() if id in equipment]

    return Shopping(
        counted(starting_equipment(work.draft, work.build)),
        counted(work.draft.bought),
        browsing.catalogue(app, customer(app, work.id)),
        app.view(browsing.ShopView),
    )


@action
def buy(app: App, id: str, item: str) -> None:
    work = Work(app, id)
    thing = work.catalogue.equipment[item]
    if not work.draft.paper and thing.price is None:
        raise Refusal(f"The book gives no price for {thing.name}", thing.page)
    if not work.draft.paper and (thing.price or 0) > work.money:
        raise Refusal(f"{thing.name} costs ${thing.price:,}, and ${max(0, work.money):,} is left", 47)
    if len(work.draft.bought) >= MOST_BOUGHT:
        raise Refusal(f"The builder lists {MOST_BOUGHT} things at most. Add more from the sheet's Gear tab.")
    work.save_draft("shop", bought=(*work.draft.bought, item))
    app.close()
    app.announce(f"Added {thing.name}")


@action
def add_loot(app: App, id: str) -> None:
    """List something from a paper sheet that is in no catalogue, under the name that was searched for."""
    work, name = Work(app, id), " ".join(app.view(browsing.ShopView).words.split())
    if name:
        character, item = with_oddment(work.draft.character, name, None)
        work.save_draft(character=character, bought=(*work.draft.bought, item))
        browsing.search(app, "")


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
