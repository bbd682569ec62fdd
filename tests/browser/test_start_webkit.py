"""The main journey in WebKit, the iPhone's engine."""

import pytest

from browser.docks import SMALL, docks
from browser.keeping_steps import STORY, photograph
from browser.steps import stored
from browser.webkit import webkit
from building import SKILL_POINTS, UP_TO_NAME, UP_TO_SKILLS
from characters import ADOORN
from sameness import seeding_script
from vulcania_tools.workspace.browsers import has_webkit
from vulcania_tools.workspace.webkit import virtual_screen
from vulcania_web.storage.files import read_file

pytestmark = pytest.mark.skipif(not has_webkit(), reason="needs WebKitGTK's driver and Xvfb")


@pytest.fixture(scope="module")
def display():
    with virtual_screen() as name:
        yield name


@pytest.fixture
def iphone(display, tmp_path):
    with webkit(display, tmp_path) as browser:
        yield browser


def roll(browser):
    browser.tap("Roll")
    return int(browser.find("[data-die]").get_attribute("data-die"))


def play_until_an_attack(browser):
    """Take whichever step the fight offers until an attack has been rolled."""
    steps = ("#ask .primary", "#ask button", ".dock [data-chance]", ".targets [aria-pressed=false]", ".dock .primary")
    for _ in range(12):
        step = next(step for step in steps if browser.all(step))
        browser.tap_element(browser.all(step)[0])
        if "data-chance" in step:
            return
    pytest.fail(f"No attack was offered: {browser.text()}")


def test_after_one_visit_it_starts_warm_with_the_server_off(iphone, own_server):
    assert iphone.open(f"{own_server.url}#/dice") == "plain"
    die = roll(iphone)
    iphone.find("html[data-offline=ready]")
    own_server.stop()
    assert iphone.reload() == "warm"
    iphone.sees(f"Rolled {die}")
    assert 1 <= roll(iphone) <= 12


def test_the_simulator_runs_in_its_worker(iphone, site):
    iphone.open(f"{site}?start=warm")
    iphone.driver.execute_script("Object.assign(localStorage, arguments[0])", docks())
    iphone.driver.get(f"{site}?start=warm{SMALL}")
    iphone.reload()
    iphone.tap("Simulate")
    iphone.until(lambda: "%" in iphone.find("[data-winning]").text, "the chance to win")
    iphone.until(lambda: not iphone.all("#simulation progress"), "the end of the simulation")
    assert iphone.all("[data-suggestion]")


def test_copy_reaches_the_clipboard_with_a_portrait_that_must_first_be_read(iphone, site, tmp_path):
    # A page with no scripts: one that WebKit freezes just as it creates the database keeps it from the next page.
    iphone.driver.get(f"{site}licences.txt")
    iphone.driver.execute_script("Object.assign(localStorage, arguments[0])", stored(ADOORN))
    iphone.open(f"{site}?start=warm{STORY}")
    (tmp_path / "me.jpg").write_bytes(photograph()["buffer"])
    iphone.find("input[data-widget=pick-portrait]").send_keys(str(tmp_path / "me.jpg"))
    iphone.find(".medallion[style]")
    iphone.tap("More", "Share", "Copy a link")
    iphone.sees("Link copied.")
    assert iphone.pasted().startswith(site)

    iphone.driver.execute_script("location.hash = '#/settings'")
    iphone.reload()  # so that no page has shown the portrait
    iphone.tap("Other ways to send a backup", "Copy as text")
    iphone.sees("Copied.")
    backup = read_file(iphone.pasted().encode())
    assert (backup.records[0].name, len(backup.pictures)) == (ADOORN.name, 1)


@pytest.mark.parametrize("start", ["plain", "warm"])
def test_build_roll_fight_reload_export_and_import(iphone, display, site, tmp_path, start):
    assert iphone.open(f"{site}?start={start}") == start
    iphone.driver.execute_script(seeding_script(1))
    iphone.tap(*UP_TO_SKILLS, *SKILL_POINTS, *UP_TO_NAME)
    iphone.find("input[name=name]").send_keys("Adoorn")
    iphone.tap("Next", "Start playing")
    assert iphone.control("Athletics 7")  # p. 45

    iphone.tap("Athletics")
    die = roll(iphone)
    iphone.sees(f"{die + 7}")
    iphone.tap("Close")

    iphone.tap("Menu", "Fight", "Brute", "Start fight", "Play with house values", "Roll Initiative")
    play_until_an_attack(iphone)
    mid_turn = iphone.find("#order").text, iphone.find("#result").text
    assert iphone.reload() == start
    assert (iphone.find("#order").text, iphone.find("#result").text) == mid_turn

    iphone.tap("My sheet")
    iphone.sees("Athletics")
    sheet = iphone.find("main .panes").text  # below the notice that he is in a fight
    file = tmp_path / "adoorn.json"
    file.write_text(iphone.exported("More", "Share", "Export as a file"), "utf-8")

    with webkit(display, tmp_path / "another") as another:
        assert another.open(f"{site}?start={start}") == start
        another.tap("Import")
        another.find("input[type=file]").send_keys(str(file))
        another.sees("Adoorn")
        another.tap("Import")
        another.tap("My sheet")
        assert another.find("main .panes").text == sheet
