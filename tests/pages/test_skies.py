"""Sky battles and vehicles, by tapping."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import fights
from characters import ADOORN, pregen
from device import Device
from fight_steps import SETTLED
from sharing_steps import offer_file
from vulcania.activities.campaign.party import Desk, Party
from vulcania.activities.skies.battle import SkyBattle
from vulcania.catalogue.bars import bar_for
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character
from vulcania.engine.play import preview
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania.engine.state.table_settings import Table
from vulcania.engine.state.vehicle import Vehicle
from vulcania_web.components.playing import looked_at, save, state_of

XYIU = replace(pregen("xyiu-hunda"), id="xyiu")


def battle_of(device):
    (battle,) = device.app.store.all(SkyBattle)
    return battle


@pytest.fixture
def chase():
    """The Red Kite two squares astern of the Black Bolt, with Xyiu at the helm and Adoorn at the guns."""
    device = Device(XYIU, ADOORN, Table(starting_gears=2), route="#/narrator/skies")
    device.tap("The Red Kite attacks").tap("To stations")
    battle = battle_of(device)
    device.send("pages.skies.helm.drag", id=battle.id, token=battle.ships[1].id, square=[8, 6])
    assert "cannot get there" in device.toast
    return device.tap("Override").tap("Black Bolt")


def test_the_hangar_shows_every_sheet():
    device = Device(route="#/narrator/skies")
    assert len(device.soup.select("article")) == 13
    assert "4 × Dorsal Cannons" in device.text
    device.tap("New sky battle").fill("theirs", "crotalus").tap("To stations")
    assert [ship.name for ship in battle_of(device).ships] == ["Luciernaga", "Crotalus"]
    assert "Crotalus’s crew: Difficulty 9 House value" in device.tap("Gunner").text


def test_a_hit_asks_for_its_bar_and_survives_a_reload(chase):
    chase.tap("Adoorn").tap("Tanks").tap("Fire at the Red Kite", dice=[12])
    assert not battle_of(chase).ships[1].statuses
    assert "Machine Guns p. 188" in chase.tap("Use my book’s").text
    chase.tap("Go on playing")
    device = chase.reloaded().tap("Opportunity: Make it plummet")
    assert "The party holds the sky" in device.text
    assert not battle_of(device.tap("Undo")).over


def test_the_narrators_gear_negates_an_opportunity_even_once_it_is_spent(chase):
    chase.tap("Adoorn").tap("Tanks").tap("Fire at the Red Kite", dice=[12]).tap("Play with house values")
    assert battle_of(chase.tap("Opportunity: Make it plummet")).over
    assert not battle_of(chase.tap("Narrator: Negate")).over
    assert [each.text for each in chase.soup.select(".sky-dock button")] == ["Next round"]
    assert chase.app.sheet(ADOORN.id).gears(2) == 3  # p. 65: it goes to the player, from one for each of the two
    assert "Gears: 0" in chase.tap("Battle menu").tap("Reward Xyiu").text
    assert "no Gear of Fate left" in chase.tap("Reward Xyiu").toast


def test_the_narrators_gear_turns_a_failed_evade_into_the_enemys_opportunity(chase):
    chase.tap("Red Kite").tap("Gunner").tap("Fire at the Black Bolt", dice=[2]).tap("Play with house values")
    assert "Opportunity:" not in chase.text
    assert "Opportunity: Ignore Damage Reduction" in chase.tap("Narrator: Catastrophe").text
    assert chase.app.store.need(Character, "xyiu").gears_spent == -1


def test_a_gear_buys_another_roll_and_undo_gives_it_back(chase):
    chase.tap("Tight Turn", dice=[2]).tap("Gear: try again", dice=[12])
    assert chase.find("90° port")
    assert chase.app.store.need(Character, "xyiu").gears_spent == 1
    chase.tap("Undo")
    assert chase.app.store.need(Character, "xyiu").gears_spent == 0
    assert "90° port" not in chase.text


def test_the_pilot_rolls_for_the_enemys_shot(chase):
    chase.tap("Red Kite").tap("Gunner").tap("Fire at the Black Bolt", dice=[12])
    assert "Xyiu Hunda: Success" in chase.text
    assert "miss the Black Bolt" in chase.text


def test_the_narrator_changes_anything(chase):
    chase.tap("Change").fill("hull_left", "99").tap("Save")
    assert "From 0 to 7." in chase.text
    chase.fill("hull_left", "3").fill("name", "<b>Bolt").tap("Save")
    assert chase.find("<b>Bolt")
    chase.tap("Change").tap("Fit gun").tap("Less Dorsal Cannons").fill("role", "pilot").tap("Close")
    bolt = battle_of(chase).ships[0]
    assert (bolt.hull_left, bolt.pilot.name) == (3, "Adoorn")
    assert [mount.name for mount in bolt.model.mounts] == ["Aft Machine Guns", "Fore Cannons"]
    chase.tap("Battle menu").fill("model", "red-kite").tap("Add ship")
    assert battle_of(chase).ships[2].name == "Red Kite 2"
    chase.tap("Change").tap("Remove from the battle")
    assert len(battle_of(chase).ships) == 2


def test_a_battle_goes_on_without_a_deleted_character(chase):
    chase.app.store.delete(XYIU)
    chase.app.store.commit()
    assert "+5 against 11" in chase.send().text


def test_a_catastrophe_at_the_wheel():
    device = Device(ADOORN, route="#/narrator/vehicles").tap("Add Sprinter")
    device.tap("Adoorn").tap("Drive")
    assert "not proficient in Driving" in device.toast
    device.tap("Override").tap("Roll", dice=[1])
    assert "against 10" in device.text
    device.tap("What happens?").tap("Roll on the table", dice=[1, 2]).tap("Done")
    assert "Wrecked" in device.text
    assert device.app.store.need(Character, "adoorn").wounds_lost == 3


@pytest.mark.parametrize(
    ("face", "dice", "wounds", "stopped"), [("1:", [12], 1, ""), ("4-5", [], 1, "rollover"), ("12", [], 0, "")]
)
def test_the_narrator_picks_an_accident(face, dice, wounds, stopped):
    device = Device(
        ADOORN, Vehicle(id="v", name="Van", item="motorwagon", aboard=("adoorn",)), route="#/narrator/vehicles"
    )
    device.tap("Accident").tap(face, dice=dice)
    assert device.app.store.need(Character, "adoorn").wounds_lost == wounds
    assert device.app.store.need(Vehicle, "v").stopped_by == stopped


def test_damage_reduction_shields_the_hull():
    device = Device(route="#/narrator/vehicles").tap("Add Motorwagon").tap("Take a hit").tap("3 damage")
    assert "7/8" in device.text
    assert "4/8" in device.tap("Take a hit").fill("piercing", True).tap("3 damage").text


def test_a_mount_takes_athletics():
    device = (
        Device(ADOORN, route="#/narrator/vehicles").tap("Add Rokrok").tap("Adoorn").tap("Ride").tap("Roll", dice=[5])
    )
    assert "Athletics" in device.text
    assert "against 11" in device.text


def brawl(vehicle):
    """Adoorn is acting, and the vehicle or mount has just been brought in."""
    rider = fights.hero(holding={"machete": "main-hand", "pistol": "off-hand"})
    fight = fights.Table([rider], "brute-newbie").start(10).fight
    return Device(rider, SETTLED, fight, vehicle, route="#/narrator/vehicles").tap("Into the fight"), fight.id


def test_a_motorwagon_is_a_target_and_keeps_the_hull_it_loses():
    device, id = brawl(Vehicle(id="v", name="Wagon", item="motorwagon", damage=1))
    table = fights.Table([ADOORN], "brute-newbie")
    table.state = state_of(device.app, device.app.store.need(Fight, id))
    orders = (Order(do="attack", arm=arm, targets=("a2",)) for arm in ("machete", "pistol"))
    assert [preview(table.state, each).test.difficulty for each in orders] == [6, 8]  # p. 181
    table.attack("machete", "a2", dice=[12]).choose("Ignore Damage Reduction")
    dealt = bar_for(BOOK, "machete").at(12)
    assert (table["a2"].wounds_left, table["adoorn"].engaged) == (8 - 1 - dealt, ())
    assert table.end(2).actor == "adoorn"
    assert table.do("set-wounds", who="a1", amount=0).scene.winner == "party"
    save(device.app, table.state)
    device.app.store.commit()
    device.visit(f"#/fight/{id}").tap("Fight menu").tap("End fight")
    assert device.app.store.need(Vehicle, "v").damage == 1 + dealt


def test_a_rider_has_the_maneuvers_of_table_2_12():
    device, id = brawl(Vehicle(name="Horse", item="horse", aboard=(ADOORN.id,)))
    assert "Mounted: Jump" in device.tap("More").text
    table = fights.Table([ADOORN], "brute-newbie")
    table.state = state_of(device.app, device.app.store.need(Fight, id))
    table.use("Stay in the Saddle", dice=[2])
    assert (table.roll.test.difficulty, table.suffers("adoorn")) == (12, {"unseated"})
    table.use("Soften the Fall", dice=[2])
    assert (table.roll.test.difficulty, table.suffers("adoorn"), table["adoorn"].wounds_lost) == (14, {"prone"}, 1)


@pytest.mark.parametrize("rider", [ADOORN, XYIU])
def test_a_jump_is_an_advanced_use(rider):
    table = fights.Table([rider], "brute-newbie").do("inflict", who=rider.id, condition="mounted").start(10)
    assert table.use("Jump", dice=[10]).roll.test.unproficient is (rider is XYIU)


def van(rider):
    return Device(SETTLED, rider, Vehicle(id="v", name="Van", item="motorwagon", aboard=(rider.id,))).visit(
        "#/narrator/vehicles"
    )


def test_a_crash_kills_the_dying_who_do_not_jump_clear():
    device = van(replace(ADOORN, wounds_lost=99, luck_tested=True)).tap("Accident").tap("1:")
    assert device.app.store.need(Character, "adoorn").dead


def test_the_knocked_out_take_a_crash_in_full_whatever_their_armor():
    device = van(fights.hero(holding={"mail": "worn"}, non_lethal=99)).tap("Accident").tap("1:")
    assert device.app.store.need(Character, "adoorn").wounds_lost == 3  # Table 5.2


@pytest.mark.parametrize(("luck", "stable"), [(12, True), (2, False)])
def test_whoever_falls_in_a_crash_tests_luck(luck, stable):
    full = van(ADOORN).app.sheet("adoorn").wounds.value
    device = van(replace(ADOORN, wounds_lost=full - 1)).tap("Accident").tap("4-5", dice=[luck])
    fallen = device.app.store.need(Character, "adoorn")
    assert (fallen.wounds_lost, fallen.luck_tested, fallen.stable) == (full, True, stable)


def test_a_gear_buys_another_jump_from_a_crash():
    device = van(ADOORN).tap("Accident").tap("1:", dice=[2]).tap("Adoorn's Gear: Reroll", dice=[12])
    jumper = device.app.store.need(Character, "adoorn")
    assert (jumper.wounds_lost, jumper.gears_spent) == (1, 1)


def test_a_vehicle_blown_up_in_the_garage_is_out_of_its_fight():
    device, id = brawl(Vehicle(id="v", name="Wagon", item="motorwagon"))
    device.visit("#/narrator/vehicles").tap("Accident").tap("1:")
    fight = device.app.store.need(Fight, id)
    assert "Wagon is out of the fight." in [line.text for line in fight.log]
    assert (looked_at(device.app, fight)["a2"].status, device.app.store.need(Vehicle, "v").damage) == ("out", 8)
    assert looked_at(device.tap("More Hull").app, device.app.store.need(Fight, id))["a2"].wounds_left == 1


def test_an_opportunity_left_unspent_in_format_1_can_still_be_spent():
    old = json.loads((Path(__file__).parents[1] / "samples/v1/sky-battle.json").read_bytes())
    ours, theirs = old["ships"][:2]
    old["latest"] = {
        "order": {"ship": ours["id"], "hand": ours["hands"][-1]["id"], "target": theirs["id"]},
        "roll": {"test": {"name": "Cannons", "difficulty": 9}, "die": 11},
        "before": [ours, theirs],
        "text": "The Hyttineen's Cannons hit the Luciernaga: 3 damage −2 Damage Reduction, so 1 Hull lost.",
    }
    device = offer_file(Device(), json.dumps(old).encode()).tap("Import").visit(f"#/narrator/skies/{old['id']}")
    assert battle_of(device.tap("Opportunity: Ignore")).ships[1].damage == theirs.get("damage", 0) + 2


def test_a_battle_that_is_won_cannot_be_played_on(chase):
    chase.tap("Red Kite").tap("Change").fill("hull_left", "0").tap("Save")
    won = battle_of(chase)
    assert "The party holds the sky" in chase.text and "Next round" not in chase.text
    assert chase.send("pages.skies.helm.next_round", id=won.id).toast == "This battle is over."
    assert battle_of(chase) == won


def test_battles_and_encounters_take_the_party_being_run():
    parties = Party(id="a", name="A", members=(XYIU.id,)), Party(id="b", name="B", members=(ADOORN.id,))
    ambush = replace(BOOK.encounters["guard-patrol"], id="e", characters=(XYIU.id,))
    device = Device(XYIU, ADOORN, *parties, Desk(party="b"), ambush, SETTLED, route="#/narrator/skies")
    device.tap("The Red Kite attacks").tap("To stations")
    assert {hand.character for hand in battle_of(device).ships[0].hands} - {""} == {ADOORN.id}
    device.visit("#/narrator/encounters/e").tap("Start the fight")
    assert device.app.store.all(Fight)[0].character_ids == [ADOORN.id]


def test_among_many_characters_only_the_party_and_those_aboard_are_offered_posts(chase):
    battle, store = battle_of(chase), chase.app.store
    for record in (
        *(replace(XYIU, id=f"c{n}", name=f"Sailor {n}") for n in range(8)),
        Party(name="A", members=("c3",)),
    ):
        store.put(record)
    store.commit()
    ours = next(ship for ship in battle.ships if ship.side == "players")
    chase.send("pages.skies.refit.ship", id=battle.id, ship=ours.id)
    offered = {json.loads(each["data-args"])["character"] for each in chase.screen.select("select[name=role]")}
    assert offered == {"c3", XYIU.id, ADOORN.id}
