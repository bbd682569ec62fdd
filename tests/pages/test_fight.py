"""The fight page, tapped without a browser."""

import random
from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from fight_steps import CRIMSON_SPIDER, CRIMSON_SPIDER_RECORDS, SETTLED
from fights import hero, random_character, skilled
from vulcania.character.character import Character
from vulcania.engine.state.fight import Fight, LogPage
from vulcania.engine.state.table_settings import Table
from wandering import SeededDice, wander


def two_brutes(table=SETTLED, *others, **options):
    """Adoorn's turn, in round 1."""
    device = Device(ADOORN, table, *others, route="#/fight", **options)
    return (
        device.tap("Brute").tap("More Brute").tap("Start fight").tap("Roll Initiative", dice=[10] * (1 + len(others)))
    )


def fight_on(device):
    (fight,) = device.app.store.all(Fight)
    return fight


def test_with_no_characters_it_says_what_to_do():
    assert Device(route="#/fight").find("Go to Characters")["href"] == "#/characters"


def test_search_finds_any_rank_by_alias_and_hides_the_adventure():
    device = Device(ADOORN, route="#/fight")
    assert "Scum Heroic" in device.fill("query", " THUG heroic").text
    assert "No adversary" in device.fill("query", "dokton").text


def test_the_starting_gears_are_asked_for_once():
    device = Device(ADOORN, route="#/fight").tap("Brute").tap("Start fight").tap("Play with house values")
    assert device.app.sheet("adoorn").gears(2) == 2


def test_beating_two_brutes_and_taking_the_wounds_home():
    device = two_brutes().tap("Machete").tap("Brute 1")
    assert "% to hit" in device.text
    device.tap("Roll", dice=[10])
    assert "Brute 1 is out of the fight" in device.commands("announce")[0]["text"]
    device.tap("End turn")
    assert "% to dodge" in device.text
    device.tap("Roll", dice=[2]).tap("End turn").tap("Roll", dice=[10]).tap("End turn")
    assert device.app.store.need(Character, "adoorn").wounds_lost == 2
    assert "Victory" in device.tap("Fight menu").tap("End fight").text and "2 Wounds lost" in device.text
    assert device.app.store.need(Character, "adoorn").wounds_lost == 2
    assert "New fight" in device.tap("Done").text


def test_a_bar_is_asked_about_before_it_decides_damage_and_the_die_stands():
    device = two_brutes(Table(starting_gears=2)).tap("Brute 1").tap("Roll", dice=[6])
    assert "House values, or your book’s?" in device.text and fight_on(device).combatants[1].wounds_lost == 0
    device.tap("Use my book’s").tap("Enter the bar of Machete").tap("Die 5").tap("Save").tap("Go on playing")
    assert "Brute 1 takes 2 damage (2 Machete)" in device.text


def test_a_reload_resumes_in_the_middle_of_a_choice():
    device = two_brutes().tap("Brute 1").tap("Roll", dice=[11]).reloaded()
    assert "Adoorn's Opportunity" in device.text and "The hit deals 3" in device.text
    assert "Brute 1 takes 3 damage" in device.tap("Shove").text


def test_undo_restores_an_expired_condition_and_a_spent_gear():
    device = two_brutes().tap("Enemy: Brute 1").fill("using", "pinned").tap("Add").tap("Close").tap("End turn")
    before = fight_on(device)
    device.tap("Pistol").tap("Roll", dice=[2]).tap("Adoorn's Gear: Reroll", dice=[9]).tap("End turn")
    after = fight_on(device)
    assert (device.app.sheet("adoorn").gears(2), after.combatants[1].conditions) == (1, ())
    assert fight_on(device.tap("Undo").tap("Undo").tap("Undo")) == before


def test_an_illegal_action_says_why_changes_nothing_and_can_be_overridden():
    device = two_brutes().tap("More").tap("Run").tap("Back to Adoorn")
    before = fight_on(device)
    device.tap("More").tap("Aim")
    assert "no Maneuver left" in device.toast and "p. 111" in device.toast and fight_on(device) == before
    assert "Override Waived" in device.tap("Override").text


def test_a_missing_number_is_asked_for_and_the_attack_goes_on():
    device = Device(ADOORN, SETTLED, route="#/fight").tap("Python").tap("Start fight").tap("Roll Initiative", dice=[12])
    device.tap("End turn").tap("Roll", dice=[9])
    assert "Python: Wounds" in device.text
    assert "Python takes 1 damage" in device.fill("value", " 6 ").tap("Use this number").text


def test_someone_joins_and_someone_leaves_with_their_wounds():
    device = two_brutes(SETTLED, hero("Bo")).tap("Fight menu").tap("Add combatants").tap("Guard")
    device.send("pages.fight.fight_setup.join", id=fight_on(device).id, side="foes")
    assert fight_on(device).progress.order[-1] == "a3"
    device.tap("Party: Bo").tap("Less Wounds").tap("Remove from the fight")
    assert device.app.store.need(Character, "bo").wounds_lost == 1


def test_a_long_log_is_saved_in_pages_and_read_back_whole():
    device = two_brutes()
    for _ in range(240):
        device.app.handle(
            {
                "route": "#/fight",
                "action": "components.fight.playing.give",
                "args": {"id": fight_on(device).id, "do": "end-turn"},
            }
        )
    fight = fight_on(device)
    lines = [line for id in fight.pages for line in device.app.store.need(LogPage, id).lines] + [*fight.log]
    assert len(fight.log) < 45 and [line.text for line in lines[1:]] == [f"Round {n}." for n in range(1, 82)]
    assert "Round 1." in device.send().tap("Fight menu").tap("Whole log").tap("Earlier").tap("Earlier").text


