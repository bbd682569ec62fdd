"""Hitting, damage, Opportunities and Gears of Fate. Adoorn has Brawl 4, Senses 2, Dodge 3, Evade 2 and 7 Wounds."""

from dataclasses import replace

import pytest

from characters import pregen
from fights import Table, hero, skilled
from vulcania.catalogue.bars import bar_for
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Animal, Possession
from vulcania.core.refusal import Refusal

DUMMY = replace(BOOK.adversaries["brute-newbie"], id="dummy", name="Dummy", wounds=20, dodge=2, evade=2, features=())
ARMORED = replace(DUMMY, id="armored", damage_reduction=1)


def duel(holding=None, *blocks, **changes):
    return Table([hero(holding=holding, **changes)], *(blocks or [DUMMY])).start(10)


def terms(table):
    return {term.name: term.value for term in table.roll.test.bonus.terms}


@pytest.mark.parametrize("condition", ["blinded", "disoriented", "immobilized", "stunned", "surprised", "vulnerable"])
def test_conditions_that_grant_combat_advantage(condition):
    assert duel().do("inflict", who="a1", condition=condition).attack("machete", "a1", dice=[5])["a1"].wounds_lost == 2


def test_advantage_counts_once_and_before_damage_reduction():
    table = duel(None, ARMORED).do("inflict", who="a1", condition="stunned")
    assert table.attack("machete", "a1", ways=("charge",), dice=[5])["a1"].wounds_lost == 1 + 1 - 1


def test_an_unarmed_opponent_and_a_close_shot_grant_advantage():
    assert duel({}).end().attack("war-axe", "adoorn", dice=[4])["adoorn"].wounds_lost == 2
    assert duel({"pistol": "main-hand"}).attack("pistol", "a1", ways=("close",), dice=[5])["a1"].wounds_lost == 2


def test_piercing_passes_armor_but_not_thick_skin():
    assert duel({"pistol": "main-hand"}, ARMORED).attack("pistol", "a1", dice=[5])["a1"].wounds_lost == 1
    hide = replace(ARMORED, abilities=("thick-skin",))
    assert duel({"pistol": "main-hand"}, hide).attack("pistol", "a1", dice=[5])["a1"].wounds_lost == 0


def test_a_defensive_stance_deals_and_takes_one():
    table = (
        duel()
        .do("set-engaged", "a1")
        .do("stance")
        .attack("machete", "a1", dice=[10])
        .end()
        .attack("war-axe", "adoorn", dice=[2])
    )
    assert (table["a1"].wounds_lost, table["adoorn"].wounds_lost) == (1, 1)


def test_aim_range_and_cover():
    table = duel({"pistol": "main-hand"}).attack("pistol", "a1", ways=("aim",), beyond=2, cover=3, dice=[5])
    assert (terms(table)["Aim"], terms(table)["Range"], table.roll.test.difficulty) == (1, -2, 2 + 3)
    assert duel({"pistol": "main-hand"}).attack("pistol", "a1", ways=("blind",), dice=[5]).roll.test.skill == "luck"


def test_a_shot_into_melee_is_aimed_for_safety_or_finds_anyone_in_it():
    def brawl():
        party = [hero("Ann", {"pistol": "main-hand"}), hero("Bo")]
        return Table(party, DUMMY).start(10, 9).do("set-engaged", "a1", who="bo")

    table = brawl().attack("pistol", "a1", dice=[5])
    assert "Aim" not in terms(table) and table.fight.progress.turns[0].maneuvers == 0
    table = brawl().attack("pistol", "a1", ways=("no-aim",), dice=[2, 10])
    assert (table["a1"].wounds_lost, table["bo"].wounds_lost) == (0, 2)


def test_shooting_from_melee_is_refused_or_desperate():
    table = duel({"pistol": "main-hand"}, DUMMY, DUMMY).do("set-engaged", "a1", who="adoorn")
    start = table.state
    with pytest.raises(Refusal, match="in melee"):
        table.attack("pistol", "a2")
    table.attack("pistol", "a2", ways=("from-melee",), dice=[9])
    assert (terms(table)["Shooting from melee"], table["adoorn"].wounds_lost) == (-3, 1)
    table.state = start
    assert table.attack("pistol", "a1", ways=("from-melee",), dice=[9]).roll.test.skill == "luck"


