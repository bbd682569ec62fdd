"""An evening at a live table, each device in a network namespace of its own."""

import re
import time

import pytest
from playwright.sync_api import expect

from browser.camera import film, flags_for
from browser.devices import TABLET, go, reload
from browser.firefox import firefox, until
from browser.keeping_steps import import_file
from browser.live_steps import lan as lan
from browser.live_steps import room as room
from browser.map_steps import tap_square, token
from browser.steps import control, records_in, stored, tap
from map_fights import fight_on, records_of
from vulcania_tools.bench.seating import CODE, code_on, pair, paste, start_hosting, wait_part
from vulcania_tools.workspace.browsers import system_firefox
from vulcania_web.storage.files import read_file, write_file
from vulcania_web.storage.preferences import Preferences

CUT_SECONDS = 40
REAL_DICE = Preferences(real_dice=True)


def saved(page, kind, id):
    [record] = read_file(records_in(page)[f"vulcania:{kind}:{id}"]).records
    return record


def die(page, face):
    page.locator(".die-pad").get_by_role("button", name=str(face), exact=True).tap()


def all_here(page):
    return page.locator("#seats li", has_text=re.compile(r"Hero .\s*Here"))


def pair_by_camera(host, phone, host_film, phone_film):
    host.wait_for_function("() => document.querySelector('video').currentTime > 0.5")
    film([host.locator(CODE).screenshot()], phone_film)
    tap(phone, "Join a table")
    film([phone.locator(CODE).screenshot()], host_film)
    wait_part(phone, "seated")
    film([None], host_film)


def end_turn(phone, name):
    expect(phone.locator("#app")).to_contain_text(f"Your turn: {name}")
    tap(phone, "End turn")


def test_a_host_and_three_phones_play_an_evening_with_one_scan_each(room, tmp_path):
    state = fight_on("AB.C w...")
    heroes, fight = state.characters, state.saved
    films = tmp_path / "host.y4m", tmp_path / "phone.y4m"
    for each in films:
        film([None], each)
    host = room.device(state.settings, viewport=TABLET, flags=flags_for(films[0]), permissions=["camera"]).page
    ann = room.device(heroes["A"], REAL_DICE, flags=flags_for(films[1]), permissions=["camera"]).page
    (bo, bos_wifi), (cy, _) = (room.device(heroes[id], REAL_DICE) for id in "BC")
    phones = {"A": ann, "B": bo, "C": cy}

    start_hosting(host)
    pair_by_camera(host, ann, *films)
    pair(host, bo)
    pair(host, cy)
    tap(host, "Done")
    for page in (host, ann):
        expect(all_here(page)).to_have_count(3)

    tap(host, "Narrator", "Call a Test", "Senses", "Ask their phones")
    for phone, face in zip(phones.values(), (9, 4, 7), strict=True):
        expect(phone.locator("dialog")).to_contain_text("The Narrator calls for Senses")
        tap(phone, "Roll")
        die(phone, face)
    for face in (9, 4, 7):
        expect(host.locator("dialog").get_by_role("img", name=f"d12 showing {face}")).to_be_visible()
    tap(host, "Done", "Characters")

    import_file(host, write_file(fight).encode())
    go(host, "#/fight")
    expect(token(cy, "Brute")).to_be_visible()
    expect(ann.locator("#app")).to_contain_text("Your turn: Hero A")
    tap(ann, "Roll")
    die(ann, 10)
    until(lambda: saved(host, "fight", fight.id).combatants[3].wounds_lost, "the Brute's Wounds")
    expect(cy.locator("#app")).to_contain_text("Brute is hurt")
    end_turn(ann, "Hero A")

    expect(bo.locator("#app")).to_contain_text("Your turn: Hero B")
    bos_wifi.cut()
    cut = time.monotonic()
    wait_part(bo, "away")
    reload(cy)
    wait_part(cy, "seated")
    go(host, "#/table")
    expect(host.locator("#seats li", has_text="Hero B")).to_contain_text("Away")
    go(host, "#/fight")
    host.wait_for_timeout(max(0, cut + CUT_SECONDS - time.monotonic()) * 1000)
    bos_wifi.mend()
    wait_part(bo, "seated")
    expect(bo.locator("#live-cue")).to_have_count(0)
    tap_square(bo, (2, 1))
    until(lambda: saved(host, "fight", fight.id).battlefield.positions["B"] == (2, 1), "the move")
    end_turn(bo, "Hero B")

    expect(cy.locator("#app")).to_contain_text("Your turn: Hero C")
    reload(host)
    go(host, "#/table")
    expect(all_here(host)).to_have_count(3, timeout=30_000)
    go(host, "#/fight")
    expect(cy.locator("#live-cue")).to_have_count(0)
    end_turn(cy, "Hero C")
    host.locator(".targets button", has_text="Hero A").tap()
    tap(host, "Roll")
    expect(ann.locator("#app")).to_contain_text("attacks you. Dodge.")
    die(ann, 2)
    until(lambda: saved(ann, "character", "A").wounds_lost, "the Wound")

    tap(host, "Fight menu", "End fight")
    go(host, "#/narrator")
    tap(host, "Award")
    host.get_by_label("Growth Points each").fill("2")
    tap(host, "Award")
    for id, phone in phones.items():
        earned = heroes[id].growth_points + 2
        until(lambda id=id, phone=phone, earned=earned: saved(phone, "character", id).growth_points == earned, "it")
        assert saved(phone, "character", id) == saved(host, "character", id)


@pytest.mark.skipif(not system_firefox(), reason="Firefox is not installed.")
def test_firefox_plays_at_a_table_with_chromium_as_guest_and_as_host(room, tmp_path):
    state = fight_on("Aw")
    hero, field = state.characters["A"], "input[name=text]"
    chromium, station = room.device(*records_of(state), viewport=TABLET).page, room.lan.station()
    with firefox(station, tmp_path / "firefox") as fox:

        def its_code():
            return fox.run("return arguments[0].dataset.pairingCode", fox.find(CODE))

        fox.open(f"{station.url}?start=warm#/table", stored(hero))
        start_hosting(chromium)
        fox.tap("Join a table")
        fox.enter(field, code_on(chromium))
        paste(chromium, its_code())
        tap(chromium, "Done", "Fight")
        fox.sees("Your turn: Hero A")
        fox.reload()
        fox.sees("Your turn: Hero A")
        fox.tap("End turn")
        expect(chromium.locator(".targets button", has_text="Hero A")).to_be_visible()
        reload(chromium)
        go(chromium, "#/table")
        expect(chromium.locator("#seats li")).to_contain_text("Here")
        go(chromium, "#/fight")
        tap(chromium, "Roll")
        fox.sees("attacks you. Dodge.")
        go(chromium, "#/table")
        tap(chromium, "End the table", "End it")

        phone = room.device(hero).page
        fox.open(f"{station.url}?start=warm#/table", stored(*records_of(state)))
        fox.tap("Host a table")
        tap(phone, "Join a table")
        paste(phone, its_code())
        fox.enter(field, code_on(phone))
        expect(phone.locator("#app")).to_contain_text("Your turn: Hero A")
        fox.tap("Done", "Fight")
        reload(phone)
        wait_part(phone, "seated")
        control(phone, "End turn").tap()
        fox.sees("Brute")
        until(lambda: fox.run("return document.querySelector('.targets')?.innerText.includes('Hero A')"), "its turn")
