"""Backups keep their pictures, however large, and say so when they cannot."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from browser.keeping_steps import downloaded, import_file
from browser.steps import tap
from characters import ADOORN
from sharing_steps import backup_of

# Keeps each connection, so that a test can drop them with no event, as Safari does, or refuse new ones.
DATABASE = """
    window.connections = [];
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (...given) => {
      if (window.refusing) throw new DOMException("Connection lost", "UnknownError");
      const request = open(...given);
      request.addEventListener("success", () => connections.push(request.result));
      return request;
    };
"""
DROP = "connections.forEach((each) => each.close())"


def holding(open_app, pictures):
    """A device that has imported a character for each picture."""
    characters = [replace(ADOORN, id=id, name=id, portrait=id) for id in pictures]
    page = open_app(before=lambda page: page.add_init_script(DATABASE))
    page.evaluate("addEventListener('pictures', () => (window.kept = true))")
    import_file(page, json.dumps(json.loads(backup_of(characters)) | {"pictures": pictures}).encode())
    page.wait_for_function("() => window.kept")
    page.evaluate("location.hash = '#/settings'")
    expect(page.get_by_role("button", name="Back up everything")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('pictures'))")  # forgets the portraits in memory, so a backup reads them
    return page


def test_a_backup_of_over_20_mb_is_read_and_written(open_app):
    pictures = {f"large{n}": "data:image/jpeg;base64," + "ABC"[n] * 7_000_000 for n in range(3)}
    assert json.loads(downloaded(holding(open_app, pictures), "Back up"))["pictures"] == pictures


def test_a_dropped_connection_is_made_again_or_else_owned_up_to(open_app):
    pictures = {"small": "data:image/png;base64,AAAA"}
    page = holding(open_app, pictures)
    page.evaluate(DROP)
    assert json.loads(downloaded(page, "Back up"))["pictures"] == pictures
    expect(page.locator("[data-toast]")).to_contain_text("Saved")
    tap(page, "Restore points")
    expect(page.get_by_role("dialog")).to_contain_text("There are none yet")
    tap(page, "Close")
    page.evaluate(f"window.refusing = true; {DROP}")
    assert len(json.loads(downloaded(page, "Back up"))["records"]) == 1
    expect(page.locator("[data-toast]")).to_contain_text("The pictures are missing")
    tap(page, "Restore points")
    expect(page.locator("[data-toast]")).to_contain_text("would not read the restore points")
