"""Chapter 5's data agrees with the book's other witnesses: the price lists and the pregenerated sheets."""

from collections import Counter

import pytest

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Action

# Pages 424-426, under the lists' own spellings. A vehicle's price is the lower of its two.
PRICE_LISTS = """
Axe 100; Cleaver 360; Hatchet 240; Koopesh 300; Machete 100; Nun 720; Nuug Baalta 1080; Nuug Kirvii 900; War-axe 120
Dagger 300; Knife 80; Main-gauche 240; Shank 240; Stiletto 80
Claymore 360; Foil 300; Katana 900; Saber 360; Schiavona 120; Scimitar 300; Zweihander 960
Mace 100; Quarterstaff 80; Truncheon 60; Warhammer 120; Chain 300; Flail 120; Whip 80
Dart 20; Shuriken 30; Tomahawk 40; Crossbow 120; Long Bow 100; Short Bow 100; Wrist Crossbow 360
Carabine 800; Enterrador 1800; Lapidator 2300; Machecannon 600; Matador 1200; Pepperbox 250; Pilator 600
Pistol 300; Revolver 600; Rifle 400; Sawed-off 700; Scattergun 600
Algor 600; Anguis 700; Caceus 700; Nidor 800; Zahyi 600
Almarada 1000; Aspis 1100; Crystallus 200; Dilanior 1800; Kochavash 1100; Magneto 900; Malleus 1400; Shandian 300
Uskuir 500; Acidus 900; Aculeus 700; Corrodens 1300; Ignifer 1200; Iovis 1300; Iuppiter 900; Rogus 1500; Zeus 60
Andromedus 900; Ardor 300; Chakraam 600; Faux 300; Flambor 600; Iniquitor 600; Lupar 600; Oplor 300; Rector 120
Serpis 700; Serris 100; Tubor 100; Shield 100; Karacena 600; Lorica 200; Mail 1500; Warplate 1200
Kevlarmor 800; Lacerta 900; Mechanus Exoskeleton 7000; Repulsor 2100; Volans 2000
Brachium 450; Clipeus 500; Crux 600; Harpago 300; Icarus 1100; Impulsus 450
Drone 500; Expector 400; Extendor 400; Fidelitas 500; Geminus 400; Inauris 300; Nanodrones 900; Simulascrum 400
Bombard 90; Flagrant 130; Fumidus 30; Glacies 40; Glutinum 50; K Foam 30; Nimbus 130; Plangor 60; Robigo 200
Tonitrus 50; Absolutio 400; Auctus 350; Chameleon 300; Cingulum 300; Doctor's Bag 100; Excursor Bagpack 100
Februm 50; Feles 600; Murenidae 500; Oculus 200; Pharus 100; Portable Laboratory 100; Thynnus 800; Travel Pack 20
Trench Butcher's Bag 300; Prosthesis 01 Arm 950; Prosthesis Fortem Arm 1400; Prosthesis Optimum Arm 1400
Prosthesis 02 Leg 700; Prosthesis Fortem Leg 1500; Prosthesis Optimum Leg 1100
Celeritas 60; Cortex 80; Exactus 70; Furor 140; Impetus 80; Noctuor 70; Potio 90; Prodigium 250; Provisus 60
Purificatio 90; Gradus 70; Oblivio 350; Sopor 60; Tarditas 60; Vecordia 80; Veritas 250; Virus 120
Bonomella 500; Diamond Dust 300; Duravia 200; Filistrana 400; Peacock 700; Widow's Kiss 900
Bannerine 250; Cerebrum 100; Otherworld 30; Tiger's Eye 150
Baute Leaves 10; Blue Rust Digestive 10; Crimson Nettle Flowers 5; Salamander and Snail Brew 25; Torbuco's Herbal 15
Domestic Bear 1600; Dromedary 450; Horse 600; Purple Lizard 900; Rokrok 2300
Motorwagon 3000; Rotodart 26000; Sprinter 18000; Steamcycle 2000
Beer Tankard 1; Glass of Wine 1; Bottle of Liquor 6; Meal 8; Single Room 10; Bunk bed 3
Train Ticket - 100 Kc 6; Train Ticket - 500 Kc 20; Train Ticket - 1,000 Kc 50; Clothing 30; Shoes 25; Hat 15; Coat 25
Rope - 30 C 5; Backpack 10; Portable Light 20; Food Rations (1 day) 1
"""
PRICES = dict(row.rsplit(" ", 1) for line in PRICE_LISTS.strip().splitlines() for row in line.split("; "))


