"""Buying a thing, looking for it, or making it."""

from vulcania.activities import crafting
from vulcania.activities.sheet.errands import Search
from vulcania.character.inventory import trade
from vulcania_web.components.roll.panel import RollPanel, first_roll, open_panel
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App


@action
def buy(app: App, id: str, item: str, price: int, quantity: int = 1, found: bool = False) -> None:
    """Buy what is on show. Something rare is looked for first, unless the Narrator says that it is `found`."""
    if price < 0:
        raise FieldRefusal("price", "A price is $0 or more.")
    if quantity < 1:
        raise FieldRefusal("quantity", "Buy at least one.")
    sheet = app.sheet(id)
    bought = trade.buy(sheet, item, quantity, price=price, found=True)
    if trade.is_rare(sheet.catalogue.equipment[item]) and not found:
        open_panel(app, Search(who=id, item=item, quantity=quantity, price=price))
        return
    app.store.put(bought)
    app.close()
    app.say(f"{bought.history[-1].text}. ${bought.money:,} left.", undo=True)


@action
def craft(app: App, id: str, item: str, repairs: str = "") -> None:
    settling = crafting.SettleDown(who=id, item=item, repairs=repairs)

    def work(app: App) -> RollPanel | None:
        roll = first_roll(app)
        command = roll and settling.work_after(app.sheet(id), roll)
        return RollPanel(command, repeats=False) if command else None

    open_panel(app, settling, judged=False, then=work)
