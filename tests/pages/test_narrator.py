"""The Narrator's desk without a browser."""

import json
from dataclasses import replace

import pytest

from characters import pregen
from device import Device
from fights import hero
from sharing_steps import offer_file
from vulcania.activities.campaign.adventure import fights, scenes
from vulcania.activities.campaign.party import Party
from vulcania.activities.skies.battle import SkyBattle
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character
from vulcania.dice.log import Log
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.table_settings import Table
from vulcania_web.components.playing import looked_at
from vulcania_web.storage.files import write_file

FOUR = ("aziz-jabhar", "loto-lucignani", "rafo-poznak", "xyiu-hunda")
PAGES = [
    *(f"screen/{part}" for part in ("difficulty", "body", "wits", "combat", "places")),
    *(f"hazards/{part}" for part in ("traps", "doors", "nature")),
    *(f"world/{part}" for part in ("travel", "prices", *(origin.id for origin in BOOK.origins))),
    *(f"adventure/{id}" for id in scenes()),
    *("", "bestiary", "bestiary/dokton", "encounters", "encounters/the-king", "campaign"),
]


def desk(part="", *records, party=FOUR, wide=True):
    characters = (replace(pregen(id), id=id) for id in party)
    return Device(Table(starting_gears=2), *characters, *records, route=f"#/narrator/{part}", wide=wide)


def stored(device, id="aziz-jabhar"):
    return device.app.store.need(Character, id)


def conditions(device, id="aziz-jabhar"):
    return {each.condition for each in stored(device, id).conditions}


def pools(device):
    return [int(each.text) for each in device.visit("#/narrator").soup.select("[data-pools] b")]


@pytest.mark.parametrize(("party", "wide"), [((), False), (FOUR, True)])
def test_every_page_opens(party, wide):
    device = desk(party=party, wide=wide)
    for part in PAGES:
        assert device.visit(f"#/narrator/{part}").soup.select_one(".desk-tabs"), part


@pytest.mark.sweep
def test_every_test_on_every_page_can_be_rolled_and_applied():
    device, rolled = desk(party=FOUR[:1]), 0
    for part in PAGES:
        for control in device.visit(f"#/narrator/{part}").soup.select('[data-action="pages.narrator.calls.begin"]'):
            fresh = desk("campaign", party=FOUR[:1]).send(
                "pages.narrator.calls.begin", **json.loads(control["data-args"])
            )
            if not fresh.screen.select('.asked [aria-pressed="true"]'):
                fresh.tap("Aziz")
            if "Roll" in fresh.screen.select_one(".dock").text:
                assert "Catastrophic Failure" in fresh.tap("Roll", dice=[1]).text
            if "Apply" in fresh.screen.select_one(".dock").text:
                assert fresh.tap("Apply", dice=[2]).reply["done"], fresh.toast
            rolled += 1
    assert rolled > 250


def test_an_empty_desk_says_how_to_get_characters_and_takes_ready_made_ones():
    device = desk(party=())
    assert "Scan the party in" in device.text
    device.tap("Choose from this device").tap("Xyiu").tap("Aziz").tap("Done")
    assert len(device.reloaded().soup.select(".glance article")) == 2


def test_a_hidden_test_is_judged_afterwards_and_leaves_no_trace():
    device = desk("", replace(pregen("aziz-jabhar"), id="aziz-jabhar", next_test=1))
    device.tap("Hidden Senses", dice=[2, 10, 10, 10]).tap("10, Routine")
    assert [each.text for each in device.screen.select(".verdict")] == ["Failure", *["Success"] * 3]
    assert "Carried over" not in device.text
    assert (device.app.store.one(Log).lines, stored(device).next_test) == ((), 1)


def test_a_group_test_is_one_roll_with_help():
    device = desk().tap("Group Test").tap("Strength").tap("Roll", dice=[5])
    assert "+ 4 Help" in device.text


def test_only_the_proficient_help_with_an_advanced_use():
    device = desk("screen/wits").tap("Damp ground").tap("One rolls, the rest help").tap("Roll", dice=[10])
    assert not any(device.app.sheet(id).build.has("proficiencies", "tracking") for id in FOUR)
    assert "Help" not in device.text
    assert "Failure" in device.text


