"""A Narrator's own adventure, by tapping and typing: written on a phone, and run from its file on an empty tablet."""

import json
import re

from playwright.sync_api import expect

from browser.devices import PHONE, TABLET, go
from browser.keeping_steps import downloaded, import_file, photograph
from browser.steps import records_in, tap
from browser.test_game_night import characters_on, fight_to_the_end

PASTE = """([html, plain]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    clipboardData.setData("text/plain", plain);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(event);
}"""


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)


def write_three_scenes(phone):
    text = phone.get_by_label("What happens")
    tap(phone, "Narrator", "Adventure", "Your own", "New adventure")
    type_in(phone, "Title", "The Brass Key")
    tap(phone, "Write the first scene")
    type_in(phone, "Scene", "The quay")
    tap(phone, "Read aloud")
    phone.keyboard.type("Fog rolls in.")
    tap(phone, "Secret")
    phone.keyboard.type("it is a trap. Insi")
    tap(phone, "Insight")
    phone.keyboard.type("12 says so.")
    expect(text).to_have_value("> Fog rolls in.\n\nSecret: it is a trap. Insight 12 says so.")

    tap(phone, "Next scene")
    type_in(phone, "Scene", "The vault")
    tap(phone, "Villain")
    type_in(phone, "Name", "Madame Vesper")
    tap(phone, "Make it")
    type_in(phone, "Wounds", "1")
    tap(phone, "Done")
    text.focus()
    phone.keyboard.press("Control+End")
    phone.keyboard.type(" + 2 Scum\nLoot: $600, Pistol")

    tap(phone, "Next scene")
    type_in(phone, "Scene", "The letter")
    text.press_sequentially("It is signed by ves")
    tap(phone, "Madame Vesper", "Handout")
    type_in(phone, "What the players read", "Come *alone*.")
    phone.get_by_label("Add a picture").set_input_files(photograph())
    expect(phone.locator(".handout-picture")).to_have_css("background-image", re.compile("data:image"))
    tap(phone, "Done", "Done", "Back")


def test_an_adventure_is_written_exported_and_run_to_its_recap(open_app):
    phone, tablet, player = open_app(PHONE), open_app(TABLET, reduced_motion="reduce"), open_app(PHONE)
    write_three_scenes(phone)
    file = downloaded(phone, "Share The Brass Key", "Export as a file")

    tap(
        tablet,
        "Play Paalvi",
        "Characters",
        "Play Raul",
        "Settings",
        "I roll real dice",
        "Narrator",
        "Adventure",
        "Your own",
    )
    import_file(tablet, file)
    tap(tablet, "Run it")
    expect(tablet.locator(".read-aloud")).to_contain_text("Fog rolls in.")
    tablet.get_by_role("link", name="Insight 12").tap()
    expect(tablet.locator("dialog")).to_contain_text("Paalvi")
    tap(tablet, "Close", "Scene played", "Fight: Madame Vesper, 2 × Scum", "Play with house values")
    expect(tablet.locator("main")).to_contain_text("Scum 2")

    tap(tablet, "Roll Initiative")
    fight_to_the_end(tablet)

    before = characters_on(tablet)
    tap(tablet, "Share the loot")
    coins = int(re.sub(r"\D", "", tablet.locator(".coins b").inner_text()))
    assert coins >= 600
    tap(tablet, "Pistol", "Paalvi")
    type_in(tablet, "Growth Points each", "2")
    tap(tablet, "Split", "Leave the rest", "Back to the fight", "Done")
    after = characters_on(tablet)
    assert sum(each["money"] - before[name].get("money", 0) for name, each in after.items()) == coins
    assert [each["growth_points"] for each in after.values()] == [2, 2]
    assert after["Paalvi Saarinen"]["equipment"][-1]["item"] == "pistol"

    tap(tablet, "Adventure", "Scene played", "A letter")
    expect(tablet.locator("dialog em")).to_have_text("alone")
    letter = downloaded(tablet, "Code or file", "Export as a file")
    tap(player, "Play Loto", "Characters")
    import_file(player, letter)
    expect(player.locator(".night em")).to_have_text("alone")
    expect(player.locator(".handout-picture")).to_have_css("background-image", re.compile("data:image"))
    reached = json.dumps([json.loads(letter) | {"pictures": {}}, records_in(player)])
    assert [secret for secret in ("a trap", "Vesper", "The vault", "Brass Key") if secret in reached] == []

    tap(tablet, "Close", "Close", "Scene played", "Campaign")
    type_in(tablet, "In your own words", "They kept the letter.")
    tap(tablet, "New session")
    for news in (
        "Last time",
        "kept the letter",
        "The quay",
        "Victory over Madame Vesper",
        "Pistol to Paalvi",
        "A letter",
    ):
        expect(tablet.locator("dialog")).to_contain_text(news)


def test_a_word_processors_headings_survive_pasting(phone):
    go(phone, "#/narrator/adventures")
    tap(phone, "Paste notes")
    phone.get_by_label("Your notes").focus()
    formatted = "<h1>Rust</h1><h2><b>The&nbsp;docks</b></h2><p>Wet.</p><h2>The roofs</h2><p>The docks</p>"
    phone.evaluate(PASTE, [formatted, "Rust\r\nThe docks\r\nWet.\r\nThe roofs\r\nThe docks"])
    tap(phone, "Make scenes of them")
    expect(phone.locator("h1")).to_have_text("Rust")
    expect(phone.locator(".found a.entry")).to_have_text(["The docks Wet.", "The roofs The docks"])
