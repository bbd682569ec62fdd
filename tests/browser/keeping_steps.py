"""What the browser tests of keeping and sharing have in common."""

import io

from PIL import Image
from playwright.sync_api import expect

from vulcania_web.keeping.store import key_of, text_for

KEY = "vulcania:character:adoorn"
STORY = "#/characters/adoorn/story"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"


def stored(*records):
    return {key_of(type(record), record.id): text_for(record) for record in records}


def records_in(page):
    return page.evaluate("Object.fromEntries(Object.entries(localStorage).filter(([key]) => /^vulcania:/.test(key)))")


def button(page, name):
    """In the open dialog, if there is one."""
    scope = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page
    exact = scope.get_by_role("button", name=name, exact=True)
    return exact.or_(scope.locator("button.entry", has_text=name)).first


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def downloaded(page, *names):
    with page.expect_download() as download:
        tap(page, *names)
    return download.value.path().read_bytes()


def choose_file(page, content, name="file.txt"):
    """With the Import dialog open."""
    page.get_by_label("Choose a file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def import_file(page, content):
    tap(page, "Import")
    choose_file(page, content)
    expect(page.locator(".arrival").first).to_be_visible()
    tap(page, "Import")


def photograph():
    file = io.BytesIO()
    Image.merge("RGB", [Image.radial_gradient("L"), *[Image.linear_gradient("L")] * 2]).resize((1500, 2000)).save(
        file, "JPEG"
    )
    return {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}
