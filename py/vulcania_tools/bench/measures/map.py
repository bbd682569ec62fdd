"""From a tap to the next frame with 12 combatants on a 30x30 map, 95th percentile, against a static page's button."""

from collections.abc import Iterator

from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import blank
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import RealDice
from vulcania.engine.play import play
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania_tools.bench.devices import Bench, stored
from vulcania_tools.bench.results import Result, percentile
from vulcania_web.components.pregens import pregens

COMBATANTS, SIDE = 12, 30


def _fight() -> Fight:
    """Four characters against Brutes among pillars and cover. One square of higher ground is in the first's reach."""
    sheets = [Sheet(character, BOOK) for character in [*pregens().values()][:4]]
    brutes = COMBATANTS - len(new_fight(BOOK, sheets, [], 2).combatants)
    squares = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    field = blank(SIDE, SIDE).painted(squares[::23], "wall").painted(squares[5::31], "cover-2")
    fight = with_map(new_fight(BOOK, sheets, [BOOK.adversaries["brute-newbie"]] * brutes, 2), field)
    fight = play(fight, Order(do="initiative"), BOOK, RealDice([10, 9, 9, 9]))
    assert fight.battlefield
    x, y = fight.battlefield.positions[fight.progress.order[0]]
    return fight.remapped(fight.battlefield.painted([(x - 3, y)], "high"))


def measure(bench: Bench) -> Iterator[Result]:
    fight = _fight()
    with bench.device(stored(fight), viewport=(820, 1180)) as device:
        baseline = percentile(device.static_tap_times(), 95)
        page = device.open("#/fight")
        page.wait_for_selector(".map-sheet[style]")
        header = page.locator(".page-header")
        for name, targets in {
            "targeting a token": (page.locator("#token-a1 text").first, page.locator("#token-a2 text").first),
            "moving and undoing": (page.locator(".ground.high"), header.get_by_role("button", name="Undo")),
            "ending turns": (page.get_by_role("button", name="End turn"),),
        }.items():
            yield Result(f"On a 30x30 map, {name} / no-op tap", percentile(device.tap_times(*targets), 95), baseline, 3)