def test_gears_pass_between_the_sides_and_a_session_deals_them_afresh():
    device = desk()
    yours, theirs = pools(device)
    assert yours == 4
    assert pools(device.tap("Aziz Jabhar spends a Gear")) == [5, theirs - 1]
    for _ in range(5):
        device.tap("Give Xyiu Hunda a Gear")
    assert pools(device) == [0, theirs + 4]
    assert "no Gear of Fate left" in device.tap("Give Xyiu Hunda a Gear").toast
    assert pools(device.tap("New session")) == [4, theirs]
    assert "Session 2" in device.text


def test_an_award_reaches_the_history_and_can_be_sent_back():
    device = desk().tap("Award").tap("Xyiu").fill("growth", "2").fill("money", "100").fill("split", True)
    device.fill("reason", "Bounty").tap("Award")
    assert [stored(device, id).money - pregen(id).money for id in FOUR] == [34, 33, 33, 0]
    assert [(each.text, each.money) for each in stored(device).history[-2:]] == [
        ("Gained 2 Growth Points", 0),
        ("Bounty", 34),
    ]
    assert "Show a QR code" in device.tap("Aziz").text


def test_a_fare_that_someone_cannot_pay_charges_nobody():
    device = desk("world/travel", replace(pregen("aziz-jabhar"), id="aziz-jabhar", money=1000)).tap("$350")
    assert "Loto Lucignani has $90" in device.tap("Charge").toast
    assert stored(device).money == 1000
    assert stored(device.tap("Loto").tap("Rafo").tap("Xyiu").tap("Charge")).money == 650


def test_a_trap_hurts_those_who_fail_after_gears_are_spent():
    device = desk("hazards").tap("Spring 11: Alchem Fire").tap("Roll", dice=[1, 12, 2, 2])
    device.tap("Theirs: reroll, a Gear of Xyiu Hunda", dice=[12]).tap("Apply the harm")
    assert [stored(device, id).wounds_lost for id in FOUR] == [1, 0, 1, 0]
    assert [conditions(device, id) for id in FOUR] == [{"burning"}, set(), set(), set()]
    assert conditions(device.tap("Undo")) == set()


@pytest.mark.parametrize(("luck", "stable"), [(12, True), (2, False)])
def test_whoever_a_trap_leaves_dying_tests_luck(luck, stable):
    device = desk("hazards", party=FOUR[:1])
    device.send("pages.characters.play.set_wounds", id=FOUR[0], left=1)
    device.tap("Spring 14: Explosive Tile").tap("Roll", dice=[2]).tap("Apply the harm", dice=[luck])
    assert device.screen.select_one(".thrown b").text.startswith("Luck")
    assert (device.app.sheet(FOUR[0]).wounds_left, stored(device).stable) == (0, stable)


def test_a_call_outlasts_a_reload_and_a_success_can_be_upgraded():
    device = desk("hazards").tap("Spring 11: Alchem Fire").tap("Roll", dice=[10, 10, 2, 2])
    device = device.reloaded().visit("#/narrator").tap("Back to the Test")
    assert "Success with Opportunity" in device.tap("Theirs: Opportunity, a Gear of Aziz").text
    assert pools(device.tap("Close"))[0] == 5
    assert "Back to the Test" not in device.tap("Back to the Test").tap("Apply the harm").text


def test_the_offers_follow_a_difficulty_that_is_named_after_the_roll():
    device = desk(party=FOUR[:1]).tap("Call a Test").tap("Roll", dice=[2]).tap("18, Legendary")
    assert [each.text.strip() for each in device.screen.select(".fates button")] == [
        "Theirs: reroll",
        "Theirs: Divine Help +4",
        "Your Gear: worsen",
    ]
    assert [line.roll.verdict for line in device.app.store.one(Log).lines] == ["Failure"]


def test_a_gear_rerolls_the_luck_of_whoever_a_trap_fells():
    device = desk("hazards", replace(pregen(FOUR[0]), id=FOUR[0], wounds_lost=4), party=())
    device.tap("Spring 14: Explosive Tile").tap("Roll", dice=[2]).tap("Apply the harm", dice=[2])
    assert not stored(device).stable
    device.tap("Aziz Jabhar's Gear: Reroll", dice=[12]).tap("Done")
    assert (stored(device).stable, stored(device).gears_spent) == (True, 1)


