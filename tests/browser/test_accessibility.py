"""Every route and dialog, gathered without a browser and then inspected in one."""

import json
from pathlib import Path

import pytest

from browser.devices import LANDSCAPE, PHONE, TABLET, double_text_size
from browser.steps import stored
from fights import hero
from touring import SILENT_ROLL, declared_dialogs, pattern_of, tour
from vulcania_web.framework.routes import ROUTES

SCRIPTS = (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js", Path(__file__).with_name("inspect.js"))
NOTCH = {"left": 44, "right": 44, "bottom": 21}


@pytest.fixture(scope="module")
def screens():
    return tour(wide=False)


def inspector(open_app, viewport):
    return equipped(open_app(viewport))


def equipped(page):
    for script in SCRIPTS:
        page.evaluate(script.read_text() + ";null")
    return page


def inspect(page, screens, *checks):
    """Fails with each different finding, and the first screen that has it."""
    found = {}
    for screen in screens:
        page.evaluate("screen => inspect.show(screen)", {"page": screen.page, "overlay": screen.overlay})
        for check in checks:
            for what, where in page.evaluate(f"inspect.{check}"):
                found.setdefault(f"{what}: {where}", screen)
    assert not found, "\n".join(f"{finding} at {screen}" for finding, screen in found.items())


def test_the_tour_reaches_every_route_and_dialog(screens):
    assert {pattern_of(each.route) for each in screens if "Nothing here" not in each.page} == set(ROUTES)
    assert declared_dialogs() - {each.dialog for each in screens} == set()


def test_every_roll_on_the_tour_is_announced(screens):
    assert not [each.reached_by for each in screens if SILENT_ROLL in each.parts]


def test_on_a_phone(open_app, screens):
    inspect(inspector(open_app, PHONE), screens, "smallTargets()", "overflows()", "covered()", "violations()")


def test_on_a_phone_with_text_twice_the_size(open_app, screens):
    page = inspector(open_app, PHONE)
    double_text_size(page)
    inspect(page, screens, "overflows()", "covered()")


def test_on_the_narrowest_phone(open_app, screens):
    inspect(inspector(open_app, {"width": 320, "height": 568}), screens, "overflows()", "covered()")


def test_on_a_phone_held_sideways(open_app, screens):
    page = inspector(open_app, LANDSCAPE)
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCH})
    inspect(page, screens, "overflows()", "covered()", f"outside({json.dumps(NOTCH)})")


def test_on_a_tablet(open_app, screens):
    """Each route once, and whatever a phone does not show."""
    seen, pages = set().union(*(each.parts for each in screens)), []
    for each in tour(wide=True):
        if not (parts := {*each.parts, ("on a tablet", pattern_of(each.route))}) <= seen:
            seen |= parts
            pages.append(each)
    inspect(inspector(open_app, TABLET), pages, "smallTargets()", "overflows()", "covered()", "violations()")


def test_the_rescue_page(open_app, site):
    page = open_app(PHONE, storage=stored(hero()))
    page.goto(f"{site}rescue.html")
    assert equipped(page).evaluate("inspect.violations()") == []
