from dataclasses import replace

from playwright.sync_api import expect

from browser.devices import TABLET, reload
from browser.steps import stored, tap
from characters import pregen
from vulcania.character.character import Possession


def test_a_markonist_buys_a_graft_fits_it_and_attacks_with_the_drone(open_app):
    loto = replace(pregen("loto-lucignani"), money=100)
    phone = open_app(route="#/characters/loto-lucignani", storage=stored(loto))
    phone.get_by_role("link", name="Companions").tap()
    tap(phone, "Buy grafts", "Serris Graft", "Buy")
    expect(phone.locator("[data-toast]")).to_contain_text("Bought Serris Graft. $0 left.")
    phone.go_back()
    tap(phone, "Fit Serris Graft")

    phone.get_by_role("button", name="Serris Discipline").tap()
    tap(phone, "Real die", "Roll", "6")
    phone.get_by_role("button", name="Play with house values").tap()
    # Loto's Discipline is 6 (p. 431), and the Serris has Handling -3 (p. 157).
    expect(phone.locator(".result-total")).to_have_text("9")
    expect(phone.locator("[data-damage]")).to_have_text("1")

    tap(phone, "Close", "Tubor", "Roll", "9")
    tap(phone, "Close", "Drone's Wound 2")
    reload(phone)
    drone = phone.get_by_role("region", name="Drone")
    for text in ("Wounds 1/2", "0/1 shots", "Serris Graft"):
        expect(drone).to_contain_text(text)


def test_a_skill_on_the_play_tab_follows_its_score(open_app):
    loto = replace(pregen("loto-lucignani"), equipment=(Possession(item="prosthesis-fortem-arm"),))
    tablet = open_app(TABLET, "#/characters/loto-lucignani/gear", storage=stored(loto))
    strength = tablet.get_by_role("button", name="Strength").locator("b")
    expect(strength).to_have_text("1")
    tap(tablet, "Wear Prosthesis Fortem Arm")
    expect(strength).to_have_text("2")
