"""The headings that money is booked under (pp. 44-45)."""

from typing import Literal, NamedTuple

AccountGroup = Literal["income", "fixed", "variable", "capital"]


class Account(NamedTuple):
    name: str
    group: AccountGroup
    cash: int
    """1 brings cash in, -1 pays it out, and 0 moves none."""


ACCOUNTS = {
    "freight": Account("Freight", "income", 1),
    "passengers": Account("Passengers", "income", 1),
    "trade": Account("Cargo sales", "income", 1),
    "subsidy": Account("Subsidy", "income", 1),
    "patron": Account("Patron's fee", "income", 1),
    "other-income": Account("Other income", "income", 1),
    "mortgage": Account("Mortgage", "fixed", -1),
    "salaries": Account("Salaries", "fixed", -1),
    "life-support": Account("Life support", "fixed", -1),
    "maintenance": Account("Maintenance", "fixed", -1),
    "other-fixed": Account("Other fixed costs", "fixed", -1),
    "fuel": Account("Fuel", "variable", -1),
    "berthing": Account("Berthing and warehousing", "variable", -1),
    "supplies": Account("Supplies and spares", "variable", -1),
    "cargo-sold": Account("Cost of cargo sold", "variable", 0),
    "other-variable": Account("Other variable costs", "variable", -1),
    "investment": Account("Money put in by the crew", "capital", 1),
    "loan": Account("Loan taken", "capital", 1),
    "repayment": Account("Loan repaid", "capital", -1),
    "equipment": Account("Equipment bought", "capital", -1),
    "cargo": Account("Cargo bought", "capital", -1),
    "dividends": Account("Dividends", "capital", -1),
}
MONTHLY_BILLS = ("mortgage", "life-support", "maintenance", "other-fixed")
