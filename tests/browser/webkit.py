"""WebKitGTK, the nearest thing on Linux to an iPhone's browser, driven by Selenium on a virtual screen."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from functools import partial

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from browser.devices import PATIENCE

DOUBLE_TAP_SECONDS = 0.35


@contextmanager
def virtual_screen():
    """Start Xvfb on a free display, and give the display's name.

    By default it resets when a browser closes, and turns away one that opens just then.
    """
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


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
        element.click()
        self.tapped = time.monotonic()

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
    """`home` takes whatever the browser writes."""
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CACHE", "CONFIG", "DATA")}
    no_graphics_card = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
    environment = os.environ | folders | no_graphics_card | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with WebKitGTK(WebKitGTKOptions(), service) as driver:
        driver.set_window_size(400, 860)
        yield WebKit(driver)
