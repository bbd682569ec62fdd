"""Gathering loot, and sharing it out (p. 219)."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from vulcania.activities.campaign.awards import shares
from vulcania.activities.campaign.cues import Loot
from vulcania.activities.campaign.hoard import Hoard, Prize
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import MOST_MONEY, Character
from vulcania.character.history import recorded
from vulcania.character.inventory import stacks
from vulcania.character.inventory.trade import with_oddment
from vulcania.engine.state.fighter import Fighter

LONGEST_NAME = 120
_WORTH = re.compile(r" ?\(?(?:worth |(?<=\())(?:\$ ?([\d,]{0,9}\d)|([\d,]{0,9}\d) ?\$)\)?$", re.IGNORECASE | re.ASCII)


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
