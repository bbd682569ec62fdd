"""A browser that the first release filled, opened by this one."""

import json

from playwright.sync_api import expect

from browser.devices import TABLET, go, wait_ready
from browser.keeping_steps import downloaded
from browser.steps import records_in, tap
from older_formats import WELL_USED
from vulcania_web.storage.files import read_file
from vulcania_web.storage.records import VERSION

RESTORE_POINTS = """() => new Promise((resolve) => {
    const opening = indexedDB.open("vulcania-keeping");
    opening.onsuccess = () => {
        const all = opening.result.transaction("items").objectStore("items").getAll();
        all.onsuccess = () => resolve(all.result);
    };
})"""
# Notes whether the database had finished a write by the time that the first record was written over.
WATCH_ORDER = """
const { put } = IDBObjectStore.prototype, { setItem } = Storage.prototype;
IDBObjectStore.prototype.put = function (...parts) {
    if (String(parts[1]).startsWith("point:")) this.transaction.addEventListener("complete", () => (window.kept = 1));
    return put.apply(this, parts);
};
Storage.prototype.setItem = function (key, text) {
    if (key.startsWith("vulcania:")) window.keptFirst ??= Boolean(window.kept);
    setItem.call(this, key, text);
};"""
[FIGHT] = [key.rpartition(":")[2] for key in WELL_USED if key.startswith("vulcania:fight:")]


def test_a_restore_point_is_kept_then_all_is_upgraded_and_the_fight_goes_on(open_app):
    page = open_app(TABLET, f"#/fight/{FIGHT}", storage=WELL_USED, before=lambda new: new.add_init_script(WATCH_ORDER))
    assert page.evaluate("window.keptFirst") and page.evaluate(RESTORE_POINTS) == [WELL_USED]
    upgraded = records_in(page)
    kept = {key: VERSION for key in WELL_USED if ":versions:" not in key}
    assert {key: json.loads(text)["version"] for key, text in upgraded.items()} == kept
    page.reload()
    wait_ready(page)
    assert records_in(page) == upgraded
    tap(page, "Shove")
    expect(page.locator("main")).to_contain_text("Brute 1 takes 3 damage")
    go(page, "#/settings")
    tap(page, "Restore points")
    page.get_by_role("dialog").get_by_role("button", name="characters").last.tap()
    tap(page, "Replace")
    assert records_in(page)[f"vulcania:fight:{FIGHT}"] == upgraded[f"vulcania:fight:{FIGHT}"]


def test_the_rescue_page_exports_an_older_device_as_it_is(open_app, site):
    page = open_app(url=f"{site}rescue.html", start=None, storage=WELL_USED, ready=False)
    expect(page.get_by_role("status")).to_contain_text(f"Records in all: {len(WELL_USED)}")
    file = downloaded(page, "Export everything")
    bundle = read_file(file)
    assert json.loads(file)["version"] == 1 and not bundle.unreadable
    assert [each.wounds_lost for each in bundle.records if each.id == "adoorn"] == [3]
    assert records_in(page) == WELL_USED


def test_the_older_releases_last_page_is_not_shown_while_this_one_starts(open_app):
    picture = {"vulcania-picture": "#/characters\nauto\n<p id='stale'>6 of 7 Wounds</p>"}
    watch = "new MutationObserver(() => (window.shown ||= !!window.stale))"
    watch += ".observe(document, { subtree: true, childList: true })"
    page = open_app(route="#/characters", storage=WELL_USED | picture, before=lambda new: new.add_init_script(watch))
    assert page.evaluate("window.shown") is False
    page.route("**/*.wasm*", lambda sent: None)
    page.reload(wait_until="commit")
    expect(page.locator("main")).to_contain_text("Adoorn")  # this release's own is
    expect(page.locator("html[data-ready]")).to_have_count(0)