def test_non_lethal_damage_knocks_out_and_the_truncheon_waives_its_penalty():
    table = duel(None, "brute-newbie").attack("machete", "a1", ways=("non-lethal",), dice=[10])
    assert (terms(table)["Non-lethal"], table["a1"].non_lethal, table["a1"].wounds_lost) == (-2, 1, 0)
    assert table.end(2).attack("unarmed", "a1", dice=[10])["a1"].status == "knocked-out"
    assert "Non-lethal" not in terms(
        duel({"truncheon": "main-hand"}).attack("truncheon", "a1", ways=("non-lethal",), dice=[9])
    )


@pytest.mark.parametrize(("ways", "bonus"), [((), 2), (("non-lethal",), 0)])
def test_a_leader_inspires_by_killing_and_not_by_knocking_out(ways, bonus):
    table = Table([hero(arts=("leader",)), hero(name="Bo")], replace(DUMMY, wounds=2), DUMMY).start(10, 2)
    table.attack("machete", "a1", ways=ways, dice=[10])
    if ways:
        table.end(4).attack("machete", "a1", ways=ways, dice=[10])
    assert (table["a1"].standing, table["bo"].next_round) == (False, bonus)  # p. 94


def test_a_gun_runs_dry_jams_and_takes_two_rounds_to_reload():
    table = duel(equipment=(Possession(id="gun", item="pistol", place="main-hand", shots_fired=5),))
    table.attack("gun", "a1", dice=[1]).choose("The Pistol jams").end(2)
    with pytest.raises(Refusal, match="jammed"):
        table.attack("gun", "a1")
    table.do("reload", arm="gun", dice=[11]).end(2).do("reload", arm="gun").end(2)
    with pytest.raises(Refusal, match="empty"):
        table.attack("gun", "a1")
    assert table.do("reload", arm="gun")["adoorn"].character.equipment[0].shots_fired == 0


def test_a_stowed_weapon_is_drawn_with_the_maneuver():
    table = duel().attack("rifle", "a1", dice=[5])
    assert (table.fight.progress.turns[0].maneuvers, list(table["adoorn"].stats.in_hand)) == (0, ["rifle"])


def test_a_tormentum_weapon_explodes_through_armor_and_breaks():
    table = duel({"malleus": "both-hands"}, ARMORED).attack("malleus", "a1", dice=[1]).choose("The Malleus explodes")
    assert (table["adoorn"].wounds_lost, table["a1"].wounds_lost) == (1, 1)
    assert table["adoorn"].character.equipment[0].broken


def test_an_area_weapon_compares_one_roll_with_each_evade_and_overloads_on_a_twelve():
    nimble = replace(DUMMY, id="nimble", evade=30)
    table = duel({"scattergun": "both-hands"}, DUMMY, nimble, DUMMY).attack("scattergun", "a1", "a2", "a3", dice=[5])
    assert [table[id].wounds_lost for id in ("a1", "a2", "a3")] == [1, 0, 1]
    table = duel({"ignifer": "main-hand"}).attack("ignifer", "a1", dice=[12]).choose("Something else")
    assert table["a1"].wounds_lost == 4 + 3
    with pytest.raises(Refusal, match="empty"):
        table.end(2).attack("ignifer", "a1")


def test_an_adversarys_bomb_is_evaded_by_each_target_and_used_up():
    table = Table([hero("Ann"), hero("Bo")], "alchemist-expert").start(2, 2)
    bomb = next(arm for arm in table["a1"].stats.arms.values() if arm.attack.delivers)
    table.attack(bomb.id, "ann", "bo", item="bombard", dice=[2, 10])
    assert (table["ann"].wounds_lost, table["bo"].wounds_lost, table["a1"].items_spent) == (1, 0, {"bombard": 1})


def test_cover_fire_takes_three_shots_and_puts_enemies_down():
    table = duel({"pistol": "main-hand"}).do("cover-fire", "a1", arm="pistol", dice=[10]).choose("Dummy")
    assert (table.suffers("a1"), table["adoorn"].character.equipment[0].shots_fired) == ({"prone"}, 3)


