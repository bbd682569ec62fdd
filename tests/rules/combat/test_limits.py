"""A limit holds by every path that can reach it, and nothing is stowed or blocked in silence."""

from dataclasses import replace

import pytest

from drawn_fights import FOE, DrawnFight, equipped
from fights import LooseTable, hero
from vulcania.core.refusal import Refusal
from vulcania.engine.play import preview
from vulcania.engine.rules import powers
from vulcania.engine.state.orders import Order

either_way = pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
AXE = FOE.attacks[0].id


class Unbegun(LooseTable):
    unnamed_die = 5


def stowed(fight, *ids):
    things = fight.character("a").equipment
    return fight.edit("a", equipment=tuple(replace(e, place="carried") if e.id in ids else e for e in things))


def left(fight):
    turn = fight.fight.progress.turns[-1]
    return turn.maneuvers, turn.actions


def exhausted(text, who, mapped=True):
    return DrawnFight("machete", text, mapped=mapped).do("inflict", who=who, condition="exhausted").skip_to(who)


@either_way
@pytest.mark.parametrize(("who", "arm", "foe"), [("a", "main", "a1"), ("a1", AXE, "a")])
def test_the_exhausted_neither_run_nor_charge(mapped, who, arm, foe):
    fight = exhausted("A...w", who, mapped)
    charge = Order(do="attack", arm=arm, targets=(foe,), ways=("charge",))
    for order in (Order(do="run"), Order(do="sprint"), charge):
        with pytest.raises(Refusal, match="Exhausted and moves only 1 cubitus"):
            fight.give(order)


@either_way
@pytest.mark.parametrize("second", ["move", "disengage"])
def test_the_exhausted_move_one_cubitus_a_round(mapped, second):
    fight = exhausted("A.....w", "a", mapped).do("move", at=(5, 4))
    with pytest.raises(Refusal, match="Exhausted"):
        fight.do(second, at=(6, 4))
    fight.end(2).do(second, at=(6, 4))
    assert left(fight) == (0, 1)


def test_a_free_move_takes_the_exhausted_no_further():
    fight = exhausted("Aw", "a").skip_to("a1").attack(AXE, "a", dice=[12]).choose("Prodigious Dodge")
    with pytest.raises(Refusal, match="Exhausted"):
        fight.do("move", at=(2, 4))
    assert fight.do("move", at=(3, 4)).fight.battlefield.positions["a"] == (3, 4)


@either_way
@pytest.mark.parametrize("arts", [("Assistant Mechanic", "Five by Five"), ("Five by Five", "Assistant Mechanic")])
def test_a_drone_is_activated_once_a_round(mapped, arts):
    fight = DrawnFight("magister-omega primus-omega drone graft-light", "AD..w", mapped=mapped)
    fight.use(arts[0]).end()
    with pytest.raises(Refusal, match="activated in this round"):
        fight.use(arts[1])
    assert fight.end(2).use(arts[1]).actor == fight.ids["D"]


def test_speed_of_thought_is_no_activation():
    fight = DrawnFight("magister-omega drone graft-light", "AD..w", initiative=12).choose("Speed of Thought")
    assert fight.end().use("Assistant Mechanic").actor == fight.ids["D"]


def test_a_villains_drones_are_activated_once_a_round():
    fight = Unbegun([hero()], "omega-markonist-veteran", "support-drone-ground").start(2).skip_to("a1")
    key = next(key for key, held in fight["a1"].stats.powers.items() if held.effect.steps[0].who == "companions")
    fight.do("use", power=key).end()
    with pytest.raises(Refusal, match="activated in this round"):
        fight.do("use", power=key)


@either_way
def test_cover_fire_needs_the_gun_in_hand(mapped):
    fight = stowed(DrawnFight("pistol", "A...w", mapped=mapped), "main")
    with pytest.raises(Refusal, match="has yet to draw the Pistol"):
        fight.do("cover-fire", "a1", arm="main")
    fight.do("draw", possession="main").end(2).do("cover-fire", "a1", arm="main")
    assert fight.character("a").possession("main").shots_fired == 3


def test_an_adversary_lays_no_cover_fire_with_a_dropped_gun():
    fight = DrawnFight("machete", "A...w").skip_to("a1").do("drop", possession="pistol")
    with pytest.raises(Refusal, match="has yet to draw"):
        fight.do("cover-fire", "a", arm="pistol")


