"""One character hands another a thing or some money. Each function gives both of them afterwards, the giver first."""

from vulcania.catalogue.equipment import Item
from vulcania.character.character import MOST_MONEY, Character
from vulcania.character.history import recorded
from vulcania.character.inventory import fitting, stacks
from vulcania.character.inventory.trade import counted
from vulcania.character.sheet import Sheet
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace

MOST_HANDED = max(MOST_MONEY, stacks.LARGEST_STACK)


def handed(giver: Sheet, taker: Sheet, possession: str, amount: int) -> tuple[Character, Character]:
    """Hand over some of a possession or, with none, that much money."""
    if possession:
        return thing_handed(giver, taker, possession, amount)
    return money_handed(giver.character, taker.character, amount)


def money_handed(giver: Character, taker: Character, amount: int) -> tuple[Character, Character]:
    if amount > giver.money:
        raise Refusal(f"{giver.name} has only ${giver.money:,}.")
    if taker.money + amount > MOST_MONEY:
        raise Refusal(f"{taker.name} cannot carry that much.")
    return (
        recorded(replace(giver, money=giver.money - amount), f"Gave ${amount:,} to {taker.name}", -amount),
        recorded(replace(taker, money=taker.money + amount), f"Got ${amount:,} from {giver.name}", amount),
    )


def thing_handed(giver: Sheet, taker: Sheet, possession: str, quantity: int) -> tuple[Character, Character]:
    """The thing keeps its name, its wear and its shots. What was fitted to it or loaded in it stays with the giver."""
    owned, friend = giver.character.possession(possession), taker.character
    thing = giver.catalogue.equipment[owned.item]
    if owned.item not in taker.catalogue.equipment:
        if thing != (oddment := Item(id=thing.id, name=thing.name, category="goods", price=thing.price)):
            raise Refusal(f"{thing.name} is not in this table's homebrew.")
        friend = replace(friend, homebrew=replace(friend.homebrew, items=(*friend.homebrew.items, oddment)))
    left = stacks.consume(fitting.unfit(giver, possession), possession, quantity)
    if stacks.stackable(thing) and not owned.broken and (stack := stacks.stack_of(friend, owned.item)):
        friend = stacks.change(friend, stack.id, quantity=stack.quantity + quantity)
    elif len(friend.equipment) < stacks.MOST_POSSESSIONS:
        fired = 0 if stacks.stackable(thing) else owned.shots_fired
        loose = replace(owned, id=new_id(), quantity=quantity, place="carried", fitted_to="", loaded="", doses=())
        friend = replace(friend, equipment=(*friend.equipment, replace(loose, shots_fired=fired)))
    else:
        raise Refusal(f"A sheet lists at most {stacks.MOST_POSSESSIONS} things.")
    what = counted(thing, quantity)
    return recorded(left, f"Gave {what} to {friend.name}"), recorded(friend, f"Got {what} from {left.name}")
