"""Building a character in a real browser, by tapping."""

from playwright.sync_api import expect

from browser.steps import tap
from building import SKILL_POINTS, UP_TO_NAME, UP_TO_SKILLS


def build_wanderer(page, name="Adoorn"):
    """From the front page to the sheet of Lawrence's Nuugard Wanderer (pp. 11-46), with his try at Senses 3."""
    tap(page, *UP_TO_SKILLS, "More Senses")
    expect(page.locator("[data-toast]")).to_contain_text("Senses stops at a Bonus of 2 (p. 42)")
    tap(page, *SKILL_POINTS, *UP_TO_NAME)
    page.get_by_label("Name", exact=True).fill(name)
    tap(page, "Next", "Start playing")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def expect_wanderer(page):
    """The Play tab shows the numbers of pp. 45-46."""
    for name in ("Stamina 4", "Dexterity 2", "Mind 2", "Magnetism 1", "Athletics 7"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()
    for name in ("Dodge 3", "Evade 2", "Initiative 2", "Movement 4"):
        expect(page.get_by_role("button", name=name).first).to_be_visible()
