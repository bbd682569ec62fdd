"""A ship's books: exact money, payouts that add up, and reports that agree with the ledger."""

import csv
import io
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write
from vulcania.dice.dice import RealDice
from vulcania_magazine.books import payouts, reports
from vulcania_magazine.books.accounts import ACCOUNTS
from vulcania_magazine.books.checks import CHECKS, attempt
from vulcania_magazine.books.ledger import Ledger, LedgerLine
from vulcania_magazine.books.money import CREDITS, SESTERZII
from vulcania_magazine.books.ship import Member, Ship

quick = settings(max_examples=50, derandomize=True, deadline=None)
PILOT, HAND = (
    Member(name="Pilot", position="pilot", shares=15, skill=3),
    Member(name="Hand", position="gunner", skill=0),
)
SHIP = Ship(name="Beowulf", crew=(PILOT, HAND), bills={"mortgage": 12_000_00})


def test_the_articles_dividend():
    assert payouts.dividends(SHIP, 250_000_00, 200_000_00) == [(PILOT, 7_500_00)]


@quick
@given(
    st.integers(0, 10**12), st.lists(st.integers(1, 20), min_size=1, max_size=8), st.sampled_from([CREDITS, SESTERZII])
)
def test_a_split_adds_up_and_is_within_a_coin_of_fair(coins, weights, currency):
    amount = coins * currency.coin
    parts = currency.split(amount, weights)
    assert sum(parts) == amount
    for part, weight in zip(parts, weights, strict=True):
        assert part % currency.coin == 0
        assert abs(part - Fraction(amount * weight, sum(weights))) < currency.coin


def test_spare_coins_go_to_the_largest_remainders():
    assert SESTERZII.split(10_00, [33, 33, 34]) == [3_00, 3_00, 4_00]


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *((typed, 250_000_00) for typed in ("250000", " 250 000 ", "250,000", "250.000", "250\u202f000", "cr 250000")),
        *((typed, 1_234_50) for typed in ("1,234.50", "1.234,5", "1 234,50", "Cr. 1234.5", "+1234,50 Cr.")),
        ("1.250.000", 1_250_000_00),
        (",5", 50),
    ],
)
def test_amounts_as_people_type_them(typed, amount):
    assert CREDITS.read(typed) == amount


@pytest.mark.parametrize("typed", ["", "ten", "1e5", "nan", "-5", "1,2,3", "12 34", "1,234,56", "0.000", "9" * 13, "²"])
def test_what_is_no_amount(typed):
    with pytest.raises(Refusal):
        CREDITS.read(typed)


@pytest.mark.parametrize("typed", ["1,250", "1.250"])
def test_a_lone_separator_is_queried_only_where_fractions_exist(typed):
    with pytest.raises(Refusal, match=r"Type 1250 or 1\.25"):
        CREDITS.read(typed)
    assert SESTERZII.read(f"${typed}") == 1_250_00
    with pytest.raises(Refusal, match="no fractions"):
        SESTERZII.read(typed[:-1])


def test_salaries():
    posts = {"pilot": 6, "navigator": 5, "engineer": 4, "steward": 2, "medic": 4, "gunner": 2, "marine": 2}
    assert {post: SHIP.salary(replace(PILOT, position=post)) // 1_000_00 for post in posts} == posts
    by_skill = replace(SHIP, pay_by_skill=True)
    assert [amount for _, amount in payouts.payroll(by_skill)] == [9_000_00, 1_000_00]
    assert [amount for _, amount in payouts.payroll(by_skill, bonus=1_000_00, cut=10)] == [9_100_00, 1_900_00]


@pytest.mark.parametrize(
    ("form", "votes"), [("partnership", [16, 1]), ("limited-partnership", [16, 0]), ("company", [15, 0])]
)
def test_votes(form, votes):
    assert [replace(SHIP, form=form).votes(member) for member in SHIP.crew] == votes


def test_two_months_of_trade():
    ship = SHIP.booking(("investment", 50_000_00, ""), ("freight", 40_000_00, ""), ("fuel", 8_000_00, ""))
    ship = payouts.end_month(ship, payouts.payroll(ship))
    assert payouts.unsettled_profit(ship) == 12_000_00
    ship = payouts.declare(ship, payouts.dividends(ship, 12_000_00, 2_000_00))
    assert payouts.unsettled_profit(ship) == 0
    assert reports.cash_flow(ship) == [(1, 90_000_00, 28_000_00, 62_000_00), (2, 0, 1_500_00, 60_500_00)]
    assert reports.balance_sheet(ship).equity["Reserves"] == 10_500_00
    assert reports.break_even_income(ship) == 25_000_00
    assert reports.break_even_units(ship, 4_000_00, 1_000_00) == 7


@pytest.mark.sweep
@quick
@given(st.lists(st.tuples(st.sampled_from(list(ACCOUNTS)), st.integers(1, 10**9), st.text(max_size=8)), max_size=20))
def test_any_books_balance_and_survive_saving(lines):
    ship = replace(SHIP, value=500, debt=300).booking(*lines * 12)
    assets, liabilities, equity = (sum(side.values()) for side in reports.balance_sheet(ship))
    assert assets == liabilities + equity
    assert [entry[1:] for entry in read(write(ship), Ship).ledger] == lines * 12


def test_striking_a_line_from_a_full_page_changes_the_totals():
    ledger = Ledger().plus(*(LedgerLine(1, "freight", amount) for amount in range(1, 251)))
    assert ledger.totals()["freight"] == 250 * 251 // 2
    assert ledger.without(0, 9).totals()["freight"] == 250 * 251 // 2 - 10


@pytest.mark.parametrize("lines", ["1,gold,5,", "1,fuel,-5,", "1,fuel,5", "x,fuel,5,", "0,fuel,5,"])
def test_a_damaged_page_is_refused(lines):
    with pytest.raises(Refusal, match="each line"):
        read({"name": "Beowulf", "ledger": {"pages": [{"lines": lines}]}}, Ship)


def test_text_stays_text_in_a_spreadsheet():
    notes = ["=1+1", " @SUM(A1)", "+1", "-1", "a;=1", 'Tea, "best"']
    text = SHIP.booking(*(("fuel", 1_50, note) for note in notes)).ledger.as_csv()
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert [row["Note"] for row in rows] == ["'=1+1", "' @SUM(A1)", "'+1", "'-1", "a;'=1", 'Tea, "best"']
    assert (rows[-1]["Cash change"], rows[-1]["Cash"]) == ("-1.50", "-9")


@pytest.mark.parametrize(
    ("dice", "words"),
    [((5, 6), "double"), ((5, 5), "flying"), ((4, 4), "flying"), ((1, 2), "short"), ((1, 1), "Meltdown")],
)
def test_the_one_roll(dice, words):
    verdict = attempt(CHECKS["books"], 0, RealDice([*dice, 3]))
    assert words in verdict
    assert "3 days" in verdict
