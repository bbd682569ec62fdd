"""A pile of loot or a party's treasury: what goes into one, and sharing it out (p. 219)."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from vulcania.activities.campaign.awards import shares
from vulcania.activities.campaign.cues import Loot
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Item
from vulcania.character.character import MOST_MONEY, Character
from vulcania.character.history import recorded
from vulcania.character.inventory import stacks
from vulcania.character.inventory.trade import resale_price, with_oddment
from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Large, Stored
from vulcania.engine.state.fighter import Fighter

MOST_THINGS = 200
LONGEST_NAME = 120
_WORTH = re.compile(r" ?\(?(?:worth |(?<=\())(?:\$ ?([\d,]{0,9}\d)|([\d,]{0,9}\d) ?\$)\)?$", re.IGNORECASE | re.ASCII)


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


def carried_by(fighters: Iterable[Fighter], catalogue: Catalogue) -> Hoard:
    """Gather what the fallen adversaries' stat blocks list, less what they used up."""
    money, counts = 0, Counter[str]()
    for who in fighters:
        if who.side == "foes" and not (who.standing or who.master) and who.stat_block:
            money += who.stat_block.money or 0
            counts += Counter(who.stat_block.equipment) - Counter(who.saved.items_spent)
    known = ((catalogue.equipment.get(item), count) for item, count in counts.items())
    things = (Prize(name=thing.name, item=thing.id, quantity=count) for thing, count in known if thing)
    return Hoard().plus(min(money, MOST_MONEY), things)


def as_written(loot: Loot) -> Hoard:
    """Make a hoard of a line of loot. "A locket worth $80" and "a locket ($80)" keep their worth."""
    things = []
    for name, item, quantity in loot.things:
        priced = None if item else _WORTH.search(name[-40:])
        worth = min(int((priced[1] or priced[2]).replace(",", "")), MOST_MONEY) if priced else None
        bare = (name.removesuffix(priced[0]) if priced else name)[:LONGEST_NAME] or "A valuable"
        things.append(Prize(name=bare[0].upper() + bare[1:], item=item, quantity=quantity, worth=worth))
    return Hoard().plus(loot.money, things)


def given(hoard: Hoard, id: str, quantity: int, taker: Character, catalogue: Catalogue) -> tuple[Hoard, Character]:
    """Move some of a thing to a character. One whose homebrew is gone goes by its name alone."""
    prize, left = hoard.prize(id), hoard.less(id, quantity)
    item = prize.item
    if item not in catalogue.equipment:
        taker, item = with_oddment(taker, prize.name, prize.worth)
    taker = stacks.add(taker, catalogue.with_homebrew(taker.homebrew), item, quantity)
    taken = {**hoard.taken, taker.id: hoard.taken.get(taker.id, 0) + prize.value(catalogue) * quantity}
    return replace(left, taken=taken), recorded(taker, f"Gained {replace(prize, quantity=quantity).counted}")


def sold(hoard: Hoard, catalogue: Catalogue) -> Hoard:
    """Sell all that has a price. What has none, such as a key or a clue, stays."""
    priceless = tuple(each for each in hoard.things if not each.value(catalogue))
    return replace(hoard, things=priceless).plus(sum(each.fetches(catalogue) * each.quantity for each in hoard.things))


def levelled(money: int, taken: Sequence[int]) -> list[int]:
    """Split money so that each share and what was `taken` with it come as near to the others' as they can (p. 219)."""
    poorest = sorted(range(len(taken)), key=taken.__getitem__)
    while poorest and taken[poorest[-1]] * len(poorest) > money + sum(taken[each] for each in poorest):
        poorest.pop()
    levels = shares(money + sum(taken[each] for each in poorest), len(poorest)) if poorest else []
    reached = dict(zip(poorest, levels, strict=True))
    return [reached.get(place, had) - had for place, had in enumerate(taken)]
