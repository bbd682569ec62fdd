"""From a keystroke in a scene until the next frame is drawn, with 200 scenes and 500 people, against a no-op tap."""

from collections.abc import Iterator
from random import Random

from vulcania.activities.campaign.adventure import Act, Adventure, AdventureScene, Link
from vulcania.activities.campaign.people import Person, someone
from vulcania_tools.bench.devices import Bench, Device, stored
from vulcania_tools.bench.results import Figure, percentile

ACTS, SCENES_IN_AN_ACT, PEOPLE = 10, 20, 500
SCREENS = {"phone": (360, 740), "tablet, with the preview": (820, 1180)}
SCENE = """> The lamps of the quay go out one by one, and something heavy is dragged over the wet planks towards you.

{0} waits by the Tavern with a lantern, and will not say who sent them. Insight 12 shows that they are afraid. For $50 \
they point out {1}, who has been watching from the **customs shed** since dusk.

## If the party waits

- After an hour the tide turns, and the barge leaves with the crate still aboard.
- Senses 11 hears oars. Stealth 10 gets aboard unseen, and a Failure leaves the character Prone.

Secret: {1} has already sold the key to {2}, and means to be on the morning train.

Fight: Officer + 3 Scum

Loot: $600, Pistol, a brass key"""


def campaign() -> tuple[Adventure, list[Person]]:
    """The hardest case: all the scenes are in one adventure, which is saved whole at each keystroke."""
    chance, people = Random(1), dict[str, Person]()
    while len(people) < PEOPLE:
        person = someone(chance, taken=people)
        people[person.name] = person

    def scene(id: str) -> AdventureScene:
        names = chance.sample([*people], 3)
        links = tuple(Link(name=name, kind="person", to=people[name].id) for name in names)
        return AdventureScene(id=id, name=f"Scene {id}", text=SCENE.format(*names), links=links)

    acts = (Act(scenes=tuple(scene(f"{act}.{n}") for n in range(SCENES_IN_AN_ACT))) for act in range(ACTS))
    return Adventure(id="long", name="A long campaign", acts=tuple(acts)), [*people.values()]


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
    adventure, people = campaign()
    typed = f"\n\nLater {people[7].name} comes back with 2 Brutes and offers $200. Charm 11 gets the name of the ship."
    for screen, viewport in SCREENS.items():
        with bench.device(stored(adventure, *people), viewport=viewport) as device:
            keys, still = keystroke_times(device, typed), device.static_tap_times()
        for name, rank in (("median", 50), ("95th percentile", 95)):
            yield Figure(f"Keystroke, {screen}, {name}", percentile(keys, rank), percentile(still, rank), 2)
