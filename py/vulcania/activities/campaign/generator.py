"""Making up an encounter whose total Wounds suit a party and a danger."""

from collections import Counter
from random import Random

from vulcania.activities.campaign.encounters import DANGERS, MOST_IN_A_GROUP, AdversaryKind, Danger, kind_of, rank_gap
from vulcania.catalogue.adversaries import Adversary, Encounter, Group
from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Rank

TRIES = 30
MOST_ANTAGONISTS = 3


def generate(
    catalogue: Catalogue, rank: Rank, party_wounds: int, danger: Danger, kind: AdversaryKind, luck: Random
) -> Encounter:
    """Draw an encounter: the first of several that is within a tenth of the wanted Wounds, or else the nearest."""
    wanted = max(1, round(party_wounds * DANGERS[danger]))
    blocks = [each for each in catalogue.adversaries if kind_of(each) == kind and _stands_alone(each)]
    if not blocks:
        raise Refusal("There is no adversary of that kind to draw from.")
    draw = _band if kind == "people" else _pack
    pool = _suited(blocks, rank, leeway=int(kind != "people"))
    draws = [draw(pool, wanted, danger, luck) for _ in range(TRIES)]
    chosen = min(draws, key=lambda drawn: max(abs(_wounds(drawn) - wanted), wanted / 10))
    counts = Counter(each.id for each in chosen)
    name = chosen[0].name + (" and company" if len(chosen) > 1 else "")
    groups = tuple(Group(adversary=id, count=min(count, MOST_IN_A_GROUP)) for id, count in counts.items())
    return Encounter(id=new_id(), name=name, rank=rank, groups=groups)


def _stands_alone(block: Adversary) -> bool:
    return bool(block.rank and block.wounds and block.attacks) and not (block.spoiler or block.companions)


def _suited(blocks: list[Adversary], rank: Rank, leeway: int) -> list[Adversary]:
    """Those of the nearest Rank that has any, and of up to `leeway` Ranks below it."""
    nearest = min((rank_gap(each, rank) for each in blocks), key=lambda gap: (abs(gap), gap))
    return [each for each in blocks if nearest - leeway <= rank_gap(each, rank) <= nearest]


def _wounds(blocks: list[Adversary]) -> int:
    return sum(each.wounds or 0 for each in blocks)


def _band(pool: list[Adversary], wanted: int, danger: Danger, luck: Random) -> list[Adversary]:
    """Draw a band of people.

    As the book mixes them: perhaps a villain, a few antagonists, and up to two sorts of adds.
    """
    villains, antagonists, adds = ([b for b in pool if b.role == role] for role in ("villain", "antagonist", "add"))
    led = danger in ("hard", "deadly") or (danger == "fair" and luck.random() < 0.5)
    band = [luck.choice(villains)] if villains and led else []
    for block in luck.sample(antagonists, min(len(antagonists), MOST_ANTAGONISTS)):
        if _wounds([*band, block]) <= wanted * 0.6:
            band.append(block)
    sorts = luck.choices(adds or pool, k=2)
    while not band or _wounds(band) + 1 < wanted:
        band.append(sorts[len(band) % 2])
    return band


def _pack(pool: list[Adversary], wanted: int, danger: Danger, luck: Random) -> list[Adversary]:
    """Draw a pack of creatures. Creatures come one species at a time."""
    block = luck.choice(pool)
    return [block] * max(1, round(wanted / (block.wounds or 1)))
