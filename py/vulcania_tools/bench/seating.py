"""Pairing browsers at a live table, by pasting their codes."""

from playwright.sync_api import Page

CODE = "[data-pairing-code]"


def code_on(page: Page) -> str:
    return page.locator(CODE).get_attribute("data-pairing-code") or ""


def paste(page: Page, code: str) -> None:
    page.get_by_label("Pairing code").fill(code)
    page.get_by_label("Pairing code").press("Enter")


def wait_part(page: Page, part: str) -> None:
    """Wait until a device is "hosting", "seated" or "away"."""
    page.wait_for_selector(f"html[data-table={part}]", state="attached")


def start_hosting(host: Page) -> None:
    host.get_by_role("button", name="Host a table").click()
    host.wait_for_selector(CODE)


def pair(host: Page, guest: Page, button: str = "Join a table") -> None:
    """Seat a guest. Both are on `#/table`, and the host is showing an invitation."""
    guest.get_by_role("button", name=button).click()
    paste(guest, code_on(host))
    paste(host, code_on(guest))
    wait_part(guest, "seated")
