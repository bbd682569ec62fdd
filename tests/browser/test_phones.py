"""What an iPhone does differently, acted out in Chromium. Copy is also tested in WebKit itself."""

import pytest
from playwright.sync_api import expect

from browser.devices import go, reload, wait_ready
from browser.keeping_steps import IPHONE, STORY, photograph
from browser.steps import stored, tap
from characters import ADOORN
from fights import Table, hero
from vulcania_web.storage.files import read_file

# As strict as WebKit at its strictest: the call must come while the tap is being handled.
WITHIN_TAPS = """
window.tapping = false;
addEventListener("click", () => (tapping = true), true);
addEventListener("click", () => (tapping = false));
const onlyInTap = use => async given => {
    if (!tapping) throw new DOMException("No tap", "NotAllowedError");
    return use(given);
};
window.shared = [];
window.locks = 0;
navigator.canShare = () => true;
navigator.share = onlyInTap(async ({ files }) => {
    if (window.cancelling) throw new DOMException("Closed", "AbortError");
    shared.push(await files[0].text());
});
navigator.wakeLock.request = onlyInTap(() => (locks++, { release: () => locks-- }));
"""


def iphone(open_app, route, *records, script="", **options):
    def before(page):
        page.add_init_script(WITHIN_TAPS + script)

    return open_app(route=route, storage=stored(*records), user_agent=IPHONE, before=before, **options)


def shared(page):
    page.wait_for_function("() => shared.length")
    return read_file(page.evaluate("shared.pop()").encode())


@pytest.mark.parametrize("start", ["plain", "warm"])
def test_python_starts_without_the_wasm_helper_that_crashes_ios(open_app, start):
    """Pyodide makes it with `new WebAssembly.Instance`, and must not on an iPhone. Nor may the snapshot count on it."""
    watch = "WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (kind, given) => ("
    watch += "window.helped ||= WebAssembly.Module.exports(given[0]).some(({ name }) => /trampoline/.test(name)),"
    page = iphone(open_app, "#/dice", ADOORN, script=watch + "new kind(...given)) })", start=start)
    assert wait_ready(page) == start
    tap(page, "Roll")
    expect(page.locator("[data-die]").first).to_be_visible()
    assert not page.evaluate("window.helped")


def test_elsewhere_a_warm_start_keeps_that_helper(open_app):
    """Without it, each call of a C function looks that function up from JavaScript, thousands of times in a tap."""
    watch = "const { get } = WebAssembly.Table.prototype;"
    watch += "WebAssembly.Table.prototype.get = function (at) { window.lookedUp++; return get.call(this, at) }"
    page = open_app(route="#/dice", before=lambda page: page.add_init_script(f"{{ {watch} }}"))
    assert wait_ready(page) == "warm"
    page.evaluate("window.lookedUp = 0")
    tap(page, "Roll")
    expect(page.locator("[data-die]").first).to_be_visible()
    assert page.evaluate("window.lookedUp") < 100


def test_an_installed_app_saves_through_the_share_sheet_with_its_pictures(open_app):
    page = iphone(open_app, STORY, ADOORN, script="navigator.standalone = true")
    page.get_by_label("Add a portrait").set_input_files(photograph())
    expect(page.locator(".page-header .medallion[style]")).to_be_visible()
    tap(page, "More", "Share", "Send to another app")
    assert len(shared(page).pictures) == 1

    go(page, "#/settings")
    reload(page)  # the portrait must now be read, which outlasts the tap
    for answer, cancelling in (("Cancel", "false"), ("Choose where it goes", "true")):
        page.evaluate(f"window.cancelling = {cancelling}")
        tap(page, "Back up everything")
        page.get_by_role("button", name=answer).tap()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_text("Last backup: never")).to_be_visible()
    page.evaluate("window.cancelling = false")
    tap(page, "Back up everything")
    page.get_by_role("button", name="Choose where it goes").tap()
    assert len(shared(page).pictures) == 1
    expect(page.get_by_text("Last backup: just now")).to_be_visible()


def test_a_copy_that_was_refused_is_not_called_copied(open_app):
    refusing = "navigator.clipboard.writeText = () => Promise.reject(new DOMException('No', 'NotAllowedError'))"
    page = iphone(open_app, "#/settings", ADOORN, script=refusing)
    page.evaluate(
        """document.querySelector("h1").insertAdjacentHTML("afterend",
            `<button data-action="framework.shell.copy" data-args='{"text": "a"}'>Copy this</button>`)"""
    )
    tap(page, "Copy this")
    expect(page.locator("[data-toast]")).to_contain_text("Not copied")
    tap(page, "Other ways to send a backup", "Copy as text")
    expect(page.locator("[data-toast]")).to_contain_text("would not do that")

    page.evaluate("delete Navigator.prototype.clipboard; document.execCommand = () => (window.tried = 1, false)")
    tap(page, "Copy as text")  # as on plain HTTP
    assert page.evaluate("window.tried")
    expect(page.locator("[data-toast]")).to_contain_text("would not do that")
    expect(page.get_by_text("Last exported: never")).to_be_visible()


def test_a_refused_wake_lock_is_asked_for_again_at_the_next_tap_and_only_once(open_app):
    state = Table([hero("Adoorn")], "brute-newbie").start(10).state
    page = iphone(open_app, "#/fight", state.saved, *state.characters.values())
    assert page.evaluate("locks") == 0
    for _ in range(2):
        page.locator("h1").tap()
        assert page.evaluate("locks") == 1
    go(page, "#/dice")
    page.wait_for_function("() => locks === 0")