def test_only_this_rolls_opportunities_within_the_schools_weapons_are_offered():
    arts = ("reaper", "mower", "fencer")
    table = duel({"claymore": "both-hands"}, arts=arts).attack("claymore", "a1", dice=[11])
    assert table.offered == ["Cleave", "Shove", "+1 to the next Test", "Something else"]
    assert {"Weapon Breaker", "Blade Dancer"} <= {option.label for option in table.fight.ask.options}
    table.choose("+1 to the next Test").end().attack("war-axe", "adoorn", dice=[11])
    assert terms(table)["Carried over"] == 1
    with pytest.raises(Refusal, match="broken"):
        table.choose("Weapon Breaker").end(2).attack("war-axe", "adoorn")


def test_nothing_else_can_be_done_while_a_choice_is_open():
    table = duel().attack("machete", "a1", dice=[12])
    with pytest.raises(Refusal, match="Choose first"):
        table.end()


def test_a_gear_rerolls_and_the_earlier_result_is_taken_back():
    table = duel().end().attack("war-axe", "adoorn", dice=[2])
    assert table["adoorn"].wounds_lost == 2
    table.gear("reroll", dice=[9])
    assert (table["adoorn"].wounds_lost, table["adoorn"].gears, table.scene.narrator_gears) == (0, 1, 2)
    assert [line.roll.die for line in table.fight.log if line.roll][-2:] == [2, 9]


def test_a_natural_one_is_rerolled_only_for_the_last_wound():
    def offers(**state):
        table = duel(**state).end().attack("war-axe", "adoorn", dice=[1])
        return [each.key for each in table.fight.script.thrown[0].offers]

    assert (offers(), offers(wounds_lost=6)) == ([], ["reroll"])


def test_the_narrators_gear_negates_an_opportunity():
    table = duel().attack("machete", "a1", dice=[11]).gear("negate")
    assert (table.fight.ask, table["a1"].wounds_lost, table["adoorn"].gears) == (None, 3, 3)


def test_divine_help_turns_a_miss_into_a_hit():
    table = duel(None, replace(DUMMY, dodge=12), trait="divine-help").attack("machete", "a1", dice=[6])
    assert not table.roll.success
    assert table.gear(table.fight.script.thrown[0].offers[1].key)["a1"].wounds_lost == 1


def test_a_gear_avoids_a_toxin():
    table = Table([hero("Ann", {"sopor": "carried"}), hero("Bo")], DUMMY).start(10, 9).use("Sopor", "bo", dice=[10])
    waiting = table.state
    assert "asleep" in table.choose("Suffer it").suffers("bo")
    table.state = waiting
    assert (table.choose("Spend a Gear of Fate").suffers("bo"), table["bo"].gears) == (set(), 1)


def test_a_drone_acts_on_its_masters_maneuver_and_rolls_their_discipline():
    loto = replace(pregen("loto-lucignani"), id="loto")
    drone = next(each for each in loto.equipment if each.item == "drone")
    loto = replace(loto, equipment=(*loto.equipment, Possession(id="saw", item="graft-serris", fitted_to=drone.id)))
    table = Table([loto], DUMMY).start(10).use("Assistant Mechanic")
    assert table.actor == "loto-drone"
    table.attack("saw", "a1", dice=[8])
    assert (table.roll.test.skill, table.actor, table["a1"].wounds_lost > 0) == ("discipline", "loto", True)
    with pytest.raises(Refusal, match="once per round"):
        table.use("Assistant Mechanic")


def test_fury_fights_one_more_turn_at_zero_wounds():
    table = duel(None, replace(DUMMY, wounds=1, abilities=("fury",))).attack("machete", "a1", dice=[5])
    assert table.end().attack("war-axe", "adoorn", dice=[4])["adoorn"].wounds_lost == 1 + 1
    assert table.end()["a1"].status == "out"


def test_terror_is_tested_once_and_ends_with_the_creature():
    table = Table([hero()], replace(DUMMY, abilities=("terror",))).start(10, 2)
    assert (table.suffers("adoorn"), list(table["adoorn"].stats.in_hand)) == ({"terrorized"}, [])
    with pytest.raises(Refusal, match="flee"):
        table.attack("unarmed", "a1")
    assert table.do("set-wounds", who="a1", amount=0).suffers("adoorn") == set()


