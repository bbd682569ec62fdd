"""Paying the crew: salaries each month, and dividends out of profit (pp. 43-44)."""

from dataclasses import replace
from typing import NamedTuple

from vulcania.core.refusal import Refusal
from vulcania_magazine.books.reports import profit
from vulcania_magazine.books.ship import Member, Ship


class Payment(NamedTuple):
    member: Member
    amount: int


def payroll(ship: Ship, bonus: int = 0, cut: int = 0) -> list[Payment]:
    """Each salary, less `cut` percent and plus a bonus."""
    if ship.unsalaried:
        raise Refusal(f"{ship.unsalaried[0].name} has no salary yet. Agree one under Crew.")
    return [
        Payment(member, ship.currency.split(salary, (100 - cut, cut))[0] + bonus)
        for member in ship.crew
        if (salary := ship.salary(member))
    ]


def end_month(ship: Ship, salaries: list[Payment]) -> Ship:
    wages = (("salaries", amount, member.name) for member, amount in salaries)
    bills = ((account, amount, "") for account, amount in ship.bills.items())
    return replace(ship.booking(*wages, *bills), month=ship.month + 1)


def unsettled_profit(ship: Ship) -> int:
    """The profit made since the last dividend."""
    return profit(ship.ledger.totals()) - ship.settled


def dividends(ship: Ship, earned: int, kept: int) -> list[Payment]:
    """Each shareholder's dividend.

    Each percent of shares takes a hundredth of what is not kept. Shares that no one holds leave theirs aboard.
    """
    if kept > earned:
        raise Refusal(f"The ship cannot keep more than the profit, {ship.currency.show(earned)}.")
    holders = [member for member in ship.crew if member.shares]
    amounts = ship.currency.split(earned - kept, [*(member.shares for member in holders), 100 - ship.shares_held])
    return list(map(Payment, holders, amounts))


def declare(ship: Ship, payments: list[Payment]) -> Ship:
    """Book the dividends. The rest of the profit so far stays in the reserves."""
    paid = ship.booking(*(("dividends", amount, member.name) for member, amount in payments))
    return replace(paid, settled=profit(ship.ledger.totals()))
