"""What the browser tests of keeping and sharing have in common."""

import io

from PIL import Image
from playwright.sync_api import expect

from browser.steps import tap

KEY = "vulcania:character:adoorn"
STORY = "#/characters/adoorn/story"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"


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