def test_a_deadly_poison_worsens_until_it_is_resisted():
    table = Table([skilled("Ann", {"machete": "main-hand"})], "phoneutria-veteran").start(2)
    table.do("inflict", who="ann", condition="deadly-poison")
    assert table.end(dice=[2])["ann"].wounds_lost == 2
    assert table.end(2, dice=[12]).suffers("ann") == set()


def test_multiple_and_flailing_attacks():
    table = Table([hero("Ann"), hero("Bo")], replace(DUMMY, abilities=("multiple-attacks", "flailing-attacks"))).start(
        2, 2
    )
    table.do("set-engaged", "ann", "bo", who="a1").attack("war-axe", "ann", dice=[9, 9]).attack(
        "war-axe", "bo", dice=[9, 9]
    )
    with pytest.raises(Refusal, match="no Action"):
        table.attack("war-axe", "ann")


def test_a_number_that_the_book_omits_is_asked_for_when_it_matters():
    table = Table([hero()], "python-newbie").do("surprise", side="party")
    ask = table.attack("machete", "a1", dice=[9]).fight.ask
    assert (ask.who, ask.concerns, ask.number) == ("", "a1", "wounds")
    assert table.answer("5")["a1"].wounds_left == 3


def test_the_fight_and_the_sheet_change_one_character():
    potions = Possession(id="potio", item="potio", quantity=3)
    before = hero(equipment=(Possession(id="gun", item="pistol", place="main-hand"), potions), story="Long ago")
    table = Table([before], DUMMY).start(10).attack("gun", "a1", dice=[5]).end()
    table.attack("war-axe", "adoorn", dice=[3]).gear("reroll", dice=[2]).end().use("Potio", dice=[9])
    table.do("inflict", who="adoorn", condition="fatigued").do("inflict", who="adoorn", condition="dazed")
    fought = table.character("adoorn")
    gun, left = fought.equipment
    table.edit(
        "adoorn",
        money=99,
        wounds_lost=fought.wounds_lost + 1,
        equipment=(gun, replace(left, quantity=left.quantity + 2)),
    )
    after = table.do("finish").character("adoorn")
    assert (after.money, after.story, after.wounds_lost, after.gears_spent) == (99, "Long ago", 1 + 2 - 1, 1)
    assert [(each.shots_fired, each.quantity) for each in after.equipment] == [(1, 1), (0, 4)]
    assert ([each.condition for each in after.conditions], list(after.recent_doses)) == (["fatigued"], ["potio"])


def test_the_opportunity_of_the_blow_that_fells_someone_does_not_also_kill_them():
    table = Table([hero(wounds_lost=6)], "phoneutria-veteran").start(3)
    bite = next(iter(table["a1"].stats.arms))
    assert table.attack(bite, "adoorn", dice=[1]).choose("Deadly Poison", dice=[2])["adoorn"].status == "dying"


def test_with_no_map_the_frightened_cannot_both_close_in_and_strike():
    table = duel().do("inflict", who="adoorn", condition="frightened")
    with pytest.raises(Refusal, match="Frightened"):
        table.attack("machete", "a1")
    assert table.do("move", "a1").end(2).attack("machete", "a1", dice=[5])["a1"].wounds_lost == 1


def test_a_phi_animal_attacks_on_its_masters_discipline_and_its_wounds_go_home():
    master = hero(arts=("magister-psi", "magister-phi"), animals=(Animal(id="cat", creature="tiger-expert"),))
    table = Table([master], DUMMY).start(10).use("Mental Transfer")
    claws = next(iter(table["adoorn-cat"].stats.arms))
    table.attack(claws, "a1", dice=[9])
    assert (table.roll.test.skill, table.suffers("adoorn")) == ("discipline", {"disoriented"})
    assert table["a1"].wounds_lost == bar_for(BOOK, f"tiger-expert/{claws}").at(4)  # a 9, read from the other end
    table.do("fall", who="adoorn-cat", amount=6)
    after = table.character("adoorn")
    assert after.animals[0].wounds_lost == 2


def test_a_shot_at_someone_in_melee_with_the_shooter_reads_no_bar():
    table = Table([hero(holding={"pistol": "main-hand"})], DUMMY).start(10).do("set-engaged", "a1")
    table.attack("pistol", "a1", ways=("from-melee",), dice=[10])
    assert "(1 Pistol, +1 Combat Advantage" in table.fight.log[-1].text
