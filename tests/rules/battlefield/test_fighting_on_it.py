"""What a fight takes from the map (pp. 109-118, 165-166). Nothing here is told to the engine but where people stand."""

from dataclasses import replace

import pytest

from characters import sheet_of
from fights import played
from map_fights import fight_on
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.play import preview
from vulcania.engine.state.command import Answer
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene

PISTOL = {"pistol": "main-hand"}


def do(fight, verb, *dice, **order):
    return played(fight, Order(do=verb, **order), RealDice(dice))


def strike(fight, *dice, arm="machete", **order):
    return do(fight, "attack", *dice, arm=arm, targets=("a1",), **order)


def planned(fight, arm, **order):
    return preview(fight, Order(do="attack", arm=arm, targets=("a1",), **order))


def margin(text, arm="pistol", **order):
    """The attack's bonus less its Difficulty."""
    test = planned(fight_on(text, {arm: "main-hand"}), arm, **order).test
    return test.bonus.value - test.difficulty


def who(fight, id):
    return Scene(fight, RealDice())[id]


def lost(fight, id="a1"):
    return who(fight, id).wounds_lost


def conditions(fight, id):
    return [mark.condition for mark in who(fight, id).conditions]


def next_round(fight):
    round = fight.saved.progress.round
    while fight.saved.progress.round == round:
        fight = do(fight, "end-turn")
    return fight


def test_each_cubitus_past_the_range_costs_one():
    reach = BOOK.weapons["pistol"].range
    at_range = margin(f"A{'.' * (reach - 1)}w")
    assert [margin("A....w"), margin(f"A{'.' * (reach + 2)}w")] == [at_range, at_range - 3]


def test_an_area_weapon_has_a_range_too():
    assert margin("A.......w", "acidus") == margin("A.....w", "acidus") - 2


@pytest.mark.parametrize("bonus", [1, 2, 3])
def test_cover(bonus):
    assert margin(f"A...{bonus}w") == margin("A....w") - bonus


@pytest.mark.parametrize(("text", "arm"), [("A..#.w", "pistol"), ("A.B..w", "pistol"), ("A..#.w", "acidus")])
def test_no_line_of_sight(text, arm):
    fight = fight_on(text, {arm: "main-hand"})
    assert "line of sight" in str(planned(fight, arm).refusal)
    assert planned(fight, arm, ways=("blind",)).test.skill == "luck"


def test_adjacent_enemies_are_in_melee():
    assert "in melee" in str(planned(fight_on("A....w .x", PISTOL), "pistol").refusal)
    assert planned(fight_on("A....w ..x", PISTOL), "pistol").refusal is None


@pytest.mark.parametrize(
    ("text", "ways", "extra"), [("Aw .B", (), 1), ("Aw ...B", (), 0), ("A....w", ("charge",), 1), ("A....w", (), 0)]
)
def test_combat_advantage_in_melee(text, ways, extra):
    assert lost(strike(fight_on(text), 10, ways=ways)) == lost(strike(fight_on("Aw"), 10)) + extra


def test_higher_ground():
    level = lost(strike(fight_on("Aw"), 10))
    assert lost(strike(do(fight_on("A^w"), "move", at=(1, 0)), 10)) == level + 1


def test_a_shot_within_3_has_combat_advantage():
    near, far = (lost(strike(fight_on(text, PISTOL), 10, arm="pistol")) for text in ("A..w", "A...w"))
    assert near == far + 1


def test_ganging_up_adds_one_for_each_ally_after_the_second():
    assert [margin(text, "machete") - margin("Aw", "machete") for text in ("Aw B", "Aw BC", "Aw BCD")] == [0, 1, 2]


@pytest.mark.parametrize("text", ["A..w", "A.#..w", "A.x..w", f"A{'.' * 15}w"])
def test_a_charge_needs_its_line(text):
    with pytest.raises(Refusal, match="straight run"):
        strike(fight_on(text), 10, ways=("charge",))


def test_moving_takes_the_maneuver_and_then_the_action():
    fight = fight_on("A . . . . . . . . . w")
    pace = sheet_of().movement.value
    spent = [do(fight, "move", at=(steps, 0)).saved.progress.turns[-1] for steps in (pace, pace + 1)]
    assert [(turn.maneuvers, turn.actions) for turn in spent] == [(0, 1), (0, 0)]
    with pytest.raises(Refusal, match="cubitus"):
        do(fight, "move", at=(2 * pace + 1, 0))


def test_leaving_melee_hurts_unless_it_is_a_disengage():
    assert [lost(do(fight_on("wA"), verb, at=(4, 0)), "A") for verb in ("move", "disengage")] == [1, 0]


@pytest.mark.parametrize(("text", "column"), [("Aw", 3), ("Aw.#", 2), ("Awx", 1)])
def test_a_shove_stops_at_walls_and_bodies(text, column):
    fight = strike(fight_on(text), 12)
    shove = next(option for option in fight.saved.ask.options if "Shov" in option.label)
    assert played(fight, Answer(key=shove.key), RealDice()).saved.battlefield.positions["a1"] == (column, 0)


def key(bomb):
    return f"{bomb}/throw/0"


def throw(fight, bomb, at, die=10):
    return do(fight, "use", die, power=key(bomb), at=at)


def test_a_bomb_counts_who_is_under_it_and_how_far_it_flies():
    """As on p. 165: 8, plus three targets, plus each cubitus past the thrower's Strength."""
    strength = sheet_of().skills["strength"].value
    fight = fight_on(f". A{'.' * strength}wx {'.' * strength}y", {"fumidus": "carried"})
    assert preview(fight, Order(do="use", power=key("fumidus"), at=(strength + 1, 1))).test.difficulty == 12


