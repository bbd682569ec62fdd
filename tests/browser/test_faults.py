"""An unexpected error, wherever it arises, shows a plain message with details to copy and spoils nothing."""

import pytest
from playwright.sync_api import expect

from browser.devices import go
from browser.steps import copied, records_in, stored, tap
from characters import ADOORN
from sheet_steps import SHEET


@pytest.fixture
def page(open_app, problems):
    page = open_app(route=SHEET, storage=stored(ADOORN), permissions=["clipboard-read", "clipboard-write"])
    yield page
    assert all("Broken on purpose" in each for each in problems)
    problems.clear()


def break_once(page, owner, method, when="true"):
    page.evaluate(
        f"""() => {{
            const whole = {owner}.{method};
            {owner}.{method} = function (...given) {{
                if (!({when})) return whole.apply(this, given);
                {owner}.{method} = whole;
                throw new Error("Broken on purpose");
            }};
        }}"""
    )


def expect_fault(page):
    expect(page.locator("[data-fault]")).to_contain_text("This is a fault in the app, not something you did.")
    assert "Broken on purpose" in copied(page, "Copy the details")
    assert records_in(page) == stored(ADOORN)


def expect_alive(page):
    go(page, SHEET)
    tap(page, "Athletics", "Roll")
    expect(page.locator("[data-die]").first).to_be_visible()


def test_in_an_action_and_in_a_page(page):
    go(page, "#/characters")
    break_once(page, "vulcania.storage", "read", when="given[0].startsWith('vulcania:character')")
    tap(page, "Surprise me")
    expect_fault(page)
    tap(page, "Close")
    expect(page.locator("main a.card")).to_have_count(1)

    break_once(page, "vulcania.storage", "read", when="given[0].startsWith('vulcania:character')")
    go(page, "#/characters/someone")
    expect_fault(page)
    expect_alive(page)


def test_in_a_command_a_widget_and_the_bridge(page):
    go(page, f"{SHEET}/print")
    break_once(page, "window", "print")
    tap(page, "Print")
    expect_fault(page)
    tap(page, "Carry on")

    break_once(page, "HTMLElement.prototype", "addEventListener", when="this.dataset.widget")
    go(page, f"{SHEET}/story")
    expect_fault(page)
    tap(page, "Carry on")

    break_once(page, "JSON", "parse", when="String(given[0]).includes('overlay')")
    go(page, "#/dice")
    expect_fault(page)
    tap(page, "Carry on")
    expect_alive(page)


def test_back_closes_a_dialog_and_then_leaves_the_page(phone):
    tap(phone, "Play Aziz", "More", "Share")
    for dialog in ("Share Aziz Jabhar", "Aziz Jabhar"):
        expect(phone.get_by_role("dialog", name=dialog, exact=True)).to_be_visible()
        phone.evaluate("history.back()")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Aziz Jabhar")
    phone.evaluate("history.back()")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Characters")


def test_back_closes_a_dialog_on_the_first_page_too(phone):
    for _ in range(2):
        tap(phone, "Import")
        expect(phone.get_by_role("dialog")).to_be_visible()
        phone.evaluate("history.back()")
        expect(phone.get_by_role("dialog")).to_be_hidden()
        expect(phone.get_by_role("heading", level=1)).to_have_text("Vulcania")