def test_a_trap_sprung_during_a_fight_is_part_of_it():
    device = desk("encounters/the-king", party=FOUR[:1]).tap("Start the fight")
    device.visit("#/narrator/hazards").tap("Spring 14: Explosive Tile").tap("Roll", dice=[2]).tap("Apply the harm")
    (fight,) = device.app.store.all(Fight)
    assert "takes 3 damage (Explosive Tile)" in " ".join(line.text for line in fight.log)


def test_act_five_starts_the_sky_battle_with_the_party_aboard():
    device = desk("adventure/5.2").tap("Start the sky battle")
    (battle,) = device.app.store.all(SkyBattle)
    assert device.route == f"#/narrator/skies/{battle.id}"
    assert all(stored(device, id).name in device.text for id in FOUR)


def test_the_narrators_gear_makes_a_failure_catastrophic():
    device = desk("hazards", party=FOUR[:1]).tap("Spring 14: Explosive Tile").tap("Roll", dice=[2])
    assert "3 damage" in device.text
    assert "6 damage" in device.tap("Your Gear: worsen").text
    assert stored(device).gears_spent == -1


def test_walking_tires_and_then_exhausts():
    device = desk("world/travel", party=FOUR[:1])
    assert conditions(device.tap("Walking, the first").tap("Roll", dice=[2]).tap("Apply")) == {"fatigued"}
    assert conditions(device.tap("Walking, each").tap("Roll", dice=[2]).tap("Apply")) == {"exhausted"}


def test_an_iron_door_takes_damage_less_its_resistance_and_remembers():
    device = desk("hazards/doors").tap("Iron door").tap("3 damage").tap("2 damage").tap("4 damage")
    assert "Wounds 5/8" in device.reloaded().text
    assert "Broken" in device.tap("6 damage").tap("3 damage").text


def test_the_bestiary_filters_and_copies():
    device = desk("bestiary")
    for _ in range(6):
        device.tap("Show more")
    assert len(device.soup.select(".found li")) == 130
    device.fill("rank", "newbie").fill("role", "villain").fill("kind", "people")
    assert [each.a.contents[1].strip().removeprefix("The ") for each in device.soup.select(".found li")] == [
        "Gunslinger",
        "Local Kingpin",
        "Shady One",
    ]
    device.tap("Copy to change").send("pages.homebrew.start.copy", kind="adversaries", id="gunslinger-newbie")
    assert "Gunslinger (copy)" in device.visit("#/narrator/bestiary").text


def test_building_an_encounter():
    device = desk("encounters").tap("Build").fill("words", "thug").tap("Scum").tap("Scum").tap("Done")
    device.fill("rank", "veteran").fill("name", " Alley ")
    (saved,) = device.reloaded().app.store.all(Encounter)
    assert (saved.name, saved.groups) == ("Alley", (Group(adversary="scum-veteran", count=2),))


def test_changing_a_ready_made_encounter_makes_a_copy():
    device = desk("encounters/guard-patrol").tap("More Guard").tap("More Guard")
    (copy,) = device.app.store.all(Encounter)
    assert (copy.groups[1].count, copy.page, device.route) == (6, None, f"#/narrator/encounters/{copy.id}")


def test_the_generator_saves_only_what_is_taken():
    device = desk("encounters").tap("Hard").tap("Draw again")
    assert not device.app.store.all(Encounter)
    assert "Total Wounds Hard" in device.tap("Take it").text


def test_an_encounter_says_who_is_missing():
    groups = (Group(adversary="nessie"), Group(adversary="brute-newbie"))
    encounter = Encounter(id="e", name="Loch", groups=groups, characters=("aziz-jabhar", "gone", "lost"))
    device = desk("encounters/e", encounter, Party(name="Crew", members=(*FOUR, "gone"), known_as={"gone": "Chana"}))
    assert "“nessie” is not in the book" in device.text
    assert "Chana is not on this device" in device.text
    assert "“lost” is not on this device" in device.text
    assert "not" not in device.tap("Take out").tap("Take out").tap("Take out").text.split()


