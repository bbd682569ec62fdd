"""Founding a ship's business, and changing its terms and monthly bills."""

from dataclasses import replace

from markupsafe import Markup

from vulcania_magazine.books.accounts import ACCOUNTS, MONTHLY_BILLS
from vulcania_magazine.books.money import plain
from vulcania_magazine.books.ship import Coinage, LegalForm, Ship
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_amount, read_name
from vulcania_web.pages.more_tools.index import show

FORMS = {"partnership": "Partnership", "limited-partnership": "Limited partnership", "company": "Limited company"}
LONGEST_SYMBOL = 6


@dialog
def ask(app: App, id: str = "") -> Markup:
    ship = app.store.need(Ship, id) if id else Ship(id="", name="")
    return render("pages/more_tools/books/terms.html", app=app, ship=ship, forms=FORMS)


@action
def save(
    app: App, id: str, name: str, form: LegalForm, coinage: Coinage, symbol: str, pay: str, cash: str = ""
) -> None:
    name, symbol = read_name("name", name), symbol.strip()
    if coinage == "other" and (not 0 < len(symbol) <= LONGEST_SYMBOL or any(map(str.isdigit, symbol))):
        raise FieldRefusal("symbol", f"Type a sign of 1 to {LONGEST_SYMBOL} characters, with no digits.")
    ship = app.store.need(Ship, id) if id else Ship(name=name)
    symbol = symbol if coinage == "other" else Ship.symbol
    ship = replace(ship, name=name, form=form, coinage=coinage, symbol=symbol, pay_by_skill=pay == "skill")
    standing = (*ship.bills.values(), *map(ship.salary, ship.crew), *ship.ledger.totals().values())
    if any(amount % ship.currency.coin for amount in standing):
        raise FieldRefusal("coinage", "These books hold fractions, and Sesterzii have none.")
    if id:
        app.store.put(ship)
        app.close()
    else:
        show(app, "books", ship.booking(("investment", read_amount("cash", cash, ship.currency), "Starting cash")))


@dialog
def ask_bills(app: App, id: str) -> Markup:
    bills = {account: ACCOUNTS[account].name for account in MONTHLY_BILLS}
    return render("pages/more_tools/books/bills.html", app=app, ship=app.store.need(Ship, id), bills=bills, plain=plain)


@action
def save_bills(app: App, id: str, **typed: str) -> None:
    ship = app.store.need(Ship, id)
    amounts = {field: read_amount(field, text, ship.currency) for field, text in typed.items()}
    bills = {account: amounts[account] for account in MONTHLY_BILLS if amounts[account]}
    app.store.put(replace(ship, bills=bills, value=amounts["value"], debt=amounts["debt"]))
    app.close()


@action
def register(app: App, id: str, fee: str) -> None:
    ship = app.store.need(Ship, id)
    amount = read_amount("fee", fee, ship.currency, required=True)
    app.store.put(ship.booking(("other-fixed", amount, "Registration")))
    app.say(f"Paid {ship.currency.show(amount)} to register the company.", undo=True)
