"""From a keystroke in the compendium's search until the next frame is drawn, against a tap that does nothing."""

from collections.abc import Iterator

from vulcania_tools.bench.devices import Bench, Device
from vulcania_tools.bench.results import Figure, percentile

TYPED = ("combat advantage", "scimtar", "stun", "heroic officer", "first aid", "graft")
SCREENS = {"phone": (360, 740), "tablet, with the best match's card": (820, 1180)}


def keystroke_times(device: Device) -> list[float]:
    page = device.open("#/compendium")
    box = page.get_by_role("searchbox")
    times = []
    for words in TYPED:
        box.fill("")
        for letter in words:
            page.keyboard.press(letter)
            times.append(page.evaluate("probe.key"))
    return times


def measure(bench: Bench) -> Iterator[Figure]:
    for screen, viewport in SCREENS.items():
        with bench.device(viewport=viewport) as device:
            keys, still = keystroke_times(device), device.static_tap_times()
        for name, rank in (("median", 50), ("95th percentile", 95)):
            yield Figure(f"Keystroke, {screen}, {name}", percentile(keys, rank), percentile(still, rank), 3)
