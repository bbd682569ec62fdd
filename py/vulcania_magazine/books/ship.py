"""A ship as a business: who owns it, who draws pay, and what it owes each month (pp. 42-44)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Large, Stored
from vulcania_magazine.books.accounts import MONTHLY_BILLS
from vulcania_magazine.books.ledger import LAST_MONTH, Ledger, LedgerLine
from vulcania_magazine.books.money import CREDITS, LARGEST_AMOUNT, SESTERZII, WHOLE, Currency

LegalForm = Literal["partnership", "limited-partnership", "company"]
Coinage = Literal["credits", "sesterzii", "other"]
Position = Literal["pilot", "navigator", "engineer", "steward", "medic", "gunner", "marine", "none"]

SALARY_PER_LEVEL: Mapping[Position, int] = {
    "pilot": 3_000,
    "navigator": 2_500,
    "engineer": 2_000,
    "steward": 1_000,
    "medic": 2_000,
    "gunner": 1_000,
    "marine": 1_000,
    "none": 0,
}
"""In Credits, like the registration fees. The article gives no rate for any other currency."""
FLAT_LEVEL = 2
"""Each flat salary is what this skill level earns."""
REGISTRATION = {"free trader": 200 * WHOLE, "subsidised liner": 100 * WHOLE}


@dataclass(frozen=True, kw_only=True)
class Member(Stored):
    id: str = field(default_factory=new_id)
    name: str
    position: Position = "none"
    skill: Annotated[int, Between(0, 20)] = 2
    shares: Annotated[int, Between(0, 100)] = 0
    """Percent."""
    salary: Annotated[int, Between(0, LARGEST_AMOUNT)] | None = None
    """An agreed salary, in place of the article's."""
    per_level: Annotated[int, Between(0, LARGEST_AMOUNT // 20)] | None = None
    """What each skill level earns, where salaries go by skill and the books are not in Credits."""
    character: str = ""
    """The character whose sheet is paid, when the books are in Sesterzii."""


@dataclass(frozen=True, kw_only=True)
class Ship(Stored):
    """A ship's books. Amounts are in hundredths."""

    id: str = field(default_factory=new_id)
    name: str
    form: LegalForm = "partnership"
    coinage: Coinage = "credits"
    symbol: str = "¤"
    """Of a currency that is neither Credits nor Sesterzii."""
    pay_by_skill: bool = False
    crew: tuple[Member, ...] = ()
    bills: Mapping[str, Annotated[int, Between(0, LARGEST_AMOUNT)]] = field(default_factory=dict)
    """The monthly fixed costs other than salaries, by account."""
    value: Annotated[int, Between(0, LARGEST_AMOUNT)] = 0
    debt: Annotated[int, Between(0, LARGEST_AMOUNT)] = 0
    """Still owed on the mortgage."""
    month: Annotated[int, Between(1, LAST_MONTH)] = 1
    settled: Large = 0
    """The profit to date when the last dividend was declared."""
    ledger: Ledger = Ledger()

    def __post_init__(self) -> None:
        if self.shares_held > 100:
            raise ValueError("has shares above 100%")
        if not self.bills.keys() <= {*MONTHLY_BILLS}:
            raise ValueError(f"should have bills only for: {', '.join(MONTHLY_BILLS)}")

    @property
    def currency(self) -> Currency:
        return {"credits": CREDITS, "sesterzii": SESTERZII}.get(self.coinage) or Currency(self.symbol, 1)

    @property
    def shares_held(self) -> int:
        return sum(member.shares for member in self.crew)

    def lacks_salary(self, member: Member) -> bool:
        """Whether a member's pay is still to be agreed. Outside Credits, a post has no pay until one is agreed."""
        agreed = member.salary is not None or (self.pay_by_skill and member.per_level is not None)
        return not agreed and self.coinage != "credits" and member.position != "none"

    @property
    def unsalaried(self) -> list[Member]:
        return [*filter(self.lacks_salary, self.crew)]

    def salary(self, member: Member) -> int:
        """A member's monthly pay: 0 while they lack one."""
        if member.salary is not None:
            return member.salary
        level = member.skill if member.position == "marine" else max(1, member.skill)
        if self.coinage != "credits":
            return (member.per_level or 0) * level * self.pay_by_skill
        return SALARY_PER_LEVEL[member.position] * (level if self.pay_by_skill else FLAT_LEVEL) * WHOLE

    def votes(self, member: Member) -> int:
        """A member's votes.

        A partner has one, and one for each share. A director has only shares; a limited partner, none (p. 43).
        """
        partner = self.form == "partnership" or (self.form == "limited-partnership" and member.shares > 0)
        return member.shares + partner

    def standing(self, member: Member) -> str:
        if self.form != "company":
            return "General partner" if member.shares else "Limited partner"
        if member.shares > max((other.shares for other in self.crew if other is not member), default=0):
            return "Owner"
        return "Director" if member.shares else "Employee"

    @property
    def fixed_costs(self) -> int:
        """What a month costs before the ship moves."""
        return sum(self.bills.values()) + sum(map(self.salary, self.crew))

    def booking(self, *lines: tuple[str, int, str]) -> "Ship":
        """The books with these accounts, amounts and notes entered under the present month.

        An amount of 0 is left out.
        """
        if any(amount > LARGEST_AMOUNT for _, amount, _ in lines):
            raise Refusal("An amount can have at most 12 digits.")
        entries = (LedgerLine(self.month, account, amount, note) for account, amount, note in lines if amount)
        return replace(self, ledger=self.ledger.plus(*entries))
