"""Each combat Art on fixed dice (pp. 93-105). The adversaries are hit by anything but a 1, and hit on a 5 or less."""

from dataclasses import replace

import pytest

from fights import Table, hero
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania.core.refusal import Refusal

DUMMY = replace(BOOK.adversaries["brute-newbie"], id="dummy", name="Dummy", wounds=20, dodge=2, evade=2, features=())
AXE = DUMMY.attacks[0]
HANDS = {
    "pistol": ("pistol",),
    "rifle": ("rifle",),
    "two": ("scimitar", "scimitar"),
    "sword": ("saber",),
    "hybrid": ("saber", "pistol"),
    "bare": (),
    "large": ("claymore",),
    "small": ("dagger",),
    "shield": ("saber", "shield"),
    "thrown": ("shuriken",),
}


def artist(art, hands, *blocks):
    """Their weapons' ids are "main" and "off"."""
    held = []
    for id, item in zip(("main", "off"), HANDS.get(hands, (hands,)), strict=False):
        place = "both-hands" if getattr(BOOK.equipment[item], "two_handed", False) else f"{id}-hand"
        held.append(Possession(id=id, item=item, place=place, quantity=9 if item == "shuriken" else 1))
    arts = (art, "disciple") if hands == "bare" else (art,) if art else ()
    character = hero(equipment=tuple(held), arts=tuple(dict.fromkeys(arts)))
    return Table([character], *(blocks or [DUMMY, DUMMY])).start(10)


def lucky_attack(art, hands, *blocks):
    table = artist(art, hands, *blocks)
    return table.attack(next(iter(table["adoorn"].stats.arms)), "a1", dice=[11])


def lucky_defence(art, hands, block=DUMMY, attack=AXE.id):
    return artist(art, hands, block, DUMMY).end().attack(attack, "adoorn", dice=[12])


def shooter(weapon):
    shot = replace(AXE, id="shot", weapon=weapon, ranged=True, range=6, difficulty=5)
    return replace(DUMMY, id="shooter", attacks=(shot,))


def gain(table, label, *more, who="a1", dice=()):
    """The Wounds that a choice takes, beyond what the bare hit would."""
    fight = table.state
    bare = table.choose("Something else")[who].wounds_lost
    table.state = fight
    table.choose(label, dice=() if more else dice)
    for each in more:
        table.choose(each, dice=dice)
    return table[who].wounds_lost - bare


@pytest.mark.parametrize(
    ("art", "hands", "label", "conditions", "damage"),
    [
        ("ballistics-expert", "pistol", "Knee Breaker", {"hobbled"}, 0),
        ("swashbuckler", "hybrid", "Foul Play", {"slowed"}, 0),
        ("disciple", "bare", "Roundhouse", {"unbalanced"}, 0),
        ("sensei", "bare", "Sweep", {"prone"}, 0),
        ("guru", "bare", "Storm of Blows", {"stunned"}, 0),
        ("guru", "bare", "Steel Vise", {"clinched", "immobilized"}, 0),
        ("morticians-best-friend", "large", "Shockwave", {"prone"}, 0),
        ("centurion", "shield", "Slam", {"dazed"}, 1),
    ],
)
def test_what_an_attacks_opportunity_does_to_its_target(art, hands, label, conditions, damage):
    table = lucky_attack(art, hands)
    assert label in table.offered
    assert (gain(table, label), table.suffers("a1")) == (damage, conditions)


@pytest.mark.parametrize(
    ("weapon", "condition"),
    [
        ("chain", "unbalanced"),
        ("flail", "unbalanced"),
        ("whip", "unbalanced"),
        ("almarada", "dazed"),
        ("crystallus", "slowed"),
        ("dilanior", "disoriented"),
        ("uskuir", "lodged-blade"),
        ("acidus", "disoriented"),
        ("corrodens", "disoriented"),
        ("ignifer", "burning"),
        ("rogus", "burning"),
        ("andromedus", "prone"),
    ],
)
def test_a_weapons_own_opportunity(weapon, condition):
    table = lucky_attack("", weapon)
    assert table.choose(table.offered[0]).suffers("a1") == {condition}


@pytest.mark.parametrize(
    ("art", "hands"),
    [("fusilier", "rifle"), ("emerald-blades", "two"), ("reaper", "large")]
    + [("", weapon) for weapon in ("aspis", "shandian", "iovis", "iuppiter")],
)
def test_one_damage_to_a_second_target(art, hands):
    table = lucky_attack(art, hands)
    assert gain(table, table.offered[0], "Dummy 2", who="a2") == 1


