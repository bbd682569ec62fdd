"""Using the app in WebKitGTK, through Selenium."""

import time
from contextlib import contextmanager
from functools import partial

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from browser.devices import PATIENCE
from vulcania_tools.workspace.webkit import launch_webkit

DOUBLE_TAP_SECONDS = 0.35

# WebKit follows a link some time after the click. Until then, the next control would be found on the page being left.
EXPECT_ARRIVAL = """
    window.arriving = arguments[0].matches("a[href^='#']:not([data-action])") && arguments[0].hash !== location.hash;
    if (arriving) addEventListener("hashchange", () => (arriving = false), { once: true });
"""
DRAWN = "return !window.arriving && !('unfinished' in document.documentElement.dataset)"


class WebKit:
    """A browser with nothing stored, used by what is written on the screen."""

    def __init__(self, driver):
        self.driver = driver
        self.tapped = 0

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE / 3000, 0.05, ignored_exceptions=[WebDriverException])
        return waiting.until(lambda _: condition(), f"Waited for {what}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def ready(self):
        """Wait until taps work, and say which start ran."""
        return self.find("html[data-ready]").get_attribute("data-ready")

    def open(self, url):
        self.driver.get(url)
        return self.ready()

    def reload(self):
        """The driver can answer before the old page is gone, so that page must not pass for ready."""
        self.driver.execute_script("delete document.documentElement.dataset.ready")
        self.driver.refresh()
        return self.ready()

    def text(self):
        return self.driver.execute_script("return document.getElementById('app').innerText")

    def sees(self, text):
        return self.until(lambda: text in self.text(), repr(text))

    def control(self, name):
        """The control with this name, or else the first whose name starts with it. An open dialog covers the rest."""
        return self.driver.execute_script(
            """const [wanted] = arguments;
            const name = control => (control.ariaLabel ?? control.innerText).trim().replace(/\\s+/g, " ");
            const within = document.querySelector("dialog[open]") ?? document;
            const controls = [...within.querySelectorAll("a, button:enabled, summary, label")]
                .filter(control => control.checkVisibility());
            return controls.find(c => name(c) === wanted) ?? controls.find(c => name(c).startsWith(wanted));""",
            name,
        )

    def tap_element(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
        time.sleep(max(0, self.tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.driver.execute_script(EXPECT_ARRIVAL, element)
        element.click()
        self.tapped = time.monotonic()
        self.until(lambda: self.driver.execute_script(DRAWN), "the whole of what the tap brings")

    def tap(self, *names):
        for name in names:
            self.tap_element(self.until(partial(self.control, name), f"a control named {name}"))

    def pasted(self):
        """What is on the clipboard, read as a player would: by pasting it into a field."""
        field = self.driver.execute_script(
            """const within = document.querySelector("dialog[open]") ?? document.body;
            return within.appendChild(document.createElement("textarea"));"""
        )
        field.send_keys(Keys.CONTROL, "v")
        text = self.until(lambda: field.get_property("value"), "the clipboard's text")
        self.driver.execute_script("arguments[0].remove()", field)
        return text

    def exported(self, *names):
        """The text of the file that these taps save. It is caught on its way to the browser's own Save dialog."""
        self.driver.execute_script(
            """const { createObjectURL } = URL;
            URL.createObjectURL = blob => (blob.text().then(text => (window.saved = text)), createObjectURL(blob));
            HTMLAnchorElement.prototype.click = () => {};"""
        )
        self.tap(*names)
        return self.until(lambda: self.driver.execute_script("return window.saved"), "a file")


@contextmanager
def webkit(display, home):
    with launch_webkit(display, home) as driver:
        yield WebKit(driver)