def test_campaigns_are_kept_apart():
    device = desk("campaign").fill("notes", "<b>Secret</b>").fill("text", "Met Bespi").tap("Note it")
    device.tap("Add a person").fill("name", "Olson")
    device.visit("#/narrator/adventure").tap("Scene played")
    device.visit("#/narrator/campaign").tap("Parties").fill("another", "Tuesdays").tap("Start it")
    assert "Gather the party" in device.text
    assert device.visit("#/narrator/adventure").soup.h2.text.startswith("The lawyer")
    theirs = ("<b>Secret</b>", "Met Bespi", "Olson")
    assert not any(each in device.visit("#/narrator/campaign").text for each in theirs)
    assert all(each in device.tap("Parties").tap("The party").reloaded().text for each in theirs)
    assert device.visit("#/narrator/adventure").soup.h2.text.startswith("Margarita")


def test_a_character_imported_at_the_desk_joins_it():
    device = offer_file(desk(party=()).visit("#/narrator"), write_file(pregen("aziz-jabhar"), [])).tap("Import")
    assert device.soup.select_one(".glance article")["aria-label"] == "Aziz Jabhar"


def test_a_deadly_trap_catches_nobody_until_the_narrator_says_who():
    device = desk("hazards").tap("Spring Sure: Crushing Corridor")
    assert "Apply" not in device.text
    device.tap("Loto").tap("Apply the harm")
    assert [stored(device, id).dead for id in FOUR] == [False, True, False, False]


def test_every_ready_made_encounter_launches_with_its_adversaries():
    for encounter in (*BOOK.encounters, *fights().values()):
        device = desk(f"encounters/{encounter.id}", party=FOUR[:1]).tap("Start the fight")
        (fight,) = device.app.store.all(Fight)
        assert sum(each.side == "foes" for each in fight.combatants) == sum(each.count for each in encounter.groups)
        assert "Roll Initiative" in device.text


def test_a_fight_takes_over_the_gears_and_gives_them_back():
    device = desk().tap("Aziz Jabhar spends a Gear")
    before = pools(device)
    device.visit("#/narrator/encounters/guard-patrol").tap("Start the fight")
    (fight,) = device.app.store.all(Fight)
    scene = looked_at(device.app, fight)
    assert [scene.narrator_gears, sum(each.gears for each in scene.fighters.values())] == before
    device.send("components.fight.playing.give", id=fight.id, do="reward", who="xyiu-hunda")
    assert "still under way" in device.visit("#/narrator/adventure/1.2").tap("Fight: Militia").toast
    device.tap("Back to the fight").send("components.fight.playing.give", id=fight.id, do="finish")
    assert pools(device) == [before[0] - 1, before[1] + 1]


def test_with_no_party_a_row_rolls_a_bare_die():
    device = desk("screen/body", party=()).tap("Walk a rope").tap("Roll", dice=[7])
    assert "Rolled 7 against 16" in device.text


def test_wounds_and_conditions_are_set_from_a_card():
    device = desk().tap("Wound 4").tap("Conditions of Aziz").tap("Prone")
    assert (device.app.sheet("aziz-jabhar").wounds_left, conditions(device)) == (3, {"prone"})


@pytest.mark.parametrize("lost", [0, 1])
def test_a_fight_that_leaves_someone_hurt_ends_with_first_aid(lost):
    device = desk("encounters/the-king", party=FOUR[:1])
    device.send("pages.characters.play.set_wounds", id=FOUR[0], left=device.app.sheet(FOUR[0]).wounds.value - lost)
    device.tap("Start the fight").tap("Fight menu").tap("End fight")
    assert ("Who gives first aid?" in device.text) is bool(lost)
    if lost:
        assert "Treat yourself" in device.tap("First aid by Aziz").text


