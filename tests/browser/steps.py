"""What the browser tests have in common: saved records, fingers and real dice."""

import re

from vulcania_tools.bench.devices import stored as stored

PLACES = ("Characters", "Table", "Narrator", "Fight", "Settings")


def records_in(page):
    return page.evaluate("Object.fromEntries(Object.entries(localStorage).filter(([key]) => /^vulcania:/.test(key)))")


def control(page, label):
    """The first button or link with this name, or else whose name starts with it, in the open dialog if any."""
    screen = page.locator("dialog, body:not(:has(dialog))")

    def named(pattern):
        name = re.compile(rf"^\s*{re.escape(str(label))}{pattern}")
        either = screen.get_by_role("button", name=name).or_(screen.get_by_role("link", name=name))
        return either.and_(page.locator(":not(.term)")).first

    exact = named(r"\s*$")
    return exact if exact.count() else named("")


def settle(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")


def tap(page, *labels):
    """A place that the phone's bar has no room for is reached through Menu."""
    for label in labels:
        if label in PLACES and page.locator("body:not(:has(dialog)) .nav a.far:not(:visible)", has_text=label).count():
            tap(page, "Menu")
        control(page, label).tap()
        settle(page)


def copied(page, label):
    """What tapping this puts on the clipboard. The device needs the permissions to read and write it."""
    page.evaluate("navigator.clipboard.writeText('')")
    tap(page, label)
    return page.evaluate(
        """async () => {
            const end = Date.now() + 10_000;
            while (!(await navigator.clipboard.readText()) && Date.now() < end) {
                await new Promise(requestAnimationFrame);
            }
            return navigator.clipboard.readText();
        }"""
    )
