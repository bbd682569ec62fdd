"""Entering, reading and exporting a ship's transactions."""

from dataclasses import dataclass, replace
from itertools import islice

from markupsafe import Markup

from vulcania.core.names import fold
from vulcania.core.refusal import Refusal
from vulcania_magazine.books.accounts import ACCOUNTS
from vulcania_magazine.books.ledger import LONGEST_NOTE
from vulcania_magazine.books.ship import Ship
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_amount

LINES_SHOWN = 15
GROUPS = {"income": "Income", "variable": "Variable costs", "fixed": "Fixed costs", "capital": "Capital and assets"}


@dataclass(frozen=True)
class LedgerView:
    """How far back the ledger of this ship is open, and the account last used."""

    ship: str = ""
    skipped: int = 0
    account: str = "freight"


def tab(app: App, ship: Ship) -> Markup:
    place, count = app.view(LedgerView), len(ship.ledger)
    skipped = place.skipped if place.ship == ship.id and place.skipped < count else 0
    return render(
        "pages/more_tools/books/ledger.html",
        app=app,
        ship=ship,
        accounts=ACCOUNTS,
        groups=GROUPS,
        chosen=place.account,
        lines=list(islice(ship.ledger.newest_first(), skipped, skipped + LINES_SHOWN)),
        count=count,
        skipped=skipped,
        step=LINES_SHOWN,
    )


@action
def enter(app: App, id: str, account: str, amount: str, note: str) -> None:
    ship, note = app.store.need(Ship, id), " ".join(note.split())
    value = read_amount("amount", amount, ship.currency, required=True)
    if len(note) > LONGEST_NOTE:
        raise FieldRefusal("note", f"Keep the note to {LONGEST_NOTE} characters.")
    totals = ship.ledger.totals()
    for closing, opening in (("cargo-sold", "cargo"), ("repayment", "loan")):
        if account == closing and value > (left := totals[opening] - totals[closing]):
            raise FieldRefusal("amount", f"Only {ship.currency.show(left)} stands under “{ACCOUNTS[opening].name}”.")
    app.store.put(ship.booking((account, value, note)))
    app.set_view(LedgerView(account=account))
    app.announce(f"Entered {ACCOUNTS[account].name}, {ship.currency.show(value)}.")


@action
def strike(app: App, id: str, line: str) -> None:
    ship = app.store.need(Ship, id)
    if (place := ship.ledger.place_of(line)) is None:
        raise Refusal("The ledger has changed, so nothing was struck out. Look again.")
    entry = ship.ledger.pages[place[0]].entries[place[1]]
    paid_out = entry.account in ("salaries", "dividends")
    app.store.put(replace(ship, ledger=ship.ledger.without(*place)))
    what = f"{ACCOUNTS[entry.account].name}, {ship.currency.show(entry.amount)}"
    sheets = paid_out and any(member.character for member in ship.crew)
    app.say(f"Line struck out: {what}.{' Character sheets keep what they were paid.' * sheets}", undo=True)


@action
def turn_to(app: App, id: str, skipped: int) -> None:
    app.set_view(replace(app.view(LedgerView), ship=id, skipped=max(0, skipped)))


@action
def export(app: App, id: str) -> None:
    ship = app.store.need(Ship, id)
    app.command("download", name=f"{fold(ship.name) or 'ship'}-ledger.csv", text=ship.ledger.as_csv(), type="text/csv")
