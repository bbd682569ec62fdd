"""Firefox in a network namespace, driven over Marionette, its own remote control."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from browser.devices import PATIENCE
from vulcania_tools.workspace.browsers import system_firefox

MARIONETTE = ("127.0.0.1", 2828)
CONTROL = """const [wanted] = arguments;
const name = control => (control.ariaLabel ?? control.innerText).trim().replace(/\\s+/g, " ");
const within = document.querySelector("dialog[open]") ?? document;
const controls = [...within.querySelectorAll("a:not(.term), button:enabled")].filter(each => each.checkVisibility());
return controls.find(each => name(each) === wanted) ?? controls.find(each => name(each).startsWith(wanted));"""


def until(condition, what):
    end = time.monotonic() + PATIENCE / 1500
    while not (found := condition()):
        assert time.monotonic() < end, f"Waited for {what}"
        time.sleep(0.1)
    return found


class Firefox:
    """A browser with nothing stored, used by what is written on the screen."""

    def __init__(self, stream):
        self.stream = stream
        self._read()
        self.ask("NewSession")

    def _read(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def ask(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result.get("value")

    def run(self, script, *arguments):
        return self.ask("ExecuteScript", script=script, args=arguments, sandbox=None)

    def find(self, selector):
        return until(lambda: self.run("return document.querySelector(arguments[0])", selector), selector)

    def open(self, url, storage):
        """Start the app with these items in `localStorage`."""
        self.ask("Navigate", url=url.partition("?")[0] + "manifest.webmanifest.absent")
        self.run("Object.assign(localStorage, arguments[0])", storage)
        self.ask("Navigate", url=url)
        self.find("html[data-ready]")

    def reload(self):
        self.ask("Refresh")
        self.find("html[data-ready]")

    def sees(self, text):
        until(lambda: text in self.run("return document.getElementById('app').innerText"), repr(text))

    def tap(self, *names):
        for name in names:
            control = until(lambda name=name: self.run(CONTROL, name), f"a control named {name}")
            self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", control)
            self.ask("ElementClick", id=next(iter(control.values())))

    def enter(self, selector, text):
        """Type into a field, and press Enter."""
        self.ask("ElementSendKeys", id=next(iter(self.find(selector).values())), text=text + "\ue007")


@contextmanager
def firefox(station, home):
    """`home` takes whatever the browser writes."""
    home.mkdir()
    command = [*station.namespace.prefix, system_firefox(), "--headless", "--marionette", "--profile", home]

    def connect():
        with station.namespace.entered(), suppress(ConnectionRefusedError):
            return socket.create_connection(MARIONETTE, PATIENCE / 1000)

    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(home)}, **quietly) as process:
        try:
            with until(connect, "Firefox") as connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
