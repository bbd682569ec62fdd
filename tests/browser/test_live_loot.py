"""Loot and a handout with a picture, between real browsers at a live table."""

import re

from playwright.sync_api import expect

from adventures import RECORDS
from browser.devices import go, reload
from browser.keeping_steps import photograph
from browser.live_steps import lan as lan
from browser.live_steps import room as room
from browser.steps import tap
from fights import hero


def test_a_player_takes_from_the_pile_and_keeps_a_picture(room):
    host, phone = (each.page for each in room.table(hero(), host_has=RECORDS))
    go(host, "#/narrator/adventures/heist/quay")
    tap(host, "Open the pile")
    tap(phone, "Brass key", "Take it")
    expect(host.locator(".prizes")).not_to_contain_text("Brass key")

    go(host, "#/narrator/campaign")
    tap(host, "New handout")
    host.get_by_label("Add a picture").set_input_files(photograph())
    expect(host.locator(".handout-picture")).to_be_visible()
    tap(host, "Hand it to")
    expect(phone.locator("dialog .handout-picture")).to_have_css("background-image", re.compile("data:image"))
    host.close()
    go(phone, f"#/characters/{hero().id}/story")
    reload(phone)
    expect(phone.locator(".night .handout-picture")).to_have_css("background-image", re.compile("data:image"))
