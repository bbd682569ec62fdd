"""Money in and out, by hand."""

from markupsafe import Markup

from vulcania.character.inventory.trade import transact
from vulcania.character.merging.amounts import MONEY, owed
from vulcania.core.skills import RANK_LIMITS
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

LINES_SHOWN = 5


@dialog
def show(app: App, id: str) -> Markup:
    sheet = app.sheet(id)
    return render(
        "components/belongings/purse.html",
        app=app,
        character=sheet.character,
        owed=owed(sheet.character, MONEY),
        rank=sheet.build.rank,
        guideline=RANK_LIMITS[sheet.build.rank].wealth,
        latest=[event for event in reversed(sheet.character.history) if event.money][:LINES_SHOWN],
    )


@action
def move(app: App, id: str, paying: bool, amount: int, reason: str) -> None:
    if amount < 1:
        raise FieldRefusal("amount", "Type an amount of $1 or more.")
    verb = "Paid" if paying else "Received"
    app.store.put(transact(app.sheet(id).character, -amount if paying else amount, reason.strip() or verb))
    app.close()
    app.say(f"{verb} ${amount:,}.", undo=True)
