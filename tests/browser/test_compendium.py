"""Looking something up and making homebrew, in a real browser."""

from playwright.sync_api import expect

from browser.devices import go, reload


def test_a_misspelt_weapon_is_found_copied_and_kept(phone):
    go(phone, "#/compendium")
    search = phone.get_by_role("searchbox")
    search.press_sequentially("acidsu")
    expect(search).to_be_focused()
    phone.get_by_role("button", name="Acidus").tap()
    phone.get_by_role("link", name="Disoriented").tap()
    expect(phone.get_by_role("dialog", name="Disoriented")).to_be_visible()
    assert phone.url.endswith("#/compendium")
    for name in ("Close", "Copy or correct", "Make a copy"):
        phone.get_by_role("button", name=name).tap()

    phone.get_by_label("Name").fill("Vitriol Pump")
    phone.get_by_role("button", name="Add a feature").tap()
    phone.get_by_label("Effects: choose one").select_option("modifier")
    for name in ("Add to Effects", "More By", "Done"):
        phone.get_by_role("button", name=name).tap()
    reload(phone)
    expect(phone.get_by_role("heading", name="Vitriol Pump Homebrew")).to_be_visible()
    expect(phone.get_by_label("Preview")).to_contain_text("+2 to Attack")
