"""What anyone in the world knows of it (chapter 7), and a chart of the crossings in Table 7.1."""

from cmath import rect
from dataclasses import dataclass
from math import acos, pi

from vulcania.activities.campaign.world import routes_from
from vulcania.catalogue.book import book
from vulcania.core.stored import Stored

HUB = "itteghasp"
TOP = "nuugard"


@dataclass(frozen=True, kw_only=True)
class Topic(Stored):
    """An event, with its year as `when`, or a language, city or organization. It gives away no secret of the book's."""

    name: str
    page: int
    summary: str
    group: str = ""
    when: str = ""


@dataclass(frozen=True, kw_only=True)
class Subject(Stored):
    id: str
    name: str
    summary: str
    topics: tuple[Topic, ...]


def subjects() -> dict[str, Subject]:
    return {each.id: each for each in book("narrator/lore", Subject)}


def charted() -> dict[str, complex]:
    """Place the Islenations on a plane, in kilocubitus from the `HUB`. Table 7.1 has no bearings, so `TOP` is just up.

    Each is at its true distance from those two, on whichever side better fits the ones placed before it.
    """
    base = routes_from(HUB)[TOP].distance
    spots = {HUB: 0j, TOP: -1j * base}
    for place in sorted(routes_from(HUB).keys() - {TOP}, key=lambda each: (routes_from(each)[TOP].distance, each)):
        far = {end: route.distance for end, route in routes_from(place).items()}
        angle = acos((base**2 + far[HUB] ** 2 - far[TOP] ** 2) / (2 * base * far[HUB]))
        sides = (rect(far[HUB], turn - pi / 2) for turn in (angle, -angle))
        misfits = {spot: round(sum(abs(abs(spot - at) - far[id]) for id, at in spots.items())) for spot in sides}
        spots[place] = min(misfits, key=misfits.__getitem__)
    return spots


def preload() -> None:
    subjects()
