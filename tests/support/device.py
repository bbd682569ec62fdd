"""The whole app without a browser: tap by label, type into fields, and read the screen."""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup

from vulcania_web.framework.app import App
from vulcania_web.storage import backend

ICON_FOLDER = Path(__file__).parents[2] / "assets" / "icons"
ICONS = {*(ICON_FOLDER / "lucide.txt").read_text().split(), *(file.stem for file in ICON_FOLDER.glob("own/*.svg"))}
ICONS |= {f"game-{name}" for name in (ICON_FOLDER / "game-icons.txt").read_text().split()}
FIELDS = "input[name], select[name], textarea[name]"


class MemoryStorage(backend.MemoryStorage):
    full = False

    def set(self, key, text):
        if self.full and text is not None:
            raise backend.StorageError(key)
        super().set(key, text)


class LoadedDice:
    """Rolls what the test has queued, and fails the test on any roll it did not expect."""

    def __init__(self):
        self.queue = []

    def roll(self, purpose, sides=12):
        assert self.queue, f"an unexpected d{sides} for {purpose}"
        return self.queue.pop(0)


def label_of(element):
    return element.get("aria-label") or " ".join(element.get_text(" ").split())


def value_of(field):
    if field.get("type") == "checkbox":
        return field.has_attr("checked")
    if field.name == "select":
        return (field.select_one("option[selected]") or field.option)["value"]
    return field.text.removeprefix("\n") if field.name == "textarea" else field.get("value", "")


class Device:
    """`Device(character, table)` starts with those records saved."""

    def __init__(self, *records, route="", wide=False, storage=None, dice=None):
        self.storage = storage or MemoryStorage()
        self.dice = dice or LoadedDice()
        self.app = App(self.storage, self.dice)
        self.wide = wide
        for record in records:
            self.app.store.put(record)
        self.app.store.commit()
        self.visit(route)

    def visit(self, route):
        self.route, self.typed = route, {}
        return self.send()

    def reloaded(self):
        return Device(route=self.route, wide=self.wide, storage=self.storage, dice=self.dice)

    def send(self, action=None, /, **args):
        return self.deliver({"action": action, "args": args} if action else {})

    def deliver(self, message):
        message = {"route": self.route, "wide": self.wide} | message
        self.reply = json.loads(json.dumps(self.app.handle(message)))
        self.route = self.reply["route"]
        self.html = self.reply["page"] + self.reply["overlay"]
        self._soup = None
        fault = "data-fault" in self.html and self.soup.select_one("[data-fault] pre")
        assert not fault, fault.text
        assert set(re.findall(r'href="#i-([\w-]+)"', self.html)) <= ICONS
        return self

    @property
    def soup(self):
        """Parsing takes longer than the tap did, so it waits until a test looks."""
        self._soup = self._soup or BeautifulSoup(self.html, "html.parser")
        return self._soup

    @property
    def screen(self):
        """What can be tapped: the open dialog, or else the page."""
        return self.soup.dialog or self.soup

    @property
    def text(self):
        return " ".join(self.screen.get_text(" ").split())

    @property
    def toast(self):
        return self.app.toast.text if self.app.toast else ""

    def commands(self, name):
        return [command["arguments"] for command in self.reply["commands"] if command["name"] == name]

    def find(self, label, selector="button, a"):
        """The first control with exactly this label, or else the first whose label starts with it. Terms come last."""
        controls = self.screen.select(selector)
        found = [each for each in controls if label_of(each) == label]
        found += [each for each in controls if label_of(each).startswith(label)]
        found.sort(key=lambda each: "term" in each.get("class", ()))
        assert found, f"no {label!r} among {[label_of(each) for each in controls]}"
        return found[0]

    def tap(self, label, dice=()):
        control = self.find(label)
        assert not control.has_attr("disabled"), f"{label!r} is disabled"
        if dice:
            self.dice.queue += dice
        if control.name == "a" and not control.has_attr("data-action"):
            return self.visit(control["href"])
        form = control.find_parent("form") if control.get("type") != "button" else None
        fields = (
            {each["name"]: self.typed.get(each["name"], value_of(each)) for each in form.select(FIELDS)} if form else {}
        )
        return self._act(control if control.has_attr("data-action") else form, fields)

    def fill(self, name, value):
        """Type into the field of this name."""
        field = self.screen.select_one(f'[name="{name}"]')
        assert field, f"no field {name!r}"
        if field.has_attr("data-action"):
            return self._type(field, value)
        self.typed[name] = value
        return self

    def keys(self, name, *texts):
        """Type into a field that saves itself, which holds each of these texts in turn."""
        for number, text in enumerate(texts):
            self._type(self.screen.select_one(f'[name="{name}"][data-live]'), text, typing=number > 0)
        return self

    def _type(self, field, value, *, typing=False):
        args = json.loads(field.get("data-args", "{}")) | {field["name"]: value}
        return self.deliver({"action": field["data-action"], "args": args, "field": field["name"], "typing": typing})

    def _act(self, element, fields):
        self.send(element["data-action"], **json.loads(element.get("data-args", "{}")) | fields)
        if fields and self.reply["done"]:
            self.typed = {}
        return self