@either_way
@pytest.mark.parametrize("verb", ["attack", "grapple", "move"])
def test_going_for_another_enemy_disengages_for_the_maneuver(mapped, verb):
    fight = DrawnFight("machete", "xA..w", mapped=mapped).do(verb, "a1", arm="main")
    assert left(fight) == (0, int(verb == "move"))
    assert fight["a"].wounds_lost == 0
    assert fight["a2"].engaged == ()


@either_way
def test_an_adversary_disengages_in_the_same_way(mapped):
    fight = DrawnFight("machete", "Aw..B", mapped=mapped).skip_to("a1").attack(AXE, "b")
    assert (left(fight), fight["a1"].wounds_lost, fight["a"].engaged) == ((0, 0), 0, ())


@either_way
def test_with_the_maneuver_gone_a_distant_enemy_is_out_of_reach(mapped):
    fight = DrawnFight("machete", "xA..w", mapped=mapped).do("prepare").do("grant", who="a")
    with pytest.raises(Refusal):
        fight.attack("main", "a1")
    assert fight.attack("main", "a2")["a2"].wounds_lost > 0


def test_a_dart_is_thrown_from_the_free_hand():
    fight = stowed(DrawnFight("dagger dart", "A...w"), "thing-1").attack("thing-1", "a1")
    assert [each.place for each in fight.character("a").equipment] == ["main-hand", "off-hand"]


def test_what_a_draw_stows_is_told_before_the_roll():
    fight = DrawnFight("dagger machete", "A...w")
    rifle = replace(equipped("carbine")["equipment"][0], id="gun", place="carried")
    fight.edit("a", equipment=(*fight.character("a").equipment, rifle))
    notes = preview(fight.state, Order(do="attack", who="a", arm="gun", targets=("a1",))).notes
    assert notes[0] == "A stows the Dagger and the Machete, and draws the Carbine."


def test_the_friend_who_blocks_a_shot_is_named():
    with pytest.raises(Refusal, match="B is in the way"):
        DrawnFight("pistol", "A.B..w").attack("main", "a1")


@either_way
def test_combat_advantage_is_previewed_from_where_the_blow_is_struck(mapped):
    fight = DrawnFight("machete", "A..wB", mapped=mapped)
    assert preview(fight.state, Order(do="attack", who="a", arm="main", targets=("a1",))).advantage == "ganging up"


@pytest.mark.parametrize("caught", [False, True])
def test_whoever_was_surprised_has_no_quick_draw_and_no_focus(caught):
    party = [hero("A", {"pistol": "main-hand"}, trait="quick-draw"), hero("B", trait="focused")]
    table = Unbegun(party, FOE)
    if caught:
        table.do("surprise", side="foes").end()
    assert "surprised" not in table.suffers("a") | table.suffers("b")
    usable = powers.available(table.scene, table["a"]).values()
    assert ("Quick Draw" in [held.feature.name for held in usable]) != caught
    assert ("Focused" in [term.name for term in table.start(5, 5).roll.test.bonus.applied]) != caught


@pytest.mark.parametrize(("stance", "lost"), [(False, 2), (True, 1)])
def test_a_defensive_stance_holds_a_flagrant_to_1(stance, lost):
    flagrant = {"attacks": (replace(FOE.attacks[2], delivers=("flagrant",), difficulty=30),)}
    fight = DrawnFight("machete", "A....w", w=flagrant)
    if stance:
        fight.do("stance")
    assert fight.skip_to("a1").attack("bomb", "a")["a"].wounds_lost == lost


def test_a_flagrant_thrown_from_a_defensive_stance_deals_1():
    fight = DrawnFight("flagrant", "A...w").do("stance").use("Flagrant", "a1", dice=[10])
    assert fight["a1"].wounds_lost == 1


def test_a_bow_in_hand_starts_nocked_and_a_stowed_one_does_not():
    assert left(DrawnFight("short-bow", "A....w").attack("main", "a1")) == (1, 0)
    fight = stowed(DrawnFight("short-bow", "A....w"), "main")
    with pytest.raises(Refusal, match="no Maneuver left"):
        fight.attack("main", "a1")
    assert left(fight.do("draw", possession="main").end(2).attack("main", "a1")) == (0, 0)


@either_way
def test_precision_shooting_takes_a_success_with_opportunity(mapped):
    def shot(evade):
        armed = {"evade": evade, "attacks": FOE.attacks[1:2]}
        return DrawnFight("pistol", "A....w", mapped=mapped, w=armed).attack("main", "a1", dice=[11])

    assert shot(2).choose("Precision Shooting")["a1"].troubles == {"pistol": "dropped"}
    assert "Precision Shooting" not in shot(30).offered
