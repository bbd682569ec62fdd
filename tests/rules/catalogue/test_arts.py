"""The Arts against chapter 3 and the price list."""

from itertools import pairwise

import pytest

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Action, Modifier, Opportunity
from vulcania.core.skills import RANKS

PAGE_427 = {
    500: "Gambler, Juggler, Infiltrator, Investigator, Master of Poisons, Surgeon",
    600: "Primus Micron Omega, Scoundrel, Scout, Merchant, Tecnicus, Explorer, Thief",
    700: "Ascetic, Backstabber, Human Subject, Ballistics Expert, Leader, Reaper, Bomber, Legionary, "
    "Circus Performer, Spy, Disciple, Doublering, Emerald Blades, Swashbuckler, Mind Blade, Fencer, "
    "War machine",
    800: "Gunslinger, Aviator, Biopsist Architect, Master of Projectiles, Entropic Architect, Fusilier",
    900: "Primus Omega, Primus Phi, Primus Psi, Primus Umbra Psi, Magister Micron Omega, Magister Omega, "
    "Magister Phi, Magister Psi, Maximus Phi, Meccanicus",
    1000: "Buccaneer, Sapphire Blades, Sensei, Master Biopsist, Decurion, Swordsman, Entropic Master, Triplering, "
    "Mower, Murderer",
    1200: "Northern Wrath, Path of Harmony, Battle Flair, Bloodthirst, Sun Dancer, Fire and Flames",
    1300: "Sniper, Veteran Gunslinger",
    1600: "Assassin, Guru, Ruby Blades, Bullseye, Centurion, Corsair, Master of Arms, Mortician's Best Friend",
}

# Each Art needs the one before it (pp. 85-105).
PATHS = """
entropic-master entropic-architect
master-biopsist biopsist-architect
master-biopsist master-of-poisons
meccanicus tecnicus
magister-omega primus-omega
magister-omega magister-micron-omega primus-micron-omega
magister-psi primus-psi
magister-psi primus-umbra-psi
magister-psi magister-phi primus-phi maximus-phi
juggler circus-performer
explorer scout
scoundrel thief
infiltrator spy
ballistics-expert master-of-projectiles
ballistics-expert fusilier sniper
ballistics-expert gunslinger veteran-gunslinger
emerald-blades sapphire-blades ruby-blades
fencer swordsman master-of-arms
swashbuckler buccaneer corsair
disciple sensei guru
reaper mower morticians-best-friend
backstabber murderer assassin
legionary decurion centurion
doublering triplering bullseye
swordsman battle-flair
gunslinger fire-and-flames
mower northern-wrath
ascetic path-of-harmony
sapphire-blades sun-dancer
"""

REGIONAL = {
    "bloodthirst": "abrabazem", "battle-flair": "itteghasp", "fire-and-flames": "mostucaal",
    "northern-wrath": "nuugard", "path-of-harmony": "ketniv", "sun-dancer": "balastoc",
}  # fmt: skip


def effects(art, shape):
    return [effect for feature in art.features for effect in feature.effects if isinstance(effect, shape)]


def test_the_72_arts_cost_what_the_price_list_says():
    printed = {BOOK.arts.find(name).id: price for price, names in PAGE_427.items() for name in names.split(", ")}
    assert len(printed) == 72
    assert {art.id: art.price for art in BOOK.arts} == printed


def test_prerequisites():
    paths = [line.split() for line in PATHS.splitlines()]
    printed = {later: (earlier,) for path in paths for earlier, later in pairwise(path)}
    assert {art.id: art.requires for art in BOOK.arts if art.requires} == printed


def test_ranks():
    expert = (
        "entropic-architect master-of-poisons tecnicus magister-micron-omega primus-psi primus-phi circus-performer "
        "thief spy sapphire-blades swordsman guru mower murderer decurion triplering"
    )
    veteran = (
        "biopsist-architect primus-micron-omega maximus-phi sniper ruby-blades master-of-arms "
        "morticians-best-friend assassin centurion bullseye"
    )
    printed = dict.fromkeys([*expert.split(), *REGIONAL], "expert") | dict.fromkeys(veteran.split(), "veteran")
    assert {art.id: art.rank for art in BOOK.arts if art.rank != RANKS[0]} == printed


def test_each_regional_art_needs_its_land():
    lands = {art.id: art.knowledge.removeprefix("geographic-") for art in BOOK.arts if art.knowledge}
    assert lands == REGIONAL
    assert {art.id: art.gender for art in BOOK.arts if art.gender} == {"sun-dancer": "female"}


def test_arts_are_in_book_order_with_the_combat_arts_from_page_95():
    pages = [art.page for art in BOOK.arts]
    assert pages == sorted(pages)
    assert all((art.type == "combat") == (art.page >= 95) for art in BOOK.arts)


def test_only_the_nine_fighting_schools_limit_the_weapon():
    limits = {}
    for art in BOOK.arts:
        limits.setdefault(art.school, set()).add(art.when)
    assert {school: when for school, when in limits.items() if when != {()}} == {
        "School of Ballistics": {("firearm",), ("rifle",), ("pistol",)},
        "Darvish School": {("two-medium-melee",)},
        "Guascon School": {("one-medium-sword",)},
        "Hybrid School": {("pistol-and-melee",)},
        "Kravmaga School": {("empty-hands",)},
        "Landsknecht School": {("large-melee",)},
        "School of Shadow": {("one-small-melee",)},
        "School of the Hoplite": {("medium-and-shield",)},
        "Queequeg School": {("thrown",)},
    }


def test_five_arts_trade_a_gear_of_fate_for_a_sure_result():
    paying = [art.id for art in BOOK.arts for action in effects(art, Action) if action.gear and not action.test]
    assert paying == ["swordsman", "mower", "murderer", "centurion", "triplering"]


@pytest.mark.parametrize("art", ["magister-psi", "primus-psi", "primus-umbra-psi"])
def test_psi_powers_oppose_discipline_and_daze_on_a_catastrophe(art):
    powers = [action for action in effects(BOOK.arts[art], Action) if action.test]
    assert [power.test.against for power in powers] == ["discipline", "discipline"]
    assert {(step.who, step.condition) for power in powers for step in power.catastrophe} == {("self", "dazed")}


def test_the_opportunities_that_the_example_of_page_123_uses():
    twin_blades, defensive_cross = effects(BOOK.arts["sapphire-blades"], Opportunity)
    assert (twin_blades.triggers, twin_blades.steps[0].do) == (("melee-attack",), "attack")
    assert (defensive_cross.triggers, defensive_cross.steps[0].amount) == (("dodge",), 1)
    (anticipate,) = effects(BOOK.arts["backstabber"], Opportunity)
    assert (anticipate.triggers, anticipate.steps[0].amount) == (("melee-attack",), 2)


def test_a_summary_gives_the_number_that_its_modifier_applies():
    silent = [
        (art.id, feature.name)
        for art in BOOK.arts
        for feature in art.features
        for effect in feature.effects
        if isinstance(effect, Modifier) and str(abs(effect.value)) not in feature.summary
    ]
    assert silent == []
