"""How a tap in a fight grows with its combatants and its log, and memory after a long evening."""

from collections.abc import Iterator
from dataclasses import replace

from playwright.sync_api import Page

from vulcania.activities.fights.fight_setup import new_fight
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.state.fight import LogPage
from vulcania.engine.state.orders import Order
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR
from vulcania_tools.bench.devices import Bench, stored
from vulcania_tools.bench.results import Figure, percentile
from vulcania_tools.workspace.fingers import aim
from vulcania_web.components.playing import PAGE_LINES
from vulcania_web.components.pregens import pregens

FEW, MANY, LINES, ACTIONS = 12, 120, 5_000, 2_000
MOST_MEGABYTES = 100

# Plays on by tapping: the open choice, Roll, or else End turn.
NEXT_BUTTON = """() => {
    const first = (selector) => document.querySelector(selector);
    return first("#ask button") ?? first(".primary[data-action='pages.fight.plan.go']")
        ?? first("[data-action='pages.fight.ahead.end_turn']");
}"""

# The runtime reads its memory's buffer again each time that grows.
WATCH_MEMORY = """{
    const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
    Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
        get() {
            const buffer = get.call(this);
            window.memoryBytes = Math.max(window.memoryBytes ?? 0, buffer.byteLength);
            return buffer;
        },
    });
}"""


def saved_fight(combatants: int, lines: int, characters: int = 4) -> dict[str, str]:
    """Characters against Brutes. Nobody can fall, so it goes on for as long as it is tapped."""
    party, settings = [*pregens().values()][:characters], Table(starting_gears=2, house_bars_everywhere=True)
    brutes = [BOOK.adversaries["brute-newbie"]] * (
        combatants - len(new_fight(BOOK, party, [], settings).saved.combatants)
    )
    state = new_fight(BOOK, party, brutes, settings)
    fight = apply(state, NARRATOR, Order(do="initiative"), RealDice([3, 5, 7, 9, 11, 2][:characters])).state.saved
    pages = [LogPage(lines=(fight.log * PAGE_LINES)[:PAGE_LINES]) for _ in range(-(-lines // PAGE_LINES))]
    tough = tuple(replace(each, numbers={"wounds": 999}) for each in fight.combatants)
    fight = replace(fight, combatants=tough, pages=tuple(page.id for page in pages), script=None)
    return stored(fight, settings, *party, *pages)


def tap_times(page: Page, count: int = 90) -> list[float]:
    times = []
    for _ in range(count):
        button = page.evaluate_handle(NEXT_BUTTON).as_element()
        assert button
        button.tap(position=aim(button))
        times.append(page.evaluate("probe.taps.at(-1)"))
    return times


def measure(bench: Bench) -> Iterator[Figure]:
    with bench.device(saved_fight(MANY, LINES)) as device:
        many = tap_times(device.open("#/fight"))
    with bench.device(saved_fight(FEW, 0)) as device:
        device.page.add_init_script(WATCH_MEMORY)
        page = device.open("#/fight")
        few = tap_times(page)
        for _ in range(ACTIONS // 50):
            page.evaluate(f"() => {{ for (let n = 0; n < 50; n++) ({NEXT_BUTTON})().click() }}")
        memory, still = page.evaluate("memoryBytes") / 1e6, device.static_tap_times()
    yield Figure(f"Tap in a fight of {FEW}, 95th percentile", percentile(few, 95), percentile(still, 95), 3)
    name = f"With {MANY} combatants and {LINES:,} log lines, against {FEW} and none"
    yield Figure(name, percentile(many, 95), percentile(few, 95), MANY / FEW)
    yield Figure(f"WebAssembly memory after {ACTIONS:,} taps in a fight", memory, MOST_MEGABYTES, 1, "MB")
