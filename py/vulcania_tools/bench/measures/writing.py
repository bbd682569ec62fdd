"""From a keystroke in a scene until the next frame is drawn, with 200 scenes and 500 people, against a no-op tap."""

from collections.abc import Iterator
from random import Random

from vulcania.activities.campaign.adventure import Adventure
from vulcania_tools.bench import campaign
from vulcania_tools.bench.devices import Bench, Device, stored
from vulcania_tools.bench.results import Figure, percentile

ACTS, SCENES_IN_AN_ACT = 10, 20
SCREENS = {"phone": (360, 740), "tablet, with the preview": (820, 1180)}


def keystroke_times(device: Device, typed: str) -> list[float]:
    page = device.open("#/narrator/adventures/long/5.10/write")
    page.get_by_label("What happens").focus()
    page.keyboard.press("Control+End")
    times = []
    for letter in typed:
        page.keyboard.press(letter)
        times.append(page.evaluate("probe.key"))
    return times


def measure(bench: Bench) -> Iterator[Figure]:
    """The hardest case: all the scenes are in one adventure, which is saved whole at each keystroke."""
    people = campaign.people()
    adventure = Adventure(id="long", name="A campaign", acts=campaign.acts(ACTS, SCENES_IN_AN_ACT, people, Random(1)))
    typed = f"\n\nLater {people[7].name} comes back with 2 Brutes and offers $200. Charm 11 gets the name of the ship."
    for screen, viewport in SCREENS.items():
        with bench.device(stored(adventure, *people), viewport=viewport) as device:
            keys, still = keystroke_times(device, typed), device.static_tap_times()
        for name, rank in (("median", 50), ("95th percentile", 95)):
            yield Figure(f"Keystroke, {screen}, {name}", percentile(keys, rank), percentile(still, rank), 2)