@pytest.mark.parametrize(
    ("art", "hands", "label", "conditions", "damage"),
    [
        ("sapphire-blades", "two", "Defensive Cross", set(), 1),
        ("swordsman", "sword", "Slide", {"unbalanced"}, 0),
        ("sensei", "bare", "Projection", {"prone"}, 0),
        ("murderer", "small", "Artful Dodge", {"surprised"}, 0),
        ("decurion", "shield", "Debilitating Parry", {"disoriented"}, 0),
        ("mind-blade", "sword", "Mind Intrusion", {"disoriented"}, 0),
    ],
)
def test_what_a_dodges_opportunity_does_to_the_attacker(art, hands, label, conditions, damage):
    table = lucky_defence(art, hands)
    assert label in table.offered
    assert (gain(table, label), table.suffers("a1")) == (damage, conditions)


@pytest.mark.parametrize(
    ("art", "hands", "condition", "ways", "bonus", "damage"),
    [
        ("ballistics-expert", "pistol", "", ("close",), 1, 0),
        ("master-of-projectiles", "pistol", "disoriented", (), 0, 1),
        ("fusilier", "rifle", "", ("aim",), 1, 0),
        ("sniper", "rifle", "", ("aim",), 0, 1),
        ("master-of-arms", "sword", "unbalanced", (), 0, 1),
        ("reaper", "large", "prone", (), 0, 1),
        ("backstabber", "small", "surprised", (), 2, 0),
        ("assassin", "small", "surprised", (), 0, 1),
    ],
)
def test_what_an_art_adds_to_the_roll_and_the_damage(art, hands, condition, ways, bonus, damage):
    def result(art):
        table = artist(art, hands)
        if condition:
            table.do("inflict", who="a1", condition=condition)
        table.attack("main", "a1", ways=ways, dice=[5])
        return table.roll.total, table["a1"].wounds_lost

    total, lost = result("")
    assert result(art) == (total + bonus, lost + damage)


@pytest.mark.parametrize(
    ("art", "hands", "name", "condition"),
    [
        ("mower", "large", "Uppercut", "unbalanced"),
        ("centurion", "shield", "Relentless", "dazed"),
        ("triplering", "thrown", "Circus Lore", "immobilized"),
    ],
)
def test_a_gear_in_place_of_a_roll(art, hands, name, condition):
    table = artist(art, hands).use(name, "a1")
    assert (table.suffers("a1"), table["a1"].wounds_lost, table["adoorn"].gears) == ({condition}, 0, 1)


def test_what_needs_a_success_is_not_offered_on_a_failure_with_opportunity():
    assert "Knee Breaker" not in lucky_attack("ballistics-expert", "pistol", replace(DUMMY, evade=30)).offered
    expert = replace(DUMMY, id="expert", attacks=(replace(AXE, difficulty=30),))
    assert "Merciless" not in lucky_defence("path-of-harmony", "sword", expert).offered
    assert "Merciless" in lucky_defence("path-of-harmony", "sword").offered


def test_deflection_catches_only_a_thrown_weapon():
    assert "Deflection" not in lucky_defence("doublering", "thrown", shooter("pistol"), "shot").offered
    assert gain(lucky_defence("doublering", "thrown", shooter("tomahawk"), "shot"), "Deflection") == 1


@pytest.mark.parametrize(("load", "offered"), [("bombard", True), ("sopor", False)])
def test_not_in_my_house_returns_only_a_bomb(load, offered):
    block = replace(DUMMY, id="thrower", attacks=(replace(shooter("").attacks[0], delivers=(load,)),))
    assert ("Not in My House" in lucky_defence("bomber", "sword", block, "shot").offered) == offered


def test_a_second_shot_can_go_to_someone_else_when_the_first_has_killed():
    table = lucky_attack("fire-and-flames", "pistol", replace(DUMMY, id="frail", wounds=1), DUMMY)
    assert table.choose("Fire from the Heavens", dice=[5])["a2"].wounds_lost == 1


def test_blade_storm_strikes_two_different_targets():
    table = artist("ruby-blades", "two").do("set-engaged", "a1", "a2").attack("main", "a1", dice=[11])
    table.choose("Blade Storm").choose("Dummy 2", dice=[2, 2])
    assert (table["a1"].wounds_lost, table["a2"].wounds_lost) == (3 + 1, 1)  # a scimitar's 11 deals 3 (p. 123)