def test_a_bomb_does_not_fly_through_a_wall():
    with pytest.raises(Refusal, match="wall"):
        throw(fight_on("A#.w", {"bombard": "carried"}), "bombard", (3, 0))


def test_a_wall_of_foam_counts_only_those_it_lands_on():
    fight = fight_on(". A.w", {"k-foam": "carried"})
    assert preview(fight, Order(do="use", power=key("k-foam"), at=(1, 1))).test.difficulty == 8
    assert throw(fight, "k-foam", (1, 1)).saved.battlefield.zones[0].squares == ((1, 0), (1, 1), (1, 2))


def test_smoke_hides_for_three_rounds():
    fight = throw(fight_on(". A......w", {"fumidus": "carried", **PISTOL}), "fumidus", (3, 1))
    hidden = []
    for _ in range(3):
        hidden.append([zone.rounds for zone in fight.saved.battlefield.zones])
        fight = next_round(fight)
        hidden.append(planned(fight, "pistol").refusal is not None)
    assert hidden == [[3], True, [2], True, [1], False]


def test_glue_pins_whoever_walks_in():
    fight = do(throw(fight_on(". A......w", {"glutinum": "carried"}), "glutinum", (3, 1)), "end-turn")
    fight = do(fight, "move", at=(3, 1))
    assert (fight.saved.battlefield.positions["a1"][0], conditions(fight, "a1")) == (4, ["pinned"])


def test_ice_stops_whoever_steps_on_it():
    fight = do(throw(fight_on(". A......w", {"glacies": "carried"}), "glacies", (3, 1)), "end-turn")
    fight = do(fight, "move", at=(3, 1))
    assert (fight.saved.battlefield.positions["a1"][0], conditions(fight, "a1")) == (4, ["on-ice", "prone"])


def test_moving_on_ice_knocks_prone_and_the_prone_crawl_off_it():
    fight = do(throw(fight_on(". A..w", {"glacies": "carried"}), "glacies", (3, 1)), "end-turn")
    fight = do(fight, "move", at=(5, 1))
    assert (fight.saved.battlefield.positions["a1"], conditions(fight, "a1")) == ((3, 1), ["on-ice", "prone"])
    fight = do(fight, "move", at=(5, 1))
    assert (fight.saved.battlefield.positions["a1"], conditions(fight, "a1")) == ((5, 1), ["prone"])


def test_tear_gas_disorients_for_as_long_as_one_stays_in_it():
    fight = next_round(throw(fight_on(". A..w", {"plangor": "carried"}), "plangor", (3, 1)))
    assert conditions(fight, "a1") == ["disoriented"]
    assert conditions(do(do(fight, "end-turn"), "move", at=(5, 1)), "a1") == []


def test_an_adversarys_bomb_leaves_its_cloud_though_everyone_evades():
    fight = do(fight_on(". A...w", foe="alchemist-veteran"), "end-turn")
    [block] = fight.saved.blocks
    throwing = replace(next(each for each in block.attacks if each.delivers), delivers=("fumidus",), difficulty=2)
    fight = fight.with_saved(blocks=(replace(block, attacks=(throwing,)),))
    fight = do(fight, "attack", 10, arm=throwing.id, targets=("A",))
    assert [zone.kind for zone in fight.saved.battlefield.zones] == ["smoke"]


def test_a_swarm_fills_its_area():
    """Four squares a side, from one before its token to two past it: columns 4 to 7 here."""
    assert planned(fight_on(". ...A.w", PISTOL, "tobimasyi-expert"), "pistol").refusal  # beside it is in melee
    bombed = throw(fight_on(". A....w", {"flagrant": "carried"}, "tobimasyi-expert"), "flagrant", (3, 1))
    assert lost(bombed) == 2 * 2 - BOOK.adversaries["tobimasyi-expert"].damage_reduction
    fight = do(fight_on(". ...B.w.A", foe="tobimasyi-expert"), "end-turn")
    fight = do(do(fight, "end-turn"), "attack", 10, arm=fight.saved.blocks[0].attacks[0].id, targets=("A",))
    assert [each.roll.test.who for each in fight.saved.script.thrown] == ["Hero A"]


def test_a_spark_jumps_from_the_target_and_not_from_the_thrower():
    fight = strike(fight_on("..x A....w", {"shandian": "main-hand"}), 12, arm="shandian")
    assert lost(played(fight, Answer(key=fight.saved.ask.default), RealDice()), "a2") == 0


def test_a_large_weapon_is_thrown_six_cubitus():
    fight = fight_on(". A.....w", {"claymore": "both-hands"}, arts=("morticians-best-friend",))
    key = next(key for key in Scene(fight, RealDice())["A"].stats.powers if "no-remorse" in key)
    assert lost(do(fight, "use", 10, power=key, targets=("a1",))) > 0


def test_a_markonists_chakraam_goes_round_corners():
    fight = fight_on("..# A.#.w ..#", {"chakraam": "main-hand"}, arts=("mind-blade",))
    assert planned(fight, "chakraam").refusal is None


def test_a_cone_takes_in_friend_and_foe():
    weapon = next(each for each in BOOK.weapons if each.area and each.area.shape == "cone" and not each.proficiency)
    fight = do(
        fight_on(". A.B.w ...x . y", {weapon.id: "both-hands"}), "attack", *[10] + [2] * 3, arm=weapon.id, at=(4, 1)
    )
    assert [lost(fight, id) > 0 for id in ("B", "a1", "a2", "a3")] == [True, True, True, False]
