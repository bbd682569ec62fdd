"""Building, growing and printing a character."""

import io
from dataclasses import replace

from playwright.sync_api import expect
from pypdf import PdfReader

from browser.building import build_wanderer, expect_wanderer
from browser.devices import go, reload
from browser.steps import stored, tap
from characters import ADOORN
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania_web.components.pregens import pregens


def test_lawrences_wanderer_is_built_by_tapping(phone):
    tap(phone, "Build", "From scratch", "Ketniv", "All steps", "Past Experience", "Medic")
    expect(phone.locator(".option[aria-pressed=true]")).to_contain_text("$320")
    reload(phone)
    expect(phone.locator(".option[aria-pressed=true]")).to_contain_text("Medic")
    tap(phone, "All steps", "Origin", "Start over", "Dismiss", "Back")
    build_wanderer(phone)
    expect_wanderer(phone)


def test_a_concept_becomes_a_character_of_ones_own_in_twelve_taps_at_most(phone):
    """The page counts the taps, over every step that a concept can have, with one suggestion changed."""
    phone.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    tap(phone, "Build", "Bruiser", "Ketniv", "Focused", "Next", *["Accept"] * 5)
    phone.get_by_label("Name", exact=True).tap()
    phone.keyboard.type("Haruk")
    expect(phone.get_by_text("Everything is by the book")).to_be_visible()
    tap(phone, "Start playing")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Haruk")
    assert 0 < phone.evaluate("window.taps") <= 12
    tap(phone, "Gear")
    for thing in ("War-axe", "Rope"):
        expect(phone.get_by_text(thing).first).to_be_visible()


def test_a_newbie_grows_into_a_veteran(open_app):
    phone = open_app(route="#/characters/adoorn/growth", storage=stored(replace(ADOORN, growth_points=11)))
    rank = phone.get_by_role("region", name="Rank").get_by_role("heading")
    tap(phone, "More Growth Points", *["Raise Brawl"] * 3, "Raise Strength")
    expect(phone.locator("[data-toast]")).to_contain_text("At Newbie Rank the Skills of Stamina hold 8 points at most")
    tap(phone, "Dismiss", "Raise Luck")
    expect(rank).to_have_text("Newbie")
    tap(phone, "Raise Strength")
    expect(phone.get_by_role("dialog")).to_contain_text("8 → 11")
    tap(phone, "Done")
    expect(rank).to_have_text("Expert")
    for skill in ("Strength", "Strength", "Reflexes", "Reflexes", "Discipline", "Discipline", "Senses"):
        tap(phone, f"Raise {skill}")
    tap(phone, "Done")
    expect(rank).to_have_text("Veteran")
    expect(phone.get_by_role("heading", name="Stamina 5")).to_be_visible()

    tap(phone, "Learn Arts")
    phone.get_by_label("Search Arts").fill("landsknecht")
    for art in ("Reaper", "Mower", "Mortician"):
        tap(phone, art)
        phone.get_by_text("The teacher asks another price").tap()
        tap(phone, "Pay this", "Dismiss")
    reload(phone)
    tap(phone, "Back")
    expect(phone.get_by_text("Learned Mortician")).to_be_visible()
    expect(phone.locator(".flags.warn")).to_have_count(0)


def test_each_ready_made_character_and_the_blank_sheet_print_on_two_pages(open_app):
    things = (*[each for each in BOOK.weapons if each.price][:6], *[each for each in BOOK.items if each.price][:16])
    laden = replace(ADOORN, equipment=tuple(Possession(item=each.id) for each in things))
    page = open_app(storage=stored(laden, *pregens().values()), color_scheme="dark")
    for id, name in [("blank", "Equipment"), *((each.id, each.name) for each in (laden, *pregens().values()))]:
        go(page, f"#/characters/{id}/print")
        for paper in ("A4", "Letter"):
            first, second = (each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages)
            assert all(word in first for word in (name, "Athletics", "Weapons"))
            assert "Proficiencies" in second
            assert "Settings" not in first + second
