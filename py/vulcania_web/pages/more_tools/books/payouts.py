"""Ending a month and paying dividends. Both show who gets what before any money moves."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.character.inventory.trade import transact
from vulcania.core.refusal import Refusal
from vulcania.dice.log import Line
from vulcania_magazine.books import payouts
from vulcania_magazine.books.accounts import ACCOUNTS
from vulcania_magazine.books.money import WHOLE, plain
from vulcania_magazine.books.payouts import Payment
from vulcania_magazine.books.reports import cash
from vulcania_magazine.books.ship import Ship
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import at_field, read_amount, read_count


@dataclass(frozen=True)
class TypedPayout:
    """What is typed in the open dialog, which its preview follows."""

    bonus: str = ""
    cut: str = ""
    profit: str = ""
    kept: str = ""


@action
def ask_month(app: App, id: str) -> None:
    app.set_view(TypedPayout())
    app.open(_month_dialog, id=id)


@action
def ask_dividend(app: App, id: str) -> None:
    app.set_view(TypedPayout(profit=plain(max(0, payouts.unsettled_profit(app.store.need(Ship, id))))))
    app.open(_dividend_dialog, id=id)


@action
def preview(app: App, **typed: str) -> None:
    app.set_view(replace(app.view(TypedPayout), **typed))


@action
def end_month(app: App, id: str, bonus: str, cut: str) -> None:
    ship = app.store.need(Ship, id)
    salaries = _salaries(ship, TypedPayout(bonus=bonus, cut=cut))
    _pay(app, ship, payouts.end_month(ship, salaries), salaries, "Salary", f"Month {ship.month} ended")


@action
def pay_dividends(app: App, id: str, profit: str, kept: str) -> None:
    ship = app.store.need(Ship, id)
    payments = _dividends(ship, TypedPayout(profit=profit, kept=kept))
    _pay(app, ship, payouts.declare(ship, payments), payments, "Dividend", "Dividends declared")


def _salaries(ship: Ship, draft: TypedPayout) -> list[Payment]:
    return payouts.payroll(ship, read_amount("bonus", draft.bonus, ship.currency), read_count("cut", draft.cut, 0, 100))


def _dividends(ship: Ship, draft: TypedPayout) -> list[Payment]:
    earned = read_amount("profit", draft.profit, ship.currency, required=True)
    with at_field("kept"):
        return payouts.dividends(ship, earned, read_amount("kept", draft.kept, ship.currency))


def _month_dialog(app: App, id: str) -> Markup:
    ship, draft = app.store.need(Ship, id), app.view(TypedPayout)
    try:
        rows = [*_rows(app, ship, _salaries(ship, draft))]
        rows += [(ACCOUNTS[account].name, amount) for account, amount in ship.bills.items()]
    except Refusal:
        rows = []
    return render("pages/more_tools/books/month.html", app=app, ship=ship, draft=draft, rows=rows)


def _dividend_dialog(app: App, id: str) -> Markup:
    ship, draft = app.store.need(Ship, id), app.view(TypedPayout)
    try:
        rows = _rows(app, ship, _dividends(ship, draft))
        rows.append(("Stays in the reserves", ship.currency.read(draft.profit) - sum(amount for _, amount in rows)))
    except FieldRefusal:
        rows = []
    return render("pages/more_tools/books/dividend.html", app=app, ship=ship, draft=draft, rows=rows)


def _rows(app: App, ship: Ship, payments: list[Payment]) -> list[tuple[str, int]]:
    rows = []
    for member, amount in payments:
        where = ""
        if member.character and ship.coinage == "sesterzii":
            where = ", to the sheet" if app.store.get(Character, member.character) else " (sheet not on this device)"
        rows.append((member.name + where, amount))
    return rows


def _pay(app: App, ship: Ship, after: Ship, payments: list[Payment], what: str, summary: str) -> None:
    """Book a payout and pay the characters.

    The books and the character sheets change in one step, so one undo takes back both.
    """
    held, show = cash(ship.ledger.totals()), ship.currency.show
    cost = held - cash(after.ledger.totals())
    if cost > max(0, held) and not app.waived:
        raise Refusal(f"That takes {show(cost)}, and the ship has {show(held)}.", waivable=True)
    for member, amount in payments:
        character = app.store.get(Character, member.character) if member.character else None
        if character and amount and ship.coinage == "sesterzii":
            app.store.put(transact(character, amount // WHOLE, f"{what} from {ship.name}"))
    app.store.put(after)
    text = f"{summary}: {show(cost)} paid."
    app.log(Line(text=f"{ship.name}. {text}", override=app.waived))
    app.close()
    app.say(text, undo=True)
