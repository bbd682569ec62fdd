"""Money: buying, selling, loot, and finding what is rare (pp. 128-129)."""

from vulcania.catalogue.equipment import Equipment, Item
from vulcania.character.character import MOST_MONEY, Character
from vulcania.character.history import recorded
from vulcania.character.inventory.fitting import unfit
from vulcania.character.inventory.stacks import add, consume
from vulcania.character.sheet import Sheet
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace

COMMON_UP_TO = 700


def require_money(character: Character, cost: int) -> None:
    if cost > character.money:
        raise Refusal(f"That costs ${cost:,}, and {character.name} has ${character.money:,}.", 128)


def transact(character: Character, amount: int, reason: str) -> Character:
    """Move money in, or less than 0 out, with a line in the history."""
    require_money(character, -amount)
    if character.money + amount > MOST_MONEY:
        raise Refusal(f"{character.name}'s purse holds at most ${MOST_MONEY:,}.")
    return recorded(replace(character, money=character.money + amount), reason, amount)


def is_rare(thing: Equipment) -> bool:
    return (thing.price or 0) > COMMON_UP_TO


def counted(thing: Equipment, quantity: int) -> str:
    return f"{thing.name} ×{quantity}" if quantity > 1 else thing.name


def buy(sheet: Sheet, item: str, quantity: int = 1, *, price: int | None = None, found: bool = False) -> Character:
    """Buy something.

    `price` is a haggled one, for each. Something rare must first be `found`. A service leaves nothing to carry.
    """
    thing = sheet.catalogue.equipment[item]
    price = thing.price if price is None else price
    if price is None:
        raise Refusal(f"The book gives no price for {thing.name}.", thing.page)
    if price < 0 or quantity < 1:
        raise Refusal("A price is $0 or more, and a quantity 1 or more.")
    paid = transact(sheet.character, -price * quantity, f"Bought {counted(thing, quantity)}")
    if is_rare(thing) and not found:
        raise Refusal(f"Anything over ${COMMON_UP_TO} takes a Luck Test to find.", 128, waivable=True)
    return (
        paid if isinstance(thing, Item) and thing.category == "service" else add(paid, sheet.catalogue, item, quantity)
    )


def resale_price(thing: Equipment) -> int:
    return (thing.price or 0) // 2


def sell(sheet: Sheet, possession_id: str, quantity: int = 1, *, price: int | None = None) -> Character:
    """Sell something for half the listed price, rounded down, unless another `price` for each was agreed."""
    thing = sheet.catalogue.equipment[sheet.character.possession(possession_id).item]
    price = resale_price(thing) if price is None else price
    if price < 0:
        raise Refusal("A price is $0 or more.")
    return transact(
        consume(unfit(sheet, possession_id), possession_id, quantity),
        price * quantity,
        f"Sold {counted(thing, quantity)}",
    )


def add_oddment(sheet: Sheet, name: str, worth: int | None) -> Character:
    """Add loot by name."""
    character, item = with_oddment(sheet.character, name, worth)
    return add(character, sheet.catalogue.with_homebrew(character.homebrew), item)


def with_oddment(character: Character, name: str, worth: int | None) -> tuple[Character, str]:
    """Make loot that is in no catalogue an entry that the character carries, and give its id."""
    item = Item(id=f"loot-{new_id()}", name=name, category="goods", price=worth)
    homebrew = replace(character.homebrew, items=(*character.homebrew.items, item))
    return replace(character, homebrew=homebrew), item.id
