"""Who is shopping: a character in play, or one of the builder's drafts."""

from collections import Counter
from typing import Literal, NamedTuple

from vulcania.character.sheet import Sheet
from vulcania_web.components.belongings.stock import Thing
from vulcania_web.components.building.work import NEW, PAPER, Work
from vulcania_web.framework.app import App


class Customer(NamedTuple):
    id: str
    sheet: Sheet
    money: int
    kind: Literal["playing", "building", "paper"]

    @property
    def owned(self) -> Counter[str]:
        return Counter(each.item for each in self.sheet.character.equipment for _ in range(each.quantity))

    def affords(self, thing: Thing) -> bool:
        """A paper sheet lists what it likes."""
        return self.kind == "paper" or (thing.price is not None and thing.price <= self.money)


def customer(app: App, id: str) -> Customer:
    if id in (NEW, PAPER):
        work = Work(app, id)
        return Customer(id, work.sheet, work.money, "paper" if work.draft.paper else "building")
    sheet = app.sheet(id)
    return Customer(id, sheet, sheet.character.money, "playing")
