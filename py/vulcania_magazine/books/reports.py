"""What the ledger adds up to: profit, the balance sheet, cash flow and break-even (p. 45)."""

from collections import Counter
from typing import NamedTuple

from vulcania.core.refusal import Refusal
from vulcania_magazine.books.accounts import ACCOUNTS, AccountGroup
from vulcania_magazine.books.ship import Ship


class BalanceSheet(NamedTuple):
    """What a ship owns and owes. Assets equal liabilities plus equity."""

    assets: dict[str, int]
    liabilities: dict[str, int]
    equity: dict[str, int]


class Flow(NamedTuple):
    month: int
    received: int
    spent: int
    cash: int
    """At the month's end."""


def total(totals: Counter[str], group: AccountGroup) -> int:
    return sum(amount for account, amount in totals.items() if ACCOUNTS[account].group == group)


def profit(totals: Counter[str]) -> int:
    return total(totals, "income") - total(totals, "fixed") - total(totals, "variable")


def cash(totals: Counter[str]) -> int:
    return sum(amount * ACCOUNTS[account].cash for account, amount in totals.items())


def closed_periods(ship: Ship, months: int) -> int:
    """Count the whole months, quarters or years that have ended."""
    return (ship.month - 1) // months if months > 0 else 0


def period(ship: Ship, months: int, back: int) -> tuple[int, int]:
    """Give the first and last month of the latest `months` or, `back` from those, of a period that has ended."""
    if 0 < back <= (closed := closed_periods(ship, months)):
        last = (closed - back + 1) * months
        return last - months + 1, last
    return max(1, ship.month - months + 1) if months > 0 else 1, ship.month


def balance_sheet(ship: Ship) -> BalanceSheet:
    totals = ship.ledger.totals()
    return BalanceSheet(
        assets={
            "Cash": cash(totals),
            "Cargo in the hold, at cost": totals["cargo"] - totals["cargo-sold"],
            "Equipment": totals["equipment"],
            "The ship": ship.value,
        },
        liabilities={"Mortgage": ship.debt, "Loans": totals["loan"] - totals["repayment"]},
        equity={
            "Stake in the ship": ship.value - ship.debt,
            "Money put in": totals["investment"],
            "Reserves": profit(totals) - totals["dividends"],
        },
    )


def cash_flow(ship: Ship, months: int = 12) -> list[Flow]:
    """The latest months, oldest first."""
    first = max(1, ship.month - months + 1)
    held, flows = cash(ship.ledger.totals(1, first - 1)), []
    for month in range(first, ship.month + 1):
        totals = ship.ledger.totals(month, month)
        received = sum(amount for account, amount in totals.items() if ACCOUNTS[account].cash > 0)
        change = cash(totals)
        held += change
        flows.append(Flow(month, received, received - change, held))
    return flows


def break_even_income(ship: Ship) -> int | None:
    """The monthly income that covers all costs, if variable costs take the share of it that they have so far.

    None when they have taken all of it.
    """
    totals = ship.ledger.totals()
    income, variable, coin = total(totals, "income"), total(totals, "variable"), ship.currency.coin
    if not variable:
        return ship.fixed_costs
    return -(-ship.fixed_costs * income // ((income - variable) * coin)) * coin if income > variable else None


def break_even_units(ship: Ship, price: int, cost: int) -> int:
    """How many passages or tons a month cover the fixed costs, at this price and variable cost for each."""
    if price <= cost:
        raise Refusal("The price must be above the cost, or no number of sales breaks even.")
    return -(-ship.fixed_costs // (price - cost))