def test_the_weather_reaches_tests_and_fights_and_stays_off_the_sheets():
    device = desk("hazards/nature", party=FOUR[:1]).fill("weather", "sandstorm")
    assert device.tap("Notice something").tap("Roll", dice=[9]).text.count("− 4") == 1
    assert "− 4 Sandstorm" in device.visit("#/narrator").tap("Hidden Senses", dice=[9]).text
    assert "− 4" not in device.tap("Again").tap("In the Sandstorm").tap("Roll", dice=[9]).text
    assert "−4 to Senses" in device.visit("#/narrator/encounters/guard-patrol").tap("Start the fight").text
    device.tap("Fight menu").fill("using", "fog")
    assert device.app.store.all(Fight)[0].progress.weather == "fog"
    assert conditions(device.tap("End fight")) == set()
    assert "−4 to Senses" not in device.visit("#/narrator").tap("It clears").text


def test_acid_destroys_the_armor_unless_the_narrator_picks_something_else():
    def left(device):
        return [each.item for each in stored(device.tap("Apply the harm"), "adoorn").equipment]

    def drenched():
        device = desk("hazards", hero(holding={"rifle": "carried", "lorica": "worn"}), party=())
        return device.tap("Spring 13: Acid Rain").tap("Roll", dice=[1])

    assert left(drenched()) == ["rifle"]
    assert left(drenched().fill("ruined-1", "rifle")) == ["lorica"]
    assert left(drenched().tap("Again").tap("Roll", dice=[2])) == ["rifle", "lorica"]


@pytest.mark.parametrize(
    ("trap", "die", "condition", "way_out"),
    [
        ("15: Bear Trap", 2, "snared", "Pull free"),
        ("12: Poisoned Needle", 2, "paralyzing-poison", "Shake off"),
        ("13: Controlled Collapse", 1, "buried", "Dug out"),
    ],
)
def test_a_trap_holds_until_the_way_out_is_taken(trap, die, condition, way_out):
    device = desk("hazards", party=FOUR[:1]).tap(f"Spring {trap}").tap("Roll", dice=[die]).tap("Apply the harm")
    assert conditions(device) == {condition}
    if device.tap(way_out).screen.select(".stepper"):
        device.tap("Roll", dice=[12])
    assert conditions(device.tap("Apply")) == set()


def test_the_airdocks_reinforcements_join_the_running_fight():
    def sides(device):
        (fight,) = device.app.store.all(Fight)
        return [sum(each.side == side for each in fight.combatants) for side in ("party", "foes")]

    device = desk("adventure/5.1", party=FOUR[:1]).tap("Fight: The waiting room").tap("Roll Initiative", dice=[10])
    assert sides(device.tap("Fight menu").tap("Add: 10 Guards")) == [1, 6 + 10]  # p. 402
    assert sides(device.tap("Undo").visit("#/narrator/adventure/5.1").tap("Add: 5 Guards")) == [1, 6 + 5]
    device.visit("#/narrator/adventure/5.1").tap("Pick: Kobayashyi")
    assert device.screen.select('[data-action="pages.fight.fight_setup.count"]')


def test_a_renamed_copy_of_an_adventures_fight_keeps_its_reinforcements():
    device = desk("encounters/suspects-the-waiting-room", party=FOUR[:1])
    device.send("pages.narrator.encounter.add", id="suspects-the-waiting-room", adversary="brute-newbie")
    (copy,) = device.app.store.all(Encounter)
    device = desk(f"encounters/{copy.id}", replace(copy, name="Ambush"), party=FOUR[:1])
    device.send("pages.narrator.encounter.fight", id=copy.id)
    assert "10 Guards" in device.tap("Roll Initiative", dice=[10]).tap("Fight menu").text


def test_the_dead_neither_count_towards_an_encounter_nor_crew_an_airship():
    dead = [replace(pregen(id), id=id, dead=True) for id in FOUR[1:]]
    device = desk("encounters/the-king", *dead, party=FOUR[:1])
    assert device.soup.select_one(".balance b").text == "5"  # Aziz's Wounds
    device.visit("#/narrator/skies").tap("New sky battle").tap("To stations")
    device.visit("#/narrator/adventure/5.2").tap("Start the sky battle")
    battles = device.app.store.all(SkyBattle)
    crews = [[hand.character for hand in each.ships[0].hands if hand.character] for each in battles]
    assert crews == [["aziz-jabhar"]] * 2
