"""A ship's reports, and the Admin throws that stand in for them."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.dice.log import Line
from vulcania_magazine.books import reports
from vulcania_magazine.books.accounts import ACCOUNTS
from vulcania_magazine.books.checks import CHECKS, attempt
from vulcania_magazine.books.money import WHOLE
from vulcania_magazine.books.ship import Ship
from vulcania_web.components.charts import line_chart
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import at_field, read_amount

PERIODS = {1: "Month", 3: "Quarter", 12: "Year", 0: "All"}


@dataclass(frozen=True)
class Workings:
    """What was last asked of this ship's reports."""

    ship: str = ""
    months: int = 0
    back: int = 0
    """How many closed periods before the one that runs up to now."""
    price: str = ""
    cost: str = ""
    units: int | None = None
    check: str = "books"
    modifier: int = 0
    verdict: str = ""


def tab(app: App, ship: Ship) -> Markup:
    workings = _workings(app, ship.id)
    first_month, last_month = reports.period(ship, workings.months, workings.back)
    totals = ship.ledger.totals(first_month, last_month)
    months, received, spent, held = zip(*reports.cash_flow(ship), strict=True)
    lines = [("Cash", held), ("In", received), ("Out", spent)]
    return render(
        "pages/more_tools/books/reports.html",
        app=app,
        ship=ship,
        workings=workings,
        periods=PERIODS,
        first_month=first_month,
        last_month=last_month,
        closed=reports.closed_periods(ship, workings.months),
        chart=line_chart("Cash flow", "Month", months, lines, show=ship.currency.show, unit=WHOLE),
        cash=held[-1],
        profit_and_loss=[
            (account.name, totals[key] if account.group == "income" else -totals[key])
            for key, account in ACCOUNTS.items()
            if totals[key] and account.group != "capital"
        ],
        balance=reports.balance_sheet(ship),
        break_even=reports.break_even_income(ship),
        checks=[(key, check.name) for key, check in CHECKS.items()],
    )


@action
def choose_period(app: App, id: str, months: int, back: int = 0) -> None:
    app.set_view(replace(_workings(app, id), months=months, back=back))


@action
def count_units(app: App, id: str, price: str, cost: str) -> None:
    ship = app.store.need(Ship, id)
    each = read_amount("price", price, ship.currency, required=True), read_amount("cost", cost, ship.currency)
    with at_field("price"):
        units = reports.break_even_units(ship, *each)
    app.set_view(replace(_workings(app, id), price=price, cost=cost, units=units))
    app.announce(f"{units} a month break even.")


@action
def throw(app: App, id: str, check: str, modifier: int) -> None:
    ship = app.store.need(Ship, id)
    verdict = attempt(CHECKS[check], modifier, app.dice, ship.currency)
    app.set_view(replace(_workings(app, id), check=check, modifier=modifier, verdict=verdict))
    app.log(Line(text=f"{ship.name}. {verdict}"))
    app.announce(verdict)


def _workings(app: App, id: str) -> Workings:
    workings = app.view(Workings)
    return workings if workings.ship == id else Workings(ship=id)
