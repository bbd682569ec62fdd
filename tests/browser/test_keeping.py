"""Ways that browsers and thumbs lose data, and what the app does about each."""

import io
import json
import random
from base64 import b64decode
from dataclasses import replace

from PIL import Image
from playwright.sync_api import expect

from browser.devices import TABLET, go, wait_offline, wait_ready
from browser.keeping_steps import IPHONE, KEY, STORY, downloaded, import_file, photograph
from browser.steps import control, records_in, settle, stored, tap
from characters import ADOORN
from fight_steps import SETTLED
from sharing_steps import SAMPLES
from vulcania.activities.campaign.party import Party
from vulcania_web.storage.copies import with_copies
from vulcania_web.storage.files import read_file
from vulcania_web.storage.records import from_json

FILL_UP = """() => {
    localStorage.removeItem("vulcania-picture");
    for (let size = 1 << 22, n = 0; size; n++) {
        try { localStorage.setItem(`other-app-${n}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
OFFER_INSTALL = (
    """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.prompted = true) }))"""
)


def running(script):
    return lambda page: page.context.add_init_script(script)


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    wait_ready(tab)
    return tab


def test_installing_is_offered_first_then_persistence_is_asked_for_and_a_backup_is_one_tap(open_app):
    page = open_app(before=running("navigator.storage.persist = async () => (window.asked = true)"))
    expect(control(page, "Install")).to_be_visible()
    page.evaluate(OFFER_INSTALL)
    tap(page, "Install")
    assert page.evaluate("[window.prompted, window.asked]") == [True, None]
    page.get_by_role("button", name="Play Aziz").tap()
    assert page.evaluate("window.asked")
    go(page, "#/characters")
    expect(page.get_by_text("Last backup: never")).to_be_visible()
    assert read_file(downloaded(page, "Back up everything")).records[0].name == "Aziz Jabhar"
    expect(page.get_by_text("Last backup: just now")).to_be_visible()
    go(page, "#/settings")
    expect(page.get_by_text("agreed not to clear")).to_be_visible()
    tap(page, "Everything on this device")
    expect(control(page, "Aziz")).to_contain_text("last exported: just now")


def test_on_ios_the_characters_move_from_safari_to_the_installed_app(open_app):
    safari = open_app(user_agent=IPHONE, storage=stored(ADOORN), permissions=["clipboard-read", "clipboard-write"])
    tap(safari, "Install")
    expect(safari.get_by_role("dialog").get_by_text("does not share Safari’s data")).to_be_visible()
    tap(safari, "Copy everything")
    expect(safari.locator("[data-toast]")).to_contain_text("Copied")
    text = safari.evaluate("navigator.clipboard.readText()")
    installed = open_app(user_agent=IPHONE, before=running("navigator.standalone = true"))
    expect(installed.get_by_text("This installed app does not share")).to_be_visible()
    expect(control(installed, "Install")).to_be_hidden()
    tap(installed, "Import")
    installed.get_by_label("Or paste").fill(text)
    tap(installed, "Read it", "Import")
    assert records_in(installed) == stored(ADOORN)


def test_full_storage_keeps_the_change_in_memory_until_there_is_room(open_app):
    page = open_app(route=STORY, storage=stored(ADOORN))
    page.evaluate(FILL_UP)
    page.get_by_label("Notes").fill("A long note. " * 9)
    go(page, "#/dice")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert read_file(downloaded(page, "Back up now")).records[0].notes == "A long note. " * 9
    assert records_in(page) == stored(ADOORN)
    page.evaluate("localStorage.removeItem('other-app-0')")
    tap(page, "Try again")
    expect(page.get_by_text("Not saved")).to_have_count(0)
    assert json.loads(records_in(page)[KEY])["notes"] == "A long note. " * 9


def test_with_storage_blocked_the_app_plays_and_exports(open_app):
    block = "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } })"
    page = open_app(start="plain", before=running(f"for (const name of ['localStorage', 'indexedDB']) {block}"))
    page.get_by_role("button", name="Play Aziz").tap()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert read_file(downloaded(page, "More", "Export")).records[0].name == "Aziz Jabhar"


def test_two_tabs_show_each_others_changes_and_overwrite_none(open_app):
    first = open_app(route=STORY, storage=stored(ADOORN))
    second = another_tab(first)
    first.get_by_label("Notes").fill("One")
    expect(second.get_by_label("Notes")).to_have_value("One")
    second.get_by_label("Notes").fill("One two")
    expect(first.get_by_label("Notes")).to_have_value("One two")
    # A tab gets no event for its own write, which stands here for one whose event has not arrived.
    first.evaluate("texts => Object.assign(localStorage, texts)", stored(replace(ADOORN, notes="One two", money=99)))
    first.get_by_label("Gender").fill("man")
    assert from_json(json.loads(records_in(first)[KEY])) == replace(ADOORN, notes="One two", money=99, gender="man")


def test_two_tabs_that_save_in_the_same_instant_lose_neither_version(open_app):
    first = open_app(route=STORY, storage=stored(ADOORN))
    second = another_tab(first)
    # A tab learns of no other's write while a script runs, so both of these start from the same record.
    typing = """(field, [text, when]) => void setTimeout(() => {
        while (Date.now() < when);
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
    })"""
    tabs = {"From the first": first, "From the second": second}
    fields = {text: tab.get_by_label("Notes").element_handle() for text, tab in tabs.items()}
    when = first.evaluate("Date.now() + 1500")
    for text, field in fields.items():
        field.evaluate(typing, [text, when])
    first.wait_for_function("() => Object.keys(localStorage).some(key => key.startsWith('vulcania:binned:'))")
    kept = json.loads(first.evaluate("key => localStorage[key]", KEY))["notes"]
    winner = tabs.pop(kept)
    [(binned, loser)] = tabs.items()
    expect(loser.get_by_label("Notes")).to_have_value(kept)
    expect(winner.locator("[data-toast]")).to_contain_text("in the bin")
    assert binned in first.evaluate("Object.entries(localStorage).find(([key]) => key.includes(':binned:'))[1]")


def test_what_cannot_be_read_is_kept_and_the_rest_loads(open_app):
    lacking = json.loads(stored(replace(ADOORN, arts=("cloud-tamer",)))[KEY]) | {"aura": [1]}
    unreadable = {
        "vulcania:character:cut": '{"format":"vulcania","name":"Chana","ori',
        "vulcania:character:new": '{"format":"vulcania","version":2,"name":"Lamia"}',
        "vulcania:preferences:preferences": "[",
    }
    page = open_app(storage=unreadable | {KEY: json.dumps(lacking), "other-app": "its own"})
    expect(page.get_by_text("cannot be read")).to_be_visible()
    go(page, STORY)
    expect(page.get_by_text("cloud-tamer")).to_be_visible()
    page.get_by_label("Notes").fill("x")
    exported = json.loads(downloaded(page, "More", "Export"))
    assert exported == lacking | {"notes": "x", "lineage": exported["lineage"]}
    go(page, "#/settings")
    tap(page, "Night")
    assert downloaded(page, "Export Chana").decode() == unreadable["vulcania:character:cut"]
    assert records_in(page).items() >= unreadable.items()
    assert page.evaluate("Object.keys(localStorage).filter((key) => !key.startsWith('vulcania'))") == ["other-app"]


def kept(page):
    """The device's records in the order of their keys, without its notes on upkeep."""
    return [from_json(json.loads(text)) for key, text in sorted(records_in(page).items()) if ":upkeep:" not in key]


