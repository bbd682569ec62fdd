"""The live table's connection: who gets in, where its packets go, and what is said when pairing fails."""

import socket
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.devices import TABLET, go, reload
from browser.live_steps import lan as lan
from browser.live_steps import room as room
from browser.steps import tap
from characters import ADOORN
from vulcania_tools.bench.lan import SUBNET
from vulcania_tools.bench.seating import CODE, code_on, pair, paste, start_hosting, wait_part

TWIN = replace(ADOORN, id="twin", name="Twin")
BEYOND = "203.0.113.9"
"""Stands for the internet. The test's own router has this address."""
KEEP_CHANNEL = """{
    const { send } = RTCDataChannel.prototype;
    RTCDataChannel.prototype.send = function (frame) { window.channel = this; send.call(this, frame); };
    navigator.wakeLock.request = async () => ((window.awake = true), { release: () => (window.awake = false) });
}"""
ABUSES = {
    "malformed": "channel.send('{')",
    "oversized": "for (let n = 0; n < 130; n++) channel.send(new Uint8Array(16000))",
    "a bomb": """new Response(new Blob([new Uint8Array(9e6)]).stream().pipeThrough(new CompressionStream("deflate")))
        .bytes().then(bytes => channel.send(new Uint8Array([3, ...bytes])))""",
    "a flood": "for (let n = 0; n < 2500; n++) channel.send('{}')",
}


def seats_on(page):
    return page.locator("#seats li")


def with_sockets(code, *sockets):
    fields = code.split(",")
    return ",".join([*fields[:5], *(str(part) for each in sockets for part in each), fields[-1]])


def test_players_who_scan_together_sit_down_and_one_who_breaks_the_limits_is_dropped(room):
    host = room.device(viewport=TABLET).page
    ann, bo = (
        room.device(each, before=lambda page: page.add_init_script(KEEP_CHANNEL)).page for each in (ADOORN, TWIN)
    )
    start_hosting(host)
    invitation = code_on(host)
    for phone in (ann, bo):
        tap(phone, "Join a table")
        paste(phone, f" {invitation[:40]}  {invitation[40:]} ")
    for phone in (ann, bo):
        paste(host, code_on(phone))
        wait_part(phone, "seated")
    expect(seats_on(host)).to_have_text(["Adoorn Here", "Twin Here"])
    assert code_on(host) != invitation
    assert bo.evaluate("awake")

    for abuse in ABUSES.values():
        bo.evaluate(f"() => {{ {abuse} }}")
        expect(seats_on(host).filter(has_text="Twin")).to_contain_text("Away")
        expect(bo.locator("html[data-table]")).to_have_count(0)
        assert not bo.evaluate("awake")
        pair(host, bo)
        expect(seats_on(host).filter(has_text="Here")).to_have_count(2)

    tap(host, "Remove the seat of Twin")
    expect(bo.locator("[data-toast]")).to_contain_text("removed your seat")
    pair(host, bo, "Join as a screen")
    bo.wait_for_url("**/*#/fight/live/table")

    tap(host, "Done", "End the table", "End it")
    for page in (host, ann, bo):
        expect(page.locator("html[data-table]")).to_have_count(0)
    for page in (host, ann):
        reload(page)
        go(page, "#/table")
        assert not page.evaluate("localStorage['vulcania-live']")
    start_hosting(host)
    expect(seats_on(host)).to_contain_text(["Away"])
    pair(host, ann)
    expect(seats_on(host)).to_have_text(["Adoorn Here"])


def test_only_the_scanned_device_gets_in_and_no_packet_leaves_the_network(room):
    seeing = {"permissions": ["camera"]}
    host, phone = room.device(viewport=TABLET, **seeing).page, room.device(ADOORN, **seeing).page
    elsewhere = room.device(TWIN, subnet="10.7.7", **seeing).page
    start_hosting(host)
    invitation = code_on(host)
    for page in (phone, elsewhere):
        tap(page, "Join a table")
    for code, words in (
        ("https://example.invalid", "not a pairing code"),
        (invitation[:-9], "cut off or damaged"),
        (invitation.replace(",1,", ",2,", 1), "This device has an older version"),
        (invitation.replace(",1,", ",0,", 1), "The other device has an older version"),
    ):
        paste(phone, code)
        expect(phone.locator("#trouble")).to_contain_text(words)
    paste(host, invitation)
    expect(host.locator("#trouble")).to_contain_text("That is an invitation")

    room.lan.router.ip(f"address add {BEYOND}/32 dev wifi")
    with room.lan.router.entered():
        near, far = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
    with near, far:
        near.bind((f"{SUBNET}.1", 0))
        far.bind((BEYOND, 0))
        near.settimeout(20)
        far.settimeout(1)
        paste(phone, with_sockets(invitation, far.getsockname(), near.getsockname()))
        assert near.recv(2000)
        with pytest.raises(TimeoutError):
            far.recv(2000)

    tap(phone, "Scan again")
    expect(phone.locator(CODE)).to_have_count(0)
    paste(phone, invitation)
    paste(elsewhere, invitation)
    reply, stranger = code_on(phone), code_on(elsewhere)
    paste(host, f"{reply.rpartition(',')[0]},{stranger.rpartition(',')[2]}")
    expect(host.get_by_text("Code read")).to_be_visible()
    host.wait_for_timeout(2000)
    paste(host, stranger)
    expect(host.locator("#trouble")).to_contain_text("keeps devices apart", timeout=30_000)
    expect(host.locator("#trouble")).to_contain_text("not on the same network")
    expect(seats_on(host)).to_have_text(["Nobody has sat down yet."])
    expect(phone.locator("html[data-table]")).to_have_count(0)
