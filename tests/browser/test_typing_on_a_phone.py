"""Typing in a real browser: nothing is lost, and an error holds things up."""

from dataclasses import replace

from playwright.sync_api import expect

from browser.devices import go, reload
from browser.steps import stored, tap
from vulcania_web.components.pregens import pregens

AZIZ = replace(pregens()["aziz-jabhar"], id="aziz", money=100)


def test_text_outlasts_a_reload_and_follows_its_own_direction(open_app):
    page = open_app(route="#/narrator/campaign", storage=stored(AZIZ))
    tap(page, "Parties")
    page.get_by_label("This party’s name").fill("Tuesdays")
    page.keyboard.press("Escape")
    page.get_by_label("Notes").fill("שלום, Ada!")
    page.get_by_label("What happened").press_sequentially("We sank")
    reload(page)
    expect(page.get_by_role("main")).to_contain_text("Tuesdays")
    expect(page.get_by_label("Notes")).to_have_css("direction", "rtl")
    expect(page.get_by_label("What happened")).to_have_value("We sank")
    page.get_by_label("What happened").press("Enter")
    expect(page.get_by_role("listitem").filter(has_text="We sank")).to_have_count(1)
    expect(page.get_by_label("What happened")).to_have_value("")

    go(page, "#/narrator")
    tap(page, "Award")
    page.get_by_label("Money, in $").fill("40")
    tap(page, "Plus or minus", "Award")
    expect(page.locator("[data-toast]")).to_contain_text("paid $40")


def test_a_field_in_error_holds_up_the_main_button(phone):
    tap(phone, "Type in a paper", "Nuugard", "All steps", "Equipment")
    money = phone.get_by_label("Money on the sheet")
    money.press_sequentially("1,25")
    expect(phone.locator(".field-error")).to_be_hidden()
    tap(phone, "Next")
    expect(phone.locator(".field-error")).to_be_visible()
    expect(money).to_be_focused()
    money.press_sequentially("0")
    reload(phone)
    expect(money).to_have_value("1250")
