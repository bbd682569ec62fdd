"""Everything that can be done with one possession."""

from markupsafe import Markup

from vulcania.activities import crafting
from vulcania.catalogue.equipment import Item, Weapon
from vulcania.character.inventory import fitting, injectors, stacks, trade
from vulcania.character.inventory.ammunition import rounds_for
from vulcania.character.inventory.companions import link_range
from vulcania.character.inventory.places import places_for
from vulcania.character.sheet import Owned
from vulcania.engine.rules.dosing import DOSES
from vulcania_web.components.roll.using import uses_of
from vulcania_web.components.sheet.labels import state_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

HEAVIEST = 1_000_000


@dialog
def show(app: App, id: str, possession: str) -> Markup:
    sheet = app.sheet(id)
    owned = sheet.character.possession(possession)
    thing = sheet.catalogue.equipment[owned.item]
    return render(
        "components/belongings/possession.html",
        app=app,
        id=id,
        sheet=sheet,
        owned=owned,
        thing=thing,
        weapon=Owned(owned, thing) if isinstance(thing, Weapon) else None,
        state=state_of(sheet, Owned(owned, thing)),
        dose=isinstance(thing, Item) and thing.category in DOSES and thing.category != "toxin",
        places=places_for(thing),
        stackable=stacks.stackable(thing),
        uses=uses_of(sheet, possession),
        rounds=rounds_for(sheet, thing) if isinstance(thing, Weapon) else [],
        injector=injectors.injector(sheet, possession),
        hosts=fitting.hosts_for(sheet, thing),
        parts=fitting.fitted(sheet, possession),
        link=link_range(sheet, thing) if isinstance(thing, Item) else None,
        resale=trade.resale_price(thing),
        repair=crafting.materials(thing, repair=True) if crafting.difficulty_of(thing) is not None else None,
    )


@action
def fit(app: App, id: str, part: str, host: str) -> None:
    app.store.put(fitting.fit(app.sheet(id), part, host, waived=app.waived))


@action
def unfit(app: App, id: str, part: str) -> None:
    app.store.put(fitting.unfit(app.sheet(id), part))


@action
def load_round(app: App, id: str, possession: str, item: str) -> None:
    app.store.put(stacks.change(app.sheet(id).character, possession, loaded=item))


@action
def set_quantity(app: App, id: str, possession: str, quantity: int) -> None:
    if not 1 <= quantity <= stacks.LARGEST_STACK:
        raise FieldRefusal("quantity", f"A stack holds from 1 to {stacks.LARGEST_STACK:,}.")
    character = app.sheet(id).character
    if (fewer := character.possession(possession).quantity - quantity) > 0:
        app.store.put(stacks.consume(character, possession, fewer))
    else:
        app.store.put(stacks.change(character, possession, quantity=quantity))


@action
def set_broken(app: App, id: str, possession: str, broken: bool) -> None:
    app.store.put(stacks.change(app.sheet(id).character, possession, broken=broken))


@action
def weigh(app: App, id: str, possession: str, weight: int | None) -> None:
    if not 0 <= (weight or 0) <= HEAVIEST:
        raise FieldRefusal("weight", f"A weight is from 0 to {HEAVIEST:,}.")
    app.store.put(stacks.change(app.sheet(id).character, possession, weight=weight or 0))


@action
def rename(app: App, id: str, possession: str, name: str) -> None:
    app.store.put(stacks.change(app.sheet(id).character, possession, name=name.strip()))


@action
def sell(app: App, id: str, possession: str, price: int) -> None:
    if price < 0:
        raise FieldRefusal("price", "A price is $0 or more.")
    sold = trade.sell(app.sheet(id), possession, price=price)
    app.store.put(sold)
    if all(each.id != possession for each in sold.equipment):
        app.close()
    app.say(f"{sold.history[-1].text} for ${price:,}.", undo=True)


@action
def drop(app: App, id: str, possession: str) -> None:
    sheet = app.sheet(id)
    owned = sheet.character.possession(possession)
    app.store.put(stacks.consume(fitting.unfit(sheet, possession), possession, owned.quantity))
    app.close()
    app.say(f"Dropped {trade.counted(sheet.catalogue.equipment[owned.item], owned.quantity)}.", undo=True)
