"""From a tap on the character sheet to the next frame, 95th percentile, against a static page's button."""

from collections.abc import Iterator

from vulcania_tools.bench.devices import Bench
from vulcania_tools.bench.results import Figure, percentile
from vulcania_tools.project import ROOT


def measure(bench: Bench) -> Iterator[Figure]:
    character = (ROOT / "data" / "pregens" / "rafo-poznak.json").read_text("utf-8")
    with bench.device({"vulcania:character:rafo-poznak": character}) as device:
        baseline = percentile(device.static_tap_times(), 95)
        page = device.open("#/characters/rafo-poznak")
        wounds = [page.get_by_role("button", name=f"Wound {pip}", exact=True) for pip in (2, 4)]
        yield Figure("Marking Wounds / no-op tap", percentile(device.tap_times(*wounds), 95), baseline, 2)
        why = page.get_by_role("button", name="Movement"), page.get_by_role("button", name="Close")
        yield Figure(
            "Opening and closing a number's sum / no-op tap", percentile(device.tap_times(*why), 95), baseline, 2
        )
