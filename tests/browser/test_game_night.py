"""A whole evening, by tapping: four phones, the Narrator's tablet, and Act I of The Usual Suspects on real dice."""

import json
import re
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from browser.building import build_wanderer
from browser.devices import PHONE, TABLET, go, reload
from browser.keeping_steps import choose_file, downloaded
from browser.map_steps import token
from browser.steps import control, copied, records_in, settle, tap

MOST_TAPS = 200


@pytest.fixture
def device(open_app):
    return lambda size=PHONE: open_app(size, permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")


def follow(page, link):
    go(page, link[link.index("#") :])


def characters_on(page):
    return {each["name"]: each for each in map(json.loads, records_in(page).values()) if each["kind"] == "character"}


def fight_to_the_end(page):
    """Every die is a 10. Whoever's turn it is attacks if they can, and then ends it."""
    in_turn = [
        page.locator(".die-pad").get_by_role("button", name="10", exact=True),
        page.locator("#ask .options button"),
        page.locator(".dock .primary:enabled", has_text=re.compile("End fight|Charge instead|%")),
        page.locator("#app", has_text="Pick a target").locator(".targets button"),
        page.locator(".dock button", has_text="End turn"),
    ]
    for _ in range(MOST_TAPS):
        next(each for each in in_turn if each.count()).first.tap()
        settle(page)
        if page.locator("h1", has_text="Victory").count():
            return
    raise AssertionError("The fight did not end.")


def gather(tablet, paalvi, raul, stranger, adoorn):
    """By link, twice over; by another link; as pasted text; and as a file."""
    for phone in (paalvi, raul, stranger, adoorn):
        tap(phone, "More", "Share")
    link = copied(paalvi, "Copy a link")
    for each, answer in ((link, "Import"), (link, "Done"), (copied(raul, "Copy a link"), "Import")):
        follow(tablet, each)
        tap(tablet, answer)
    tap(tablet, "Narrator", "Import")
    tablet.get_by_label("Or paste").fill(copied(stranger, "Copy as text"))
    tap(tablet, "Read it", "Import", "Import a character")
    choose_file(tablet, downloaded(adoorn, "Export as a file"))
    expect(tablet.locator(".arrival")).to_contain_text("Adoorn")
    tap(tablet, "Import")
    expect(tablet.locator(".glance article")).to_have_count(4)
    for phone in (paalvi, raul, stranger, adoorn):
        tap(phone, "Close", "Close")


def play_act_one(tablet, sits_out):
    """One character is left out of the fight, because Surprise me makes a different one each time."""
    tap(tablet, "Who is playing", sits_out, "Done", "Adventure", "Scene played", "Talk their way in")
    tap(tablet, "Roll", 2)
    expect(tablet.locator("dialog")).to_contain_text("She slams the door")
    tap(tablet, "Your Gear: worsen")
    expect(tablet.locator("dialog")).to_contain_text("the militia comes")
    tap(tablet, "Done", "Fight: Militia on the stairs", "Use my book")
    tap(tablet, "Gears of Fate a player starts with", 3, "Go on playing")
    tap(tablet, "Add a map", "A blank map", "Roll Initiative")
    expect(token(tablet, "Officer")).to_be_visible()
    fight_to_the_end(tablet)

    tap(tablet, "Done")
    expect(tablet.locator("[data-pools]")).to_contain_text(re.compile(r"Yours 2\s+Theirs 10"))
    tap(tablet, "Who is playing", sits_out, "Done", "Adventure", "Find the note", "Roll", 12, 2, 2, 2)
    expect(tablet.locator("dialog")).to_contain_text("It gives a seat and a coach.")
    tap(tablet, "Done", "Scene played")
    reload(tablet)
    expect(tablet.get_by_text("Act II: Deadly Railway")).to_be_visible()


def test_a_newcomers_first_roll_takes_three_taps(phone):
    for label in ("Play Paalvi", "Athletics", "Roll"):
        expect(control(phone, label)).to_be_in_viewport()
        tap(phone, label)
    expect(phone.locator("[data-die]").first).to_be_in_viewport()


def test_a_game_night(device):
    paalvi, raul, stranger, adoorn, tablet = device(), device(), device(), device(), device(TABLET)
    tap(paalvi, "Play Paalvi")
    tap(raul, "Play Raul")
    tap(stranger, "Surprise me")
    build_wanderer(adoorn)
    phones = {next(iter(characters_on(phone))): phone for phone in (paalvi, raul, stranger, adoorn)}
    purses = {name: characters_on(phone)[name].get("money", 0) for name, phone in phones.items()}
    tap(tablet, "Settings", "I roll real dice")
    gather(tablet, paalvi, raul, stranger, adoorn)

    tap(paalvi, "Story")
    paalvi.get_by_label("Notes").fill("Seat 3, coach 8")
    play_act_one(tablet, sits_out=next(iter(characters_on(stranger))))

    tap(tablet, "Party")
    tablet.get_by_role("article", name="Adoorn").get_by_role("button", name="Wound 6").tap()
    hurt = characters_on(tablet)["Adoorn"]["wounds_lost"]
    tap(tablet, "Paalvi Saarinen", "Recovery", "Treat a friend", "Adoorn", "Roll", 10, "Close")
    assert characters_on(tablet)["Adoorn"].get("wounds_lost", 0) == hurt - 1

    tap(tablet, "Narrator", "Award")
    tablet.get_by_label("Growth Points each").fill("2")
    tablet.get_by_label("Money, in $").fill("60")
    tap(tablet, "Award")
    for name, phone in phones.items():
        tap(tablet, name)
        follow(phone, link := copied(tablet, "Copy a link"))
        tap(tablet, "Close")
        tap(phone, "Accept", "Later")
        own = {"notes": "Seat 3, coach 8"} if phone is paalvi else {}
        assert characters_on(phone) == {name: characters_on(tablet)[name] | own | {"lineage": ANY}}
        assert [characters_on(phone)[name][key] for key in ("money", "growth_points")] == [purses[name] + 60, 2]

    tap(adoorn, "Wound 2")
    follow(adoorn, link)
    tap(adoorn, "Keep mine")
    expect(adoorn.locator("main")).to_contain_text("1/7")

    tap(tablet, "Table settings")
    follow(adoorn, copied(tablet, "Copy a link"))
    tap(adoorn, "Import", "Settings")
    expect(adoorn.get_by_role("listitem").filter(has_text="a player starts with")).to_contain_text(re.compile("3$"))
