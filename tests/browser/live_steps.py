"""Devices on a local network of the test's own making, and a live table among them."""

from typing import NamedTuple

import pytest
from playwright.sync_api import Page

from browser.devices import PHONE, TABLET
from browser.steps import stored, tap
from vulcania_tools.bench.lan import NEEDS, SUBNET, Station, can_make_lan, local_network
from vulcania_tools.bench.seating import pair, start_hosting


class Device(NamedTuple):
    page: Page
    station: Station


class Room:
    def __init__(self, lan, playwright, open_app):
        self.lan, self._playwright, self._open_app = lan, playwright, open_app

    def device(self, *records, viewport=PHONE, flags=(), subnet=SUBNET, storage=None, **options):
        """A Chromium in a namespace of its own, on `#/table` with these records. `options` go to `open_app`."""
        station = self.lan.station(subnet)
        browser = self.lan.chromium(self._playwright, station, *flags)
        storage = stored(*records) | (storage or {})
        page = self._open_app(viewport, "#/table", storage=storage, url=station.url, browser=browser, **options)
        return Device(page, station)

    def table(self, *characters, host_has=(), **options):
        """A host with the records `host_has`, then a seated phone for each character."""
        host = self.device(*host_has, viewport=TABLET, **options)
        start_hosting(host.page)
        phones = [self.device(character, **options) for character in characters]
        for phone in phones:
            pair(host.page, phone.page)
        tap(host.page, "Done")
        return host, *phones


@pytest.fixture
def lan(site_folder):
    if not can_make_lan():
        pytest.skip(NEEDS)
    with local_network(site_folder) as network:
        yield network


@pytest.fixture
def room(lan, playwright, open_app):
    return Room(lan, playwright, open_app)