def test_the_example_of_pp123_124():
    device = Device(*CRIMSON_SPIDER_RECORDS, route="#/fight").fill("rank", "expert")
    for taps, shown in CRIMSON_SPIDER:
        for label in taps:
            if label != "Show all":
                device.tap(label)
        assert shown in device.text


@pytest.mark.sweep
def test_random_taps_in_a_fight_never_fault_and_names_stay_text():
    for seed in range(3):
        chance = random.Random(seed)
        party = [replace(random_character(chance, n), name=f"<img src=x> {n}") for n in range(2)]
        device = Device(*party, SETTLED, route="#/fight", wide=bool(seed), dice=SeededDice(chance))
        device.tap("Alchemist").tap("Telepath").tap("Start fight").tap("Roll Initiative")
        leaving = ("pages.fight.details.discard", "sharing", "compendium", "map", "dice")
        for _ in wander(device, chance, 70, "<img src=x>", avoid=leaving):
            assert not device.soup.select("img[src=x]")
            if not device.route.startswith("#/fight"):
                device.visit("#/fight")


def test_a_tie_on_initiative_is_settled_with_a_tap():
    device = two_brutes(SETTLED, hero("Bo"))
    first, second = fight_on(device).progress.order[:2]
    device.tap(f"Tie: {second.title()} first")
    assert fight_on(device).progress.order[:2] == (second, first)


def test_the_narrator_gives_a_character_another_dodge():
    device = two_brutes()
    device.send("pages.fight.details.combatant", id=fight_on(device).id, who="adoorn").fill("dodge", "6")
    assert device.soup.select_one("[name=dodge]")["value"] == "6"
    assert fight_on(device).combatants[0].adjustments == {"dodge": 6 - 3}


def test_a_sheet_that_is_renamed_during_the_fight():
    device = two_brutes()
    store, id = device.app.store, fight_on(device).id
    device.send("components.fight.playing.give", id=id, who="adoorn", do="set-wounds", amount=4).tap("Rifle")
    store.put(replace(store.need(Character, "adoorn"), name="Ado"))
    device.send().tap("Brute 1").tap("Roll", dice=[2]).send("components.fight.playing.give", id=id, do="finish")
    assert "Ado 3 Wounds lost" in device.text and store.need(Character, "adoorn").wounds_lost == 3


def test_a_fight_goes_on_without_a_deleted_character():
    device = two_brutes()
    device.app.store.delete(ADOORN)
    device.send().send("components.fight.playing.give", id=fight_on(device).id, do="finish")
    assert "Adoorn leaves the fight" in device.tap("Whole log").text
    assert device.app.store.get(Character, "adoorn") is None


@pytest.mark.parametrize(
    ("art", "holding", "name", "dice", "outcome"),
    [
        ("gambler", {}, "Goad", [10], "Brute 1: Goaded"),
        ("swordsman", {"saber": "main-hand"}, "Disarm", [], "is taken"),
        ("mower", {"claymore": "both-hands"}, "Uppercut", [], "Brute 1: Unbalanced"),
        ("morticians-best-friend", {"claymore": "both-hands"}, "No Remorse", [2], "drops what they hold"),
        ("centurion", {"saber": "main-hand", "shield": "off-hand"}, "Relentless", [], "Brute 1: Dazed"),
        ("triplering", {"dart": "main-hand"}, "Circus Lore", [], "Brute 1: Immobilized"),
    ],
)
def test_an_arts_action_is_under_more(art, holding, name, dice, outcome):
    device = Device(hero(holding=holding, arts=(art,)), SETTLED, route="#/fight")
    device.tap("Brute").tap("More Brute").tap("Start fight").tap("Roll Initiative", dice=[10])
    device.tap("More").tap(name).tap("Brute 1").tap("Roll" if dice else "Do it", dice=dice)
    assert outcome in " ".join(line.text for line in fight_on(device).log)


def test_among_many_rolls_the_one_behind_a_choice_stays_in_view():
    device = Device(ADOORN, hero("Bo"), SETTLED, route="#/fight").fill("query", "alchem zombie").tap("Alchem Zombie")
    device.tap("Start fight").tap("Roll Initiative", dice=[5, 5, 12, 10])
    assert [each["data-die"] for each in device.soup.select("#result > .thrown [data-die]")] == ["12"]
    assert "+1 to the next Test" in device.soup.select_one("#ask").text


def test_with_no_map_a_throw_shows_its_range_and_how_far_past_it_the_target_is():
    thrower = skilled("Ann", {"robigo": "carried"}, strength=3)  # a Bomb goes as far as Strength (p. 165)
    device = Device(thrower, SETTLED, route="#/fight").tap("Brute").tap("Start fight").tap("Roll Initiative", dice=[10])
    assert "against 8" in device.tap("More").tap("Robigo: Throw").text
    assert "Its range is 3." in device.tap("Range 3").text
    device.tap("More cubitus").tap("More cubitus").tap("Done")
    assert "2 cubitus too far" in device.text and "against 10" in device.text


def test_the_terrorized_flee_with_the_main_button():
    device = two_brutes().tap("Party: Adoorn").fill("using", "terrorized").tap("Add").tap("Close")
    assert "primary" in device.find("Flee")["class"] and "runs up to 8 cubitus" in device.tap("Flee").text
