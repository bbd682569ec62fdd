"""From a tap to the next frame with 12 combatants on a 30x30 map, 95th percentile, against a static page's button."""

from collections.abc import Iterator

from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import blank
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.state.orders import Order
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR
from vulcania_tools.bench.devices import Bench, stored
from vulcania_tools.bench.results import Figure, percentile
from vulcania_web.components.pregens import pregens

COMBATANTS, SIDE = 12, 30


def _fight() -> State:
    """Four characters against Brutes among pillars and cover. One square of higher ground is in the first's reach."""
    party, settings = [*pregens().values()][:4], Table(starting_gears=2, house_bars_everywhere=True)
    brutes = COMBATANTS - len(new_fight(BOOK, party, [], settings).saved.combatants)
    squares = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    field = blank(SIDE, SIDE).painted(squares[::23], "wall").painted(squares[5::31], "cover-2")
    fight = with_map(new_fight(BOOK, party, [BOOK.adversaries["brute-newbie"]] * brutes, settings), field)
    state = apply(fight, NARRATOR, Order(do="initiative"), RealDice([10, 9, 9, 9])).state
    assert state.saved.battlefield
    x, y = state.saved.battlefield.positions[state.saved.progress.order[0]]
    return state.with_saved(battlefield=state.saved.battlefield.painted([(x - 3, y)], "high"), script=None)


def measure(bench: Bench) -> Iterator[Figure]:
    state = _fight()
    with bench.device(stored(state.saved, state.settings, *state.characters.values()), viewport=(820, 1180)) as device:
        baseline = percentile(device.static_tap_times(), 95)
        page = device.open("#/fight")
        page.wait_for_selector(".map-sheet[style]")
        header = page.locator(".page-header")
        for name, targets in {
            "targeting a token": (page.locator("#token-a1 text").first, page.locator("#token-a2 text").first),
            "moving and undoing": (page.locator(".ground.high"), header.get_by_role("button", name="Undo")),
            "ending turns": (page.get_by_role("button", name="End turn"),),
        }.items():
            yield Figure(f"On a 30x30 map, {name} / no-op tap", percentile(device.tap_times(*targets), 95), baseline, 3)
