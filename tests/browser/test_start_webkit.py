"""The main journey in WebKit, the iPhone's engine."""

import pytest

from browser.webkit import virtual_screen, webkit
from vulcania_tools.workspace.browsers import has_webkit

pytestmark = pytest.mark.skipif(not has_webkit(), reason="needs WebKitGTK's driver and Xvfb")


@pytest.fixture(scope="module")
def display():
    with virtual_screen() as name:
        yield name


@pytest.fixture
def iphone(display, tmp_path):
    with webkit(display, tmp_path) as browser:
        yield browser


def roll(browser):
    browser.tap("Roll")
    return int(browser.find("[data-die]").get_attribute("data-die"))


def test_after_one_visit_it_starts_warm_with_the_server_off(iphone, own_server):
    assert iphone.open(f"{own_server.url}#/dice") == "plain"
    die = roll(iphone)
    iphone.find("html[data-offline=ready]")
    own_server.stop()
    assert iphone.reload() == "warm"
    iphone.sees(f"= {die}")
    assert 1 <= roll(iphone) <= 12