def test_a_free_shot_is_not_taken_with_a_stowed_gun():
    character = hero(holding={"saber": "main-hand", "pistol": "carried"}, arts=("fire-and-flames",))
    table = Table([character], shooter("pistol")).start(10).end().attack("shot", "adoorn", dice=[12])
    assert table.choose("Quick Answer")["a1"].wounds_lost == 0


def test_multitasking_shoots_at_others_but_not_at_the_one_in_melee():
    table = artist("swashbuckler", "hybrid").do("set-engaged", "a1")
    with pytest.raises(Refusal, match="in melee"):
        table.attack("off", "a1", dice=[5])
    assert table.attack("off", "a2", dice=[5])["a2"].wounds_lost == 1


def test_a_thrown_claymore_leaves_the_hands_and_starts_no_melee():
    table = artist("morticians-best-friend", "large").use("No Remorse", "a1", dice=[2])
    assert (table["a1"].wounds_lost, table["adoorn"].engaged, table["adoorn"].stats.arms["main"].at_hand) == (
        1,
        (),
        False,
    )


def test_a_weapon_that_is_taken_stays_taken_and_leaves_fists():
    table = artist("swordsman", "sword").use("Disarm", "a1").end()
    with pytest.raises(Refusal, match="taken"):
        table.attack(AXE.id, "adoorn", dice=[2])
    table.attack("unarmed", "adoorn", dice=[2])
    assert (table["adoorn"].wounds_lost, table["adoorn"].non_lethal) == (0, 1)
    assert table.end(2).attack("main", "a1", dice=[2])["a1"].wounds_lost == 1 + 1  # an unarmed opponent


def test_a_clinch_ends_when_the_holder_leaves_and_cannot_hold_the_braced():
    table = lucky_attack("guru", "bare").choose("Steel Vise").end(3)
    assert "clinched" in table.suffers("a1")
    assert table.do("move").suffers("a1") == set()
    assert (
        lucky_attack("guru", "bare", replace(DUMMY, abilities=("braced",))).choose("Steel Vise").suffers("a1") == set()
    )


def test_the_goaded_attack_the_gambler_in_melee():
    meek = replace(DUMMY, difficulty=2, skills={})
    table = Table([hero(arts=("gambler",)), hero("Bo")], meek).start(10, 9).use("Goad", "a1", dice=[5]).end(2)
    with pytest.raises(Refusal, match="has to attack Adoorn"):
        table.attack(AXE.id, "bo", dice=[10])
    assert table.attack(AXE.id, "adoorn", dice=[10]).end().suffers("a1") == set()
    assert table["adoorn"].gears == 3


def test_dance_of_the_sun_comes_after_an_attack():
    table = artist("sun-dancer", "two")
    with pytest.raises(Refusal):
        table.use("Dance of the Sun", "a2")
    table.attack("main", "a1", dice=[5]).use("Dance of the Sun", "a2")
    assert (table["adoorn"].engaged, table["adoorn"].wounds_lost) == (("a2",), 0)


def test_dokton_counterattacks_with_the_tentacles_that_are_free():
    table = Table([hero(), hero("Bo")], "dokton").start(2, 3)
    table.attack("mechanical-tentacle", "adoorn", dice=[1]).choose("Constrict").end()
    table.attack("machete", "a1", dice=[1]).choose("Counterattack", dice=[10, 10, 10])
    assert [each.roll.test.name for each in table.fight.script.thrown].count("Dodge") == 3


def test_a_pilators_whole_magazine_goes_off():
    gear = (Possession(id="gun", item="pilator", place="both-hands"), Possession(id="b", item="bombard", quantity=5))
    table = Table([hero(equipment=gear)], DUMMY).start(10).attack("gun", "a1", dice=[1])
    table.choose(table.offered[0]).choose()
    assert (table["adoorn"].wounds_lost, table["adoorn"].character.possession("b").quantity) == (3, 2)


def test_a_leaders_kill_inspires_the_first_test_of_the_next_round():
    frail = replace(DUMMY, id="frail", wounds=1)
    table = Table([hero(arts=("leader",)), hero("Bo")], frail, DUMMY).start(10, 9).attack("machete", "a1", dice=[5])
    plain = table.end().attack("machete", "a2", dice=[5]).roll.total
    assert table.end(3).attack("machete", "a2", dice=[5]).roll.total == plain + 2