def items(category):
    return [item for item in BOOK.items if item.category == category]


def actions(entry):
    return [effect for feature in entry.features for effect in feature.effects if isinstance(effect, Action)]


def test_the_whole_chapter_is_entered():
    assert (len(BOOK.weapons), len(BOOK.armors)) == (78, 9)
    assert Counter(item.category for item in BOOK.items) == {
        "array": 5, "ammunition": 2, "shield": 1, "gizmo": 6, "remote": 8, "graft": 28, "bomb": 10, "kit": 15,
        "vial": 3, "spare-bit": 6, "mutagen": 10, "toxin": 7, "poison": 6, "drug": 4, "remedy": 5, "mount": 5,
        "vehicle": 5, "goods": 11, "service": 6,
    }  # fmt: skip


def test_prices_match_the_price_lists():
    assert {name: str(BOOK.equipment.find(name).price) for name in PRICES} == PRICES


def test_only_grafts_and_vials_are_sold_without_a_row_in_the_price_lists():
    listed = {BOOK.equipment.find(name).id for name in PRICES}
    unlisted = {each.id for each in BOOK.equipment if each.price} - listed
    assert unlisted == {each.id for each in items("graft") + items("vial")}


def test_grafts_are_priced_by_grade():
    grades = Counter((graft.grade, graft.price, graft.complexity) for graft in items("graft"))
    assert grades == {("simple", 100, 12): 9, ("complex", 300, 14): 10, ("superior", 600, 16): 9}


def test_a_graft_upgrades_one_that_comes_before_it():
    order = [graft.id for graft in items("graft")]
    for graft in items("graft"):
        assert all(order.index(base) < order.index(graft.id) for base in graft.upgrades), graft.id
        assert graft.upgrades or graft.grade != "superior", graft.id


def test_each_graft_profile_belongs_to_one_graft_of_its_price():
    profiles = [(weapon.id, weapon.price) for weapon in BOOK.weapons if weapon.form == "graft"]
    assert sorted((graft.weapon, graft.price) for graft in items("graft") if graft.weapon) == sorted(profiles)


# Pages 429-433: the Skill's score, the row's attack, the sheet's Dodge, and the row's Dodge.
@pytest.mark.parametrize(
    ("weapon", "skill", "score", "attack", "bare_dodge", "dodge"),
    [
        ("knife", "brawl", 3, 4, 3, 3),
        ("revolver", "senses", 5, 4, 3, 0),
        ("iuppiter", "insight", 6, 5, 4, 1),
        ("schiavona", "athletics", 1, 1, 3, 4),
        ("dagger", "brawl", 6, 7, 5, 6),
        ("shank", "brawl", 6, 5, 5, 5),
        ("rifle", "senses", 5, 2, 2, 0),
        ("whip", "athletics", 5, 5, 2, 0),
    ],
)
def test_handling_and_defense_match_the_pregenerated_sheets(weapon, skill, score, attack, bare_dodge, dodge):
    profile = BOOK.weapons[weapon]
    assert (profile.skill, score + profile.handling, bare_dodge + profile.defense) == (skill, attack, dodge)


def test_all_firearms_but_three_pierce():
    blunt = [weapon.id for weapon in BOOK.weapons if weapon.family == "firearm" and not weapon.piercing]
    assert blunt == ["pepperbox", "pilator", "scattergun"]


def test_a_ranged_weapon_says_how_far_it_reaches_and_how_it_reloads():
    for weapon in BOOK.weapons:
        assert not weapon.ranged or weapon.range or weapon.area, weapon.id
        assert bool(weapon.shots) == bool(weapon.reload), weapon.id


@pytest.mark.parametrize("category", ["mutagen", "poison", "drug"])
def test_a_dose_is_resisted_at_its_complexity_or_toxicity(category):
    for dose in items(category):
        (take,) = actions(dose)
        assert dose.consumed
        assert (take.test.skill, take.test.difficulty) == ("resistance", dose.toxicity or dose.complexity), dose.id
