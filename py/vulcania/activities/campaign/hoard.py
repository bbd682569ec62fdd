"""A pile of loot, or a party's treasury (p. 219)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Item
from vulcania.character.character import MOST_MONEY
from vulcania.character.inventory import stacks
from vulcania.character.inventory.trade import resale_price
from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Large, Stored

MOST_THINGS = 200


@dataclass(frozen=True, kw_only=True)
class Prize(Stored):
    """Some of one thing. With no `item` of the catalogue, it has only its name and perhaps what each is `worth`."""

    id: str = field(default_factory=new_id)
    name: str
    item: str = ""
    quantity: Annotated[int, Between(1, stacks.LARGEST_STACK)] = 1
    worth: Annotated[int, Between(0, MOST_MONEY)] | None = None

    @property
    def counted(self) -> str:
        return f"{self.name} ×{self.quantity}" if self.quantity > 1 else self.name

    def value(self, catalogue: Catalogue) -> int:
        """Give the market value of one."""
        thing = catalogue.equipment.get(self.item)
        return (thing.price if thing else self.worth) or 0

    def fetches(self, catalogue: Catalogue) -> int:
        """Give what one sells for (p. 128)."""
        thing = catalogue.equipment.get(self.item)
        return resale_price(thing or Item(id=self.id, name=self.name, category="goods", price=self.worth))


@dataclass(frozen=True, kw_only=True)
class Hoard(Stored):
    """Money and things that are nobody's yet."""

    money: Annotated[int, Between(0, MOST_MONEY)] = 0
    things: tuple[Prize, ...] = ()
    taken: Mapping[str, Large] = field(default_factory=dict)
    """The market value of what each character has had from it since its money was last split."""
    finders: tuple[str, ...] = ()
    """The characters who won it. They share in it whether or not they are of the party."""

    @property
    def empty(self) -> bool:
        return not (self.money or self.things)

    @property
    def listed(self) -> list[str]:
        return [f"${self.money:,}"] * bool(self.money) + [each.counted for each in self.things]

    def prize(self, id: str) -> Prize:
        if found := next((each for each in self.things if each.id == id), None):
            return found
        raise Refusal("That is no longer there.")

    def plus(self, money: int = 0, things: Iterable[Prize] = ()) -> "Hoard":
        """The hoard with more in it. Like things make one line."""
        lines: dict[object, Prize] = {}
        for each in (*self.things, *things):
            same = lines.get(key := each.item or (each.name, each.worth))
            lines[key] = replace(same, quantity=same.quantity + each.quantity) if same else each
        if len(lines) > MOST_THINGS:
            raise Refusal(f"That makes more than {MOST_THINGS} different things. Share some out first.")
        if self.money + money < 0:
            raise Refusal(f"There is only ${self.money:,}.")
        return replace(self, money=self.money + money, things=tuple(lines.values()))

    def less(self, id: str, quantity: int) -> "Hoard":
        prize = self.prize(id)
        if not 1 <= quantity <= prize.quantity:
            raise Refusal(f"Take from 1 to {prize.quantity}.")
        left = [replace(prize, quantity=prize.quantity - quantity)] if quantity < prize.quantity else []
        return replace(self, things=tuple(kept for each in self.things for kept in (left if each is prize else [each])))