def test_a_slip_is_taken_back_by_undo_the_bin_or_a_restore_point(open_app):
    page = open_app(route="#/characters/adoorn", storage=stored(ADOORN))
    tap(page, "Wound 3", "Undo")
    assert kept(page) == [ADOORN]
    tap(page, "Wound 2", "More", "Delete")
    go(page, "#/settings")
    tap(page, "Bin", "Restore Adoorn", "Close")
    assert replace(ADOORN, wounds_lost=6) in kept(page)
    tap(page, "Restore points")
    page.get_by_role("dialog").get_by_role("button", name="1 character").last.tap()
    expect(page.get_by_role("row", name="Wounds Lost")).to_have_text("Wounds Lost60")
    tap(page, "Replace")
    assert ADOORN in kept(page)


def test_restore_points_roll(open_app):
    page = open_app(route=STORY, storage=stored(ADOORN))
    for day in range(1, 15):
        page.clock.set_fixed_time(f"2030-01-{day:02}T12:00:00")
        page.get_by_label("Notes").fill(f"Day {day}")
    go(page, "#/settings")
    tap(page, "Restore points")
    expect(page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Jan 14")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(10)


def test_a_portrait_is_scaled_kept_out_of_local_storage_and_travels(open_app):
    page = open_app(route=STORY, storage=stored(ADOORN))
    page.get_by_label("Add a portrait").set_input_files(photograph())
    expect(page.locator(".page-header .medallion[style]")).to_be_visible()
    assert len(records_in(page)[KEY]) < len(stored(ADOORN)[KEY]) + 500  # its id and its stamp
    file = downloaded(page, "More", "Export")
    [picture] = read_file(file).pictures.values()
    assert Image.open(io.BytesIO(b64decode(picture.partition(",")[2]))).size == (256, 256)
    other = open_app()
    import_file(other, file)
    expect(other.locator(".page-header .medallion")).to_have_css("background-image", f'url("{picture}")')


def test_when_python_does_not_start_the_rescue_page_exports_everything(open_app, problems):
    party = Party(name="<b>Crew</b>", members=("adoorn",))
    texts = stored(ADOORN, party) | {"vulcania:character:cut": '{"format":"vulc'}
    page = open_app(storage=texts, ready=False, before=lambda page: page.route("**/*.wasm*", lambda sent: sent.abort()))
    page.get_by_role("link", name="Rescue your data").tap()
    expect(page.get_by_role("status")).to_contain_text("Characters: 2")
    bundle = read_file(downloaded(page, "Export everything"))
    assert (bundle.records, len(bundle.unreadable)) == ((ADOORN, party), 1)
    assert records_in(page) == texts
    problems.clear()


FIGHT_ORDERS = (
    "main button:is([data-action^='components.fight.playing.'], [data-action$='.end_turn'], [data-action$='.plan.go'])"
    ":enabled:visible"
)


def fight_shown(page):
    """The round and the log or, once the fight is over, who won."""
    return page.locator("main :is(h1, .log)").all_text_contents()


def test_closing_the_page_at_fifty_points_of_play_loses_no_finished_action(open_app):
    chance, states = random.Random(3), set()
    sample = read_file((SAMPLES / "fight.json").read_bytes()).records
    fight, *in_it = with_copies(sample[:1], [], sample)  # so that Adoorn is not in it
    page = open_app(
        route="#/characters/adoorn",
        storage=stored(ADOORN, fight, *in_it, SETTLED),
        viewport=TABLET,
        offline=True,
    )
    wait_offline(page)
    notes, wounds, dice = "", 7, []
    go(page, STORY)
    for move in chance.choices(("write", "wound", "roll", "fight"), k=50):
        if move == "fight":
            go(page, f"#/fight/{fight.id}")
            chance.choice(page.locator(FIGHT_ORDERS).all() or [control(page, "Undo")]).tap()  # none once it is over
            settle(page)
            shown = fight_shown(page)
            states.add(records_in(page)[f"vulcania:fight:{fight.id}"])
        elif move == "write":
            notes += (word := f"{chance.randrange(100)} ")
            page.get_by_label("Notes").focus()
            page.keyboard.press("Control+End")
            page.keyboard.insert_text(word)
        elif move == "wound":
            pip = chance.randint(3, 7)
            wounds = pip - 1 if pip <= wounds else pip
            page.get_by_label(f"Wound {pip}").tap()
        else:
            page.get_by_role("button", name="Athletics").first.tap()
            tap(page, "Roll")
            dice.append(int(page.locator("[data-die]").first.get_attribute("data-die")))
        page.close()
        page = another_tab(page)
        if move == "fight":
            assert fight_shown(page) == shown
            go(page, STORY)
        assert page.get_by_label("Notes").input_value() == notes
        assert page.locator(".pips [aria-pressed=true]").count() == wounds
        log = json.loads(records_in(page).get("vulcania:log:log", '{"lines": []}'))
        assert [line["roll"]["die"] for line in log["lines"] if "roll" in line] == dice
    assert len(states) > 3


def test_records_that_no_page_has_asked_for_are_read_between_taps_and_left_as_they_are(open_app):
    saved = stored(ADOORN) | {"vulcania:map:attic": '{"format":"vulcania","version":2,"kind":"map","name":"Att'}
    page = open_app(route="#/characters", storage=saved)
    page.wait_for_function(
        """() => {
            document.dispatchEvent(new Event("visibilitychange"));
            return document.querySelector("main").innerText.includes("Something saved here cannot be read");
        }""",
        polling=100,
    )
    assert page.evaluate("keys => keys.map((key) => localStorage[key])", [*saved]) == [*saved.values()]
