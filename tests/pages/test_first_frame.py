"""A tap's answer is drawn first, and what is out of sight a frame later."""

import json

import pytest

from device import Device, MemoryStorage
from trails import trails
from vulcania_tools.bench.replaying import Replayer
from vulcania_web.components.pregens import pregens
from vulcania_web.framework.app import App

LOTO = pregens()["loto-lucignani"]
SHEET = f"#/characters/{LOTO.id}"


def hurry(device, action=None, /, route=None, **args):
    message = {"route": route or device.route, "hurried": True} | ({"action": action, "args": args} if action else {})
    return device.app.handle(message)


def test_a_long_list_of_options_starts_with_only_the_chosen_one():
    device = Device(LOTO, route=SHEET)
    first = hurry(device, "components.conditions.show", id=LOTO.id)
    assert (first["unfinished"], first["overlay"].count("<option")) == (True, 1)
    assert len(device.send().screen.select("option")) > 50
    assert not device.reply["unfinished"]


def test_a_dialog_that_is_already_open_loses_nothing_and_the_page_under_it_follows():
    device = Device(LOTO, route=SHEET).send("components.conditions.show", id=LOTO.id)
    first = hurry(device, "components.conditions.suffer", id=LOTO.id, condition="prone")
    assert (first["page"], first["unfinished"]) == (None, True)
    assert first["overlay"].count("<option") > 50
    assert "prone" in device.storage.texts[f"vulcania:character:{LOTO.id}"]
    assert "Prone" in device.send().reply["page"]


def test_a_page_that_is_already_on_show_is_drawn_whole():
    device = Device(LOTO, route=f"{SHEET}/learn")
    again = hurry(device)
    assert (again["page"], again["unfinished"]) == (device.reply["page"], False)


def test_a_page_that_is_scrolled_to_a_place_is_drawn_whole():
    device = Device(LOTO, route=SHEET)
    for anchor, unfinished in (("", True), ("house-values", False)):
        args = {"route": "#/narrator/hazards", "anchor": anchor}
        message = {"route": "#/dice", "hurried": True, "action": "components.search.box.visit", "args": args}
        assert device.visit("#/dice").app.handle(message)["unfinished"] is unfinished


@pytest.mark.sweep
def test_every_kind_of_tap_ends_on_the_same_screen_whether_hurried_or_not(monkeypatch):
    found = trails()
    monkeypatch.setattr("random._urandom", None)  # the replayer takes it over
    app, unfinished = App(MemoryStorage()), 0
    replayer = Replayer(app, "{}")

    def screen_after(trail, **more):
        replayer.begin_with(json.dumps(found["starts"][trail["start"]]))
        replayer.lead_up_to(json.dumps(trail["steps"]))
        app.handle({"route": trail["route"]})
        first = app.handle(trail["steps"][-1]["message"] | more)
        return first["unfinished"], app.handle({"route": first["route"]}) if first["unfinished"] else first

    for trail in found["trails"]:
        in_two, hurried = screen_after(trail, hurried=True)
        if in_two:
            unfinished += 1
            _, at_once = screen_after(trail)
            for part in ("route", "page", "overlay", "unfinished"):
                assert hurried[part] == at_once[part], trail["name"]
    assert unfinished > 50
