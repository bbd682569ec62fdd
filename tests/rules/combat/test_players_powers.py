"""What the Actions and responses of Arts, gizmos, grafts, doses and special rounds do on a map (pp. 88-174).

A row is the kit, the scene (see `scenes`), the power, its target, and all that it changes. Its Test is a 10.
"""

from copy import copy

import pytest

from drawn_fights import FOE, DrawnFight, listed
from fights import Table, hero
from vulcania.character.character import Animal
from vulcania.core.refusal import Refusal

PSI = "magister-psi primus-psi primus-umbra-psi"
DRONE = "magister-omega primus-omega drone graft-"
SWARM = "magister-omega magister-micron-omega primus-micron-omega nanodrones"

POWERS = [
    (PSI, "A.w", "Illusion", "w", "w disoriented"),
    (PSI, "A.w", "Nightmare", "w", "w terrorized, w weapon dropped"),
    (PSI, "A.w", "Invisibility", "w", "w unseeing"),
    (PSI, "A.wy..x", "Berserk", "w", "y hurt 1"),
    (PSI, "A.wB..x", "Berserk", "w", "B hurt 1"),
    (PSI, "BA..wx", "Distracting Aura", "", "B distracted, w distracted"),
    (SWARM, "AD..w", "Infestation", "w", "w infested"),
    (SWARM, "DA.....w", "Living Whip", "w", "attack w with Nanowhip"),
    ("swordsman saber", "Aw", "Disarm", "w", "w weapon taken"),
    ("mower claymore", "Aw", "Uppercut", "w", "w to 1,0, w unbalanced"),
    ("centurion saber shield", "Aw", "Relentless", "w", "w to 1,0, w dazed"),
    ("morticians-best-friend claymore", "A.....w", "No Remorse", "w", "attack w with Claymore, A drops Claymore"),
    ("murderer dagger", "Aw", "Disappearance", "", "A may move 4"),
    ("triplering dart", "A.....w", "Circus Lore", "w", "w immobilized"),
    ("kochavash", "Aw", "Smoke Screen", "", "smoke"),
    ("harpago", "A..........w", "Harpoon", "w", "w hurt 1, w pinned, A harpago-cable"),
    ("harpago", "A...w", "Grapple", "", "A may move 10"),
    ("impulsus", "A...w", "Jump", "", "A may move 10"),
    ("icarus", "A...w", "Take Off", "", "A icarus-flight"),
    ("volans", "A...w", "Leap", "", "A may move 6"),
    ("murenidae", "AW", "Shock", "w", "w hurt 1"),
    (f"{DRONE}light graft-fulgor", "A...D..wx ....B", "Flash", "", "w blinded, B blinded"),
    (f"{DRONE}light graft-fulgor", ".....# A...D#w .....#", "Flash", "", ""),
    (f"{DRONE}inauris graft-silentium", "A...D....B ....w", "Dampening Field", "", "A muffled"),
    ("gradus", "Aw", "Gradus", "w", "w may move 3"),
    ("oblivio", "Aw", "Oblivio", "w", "w catatonic"),
    ("sopor", "Aw", "Sopor", "w", "w asleep"),
    ("tarditas", "Aw", "Tarditas", "w", "w tarditas"),
    ("vecordia", "Aw", "Vecordia", "w", "w disoriented"),
    ("veritas", "Aw", "Veritas", "w", "w veritas"),
    ("virus", "AW", "Virus", "w", "w hurt 2"),
    ("cortex", "AB..w", "Cortex", "B", "B cortex"),
]
OUT_OF_REACH = [
    ("harpago", "..# A.#.w ..#", "Harpoon"),
    ("triplering dart", "..# A.#.w ..#", "Circus Lore"),
    ("triplering dart", "A............w", "Circus Lore"),
    ("morticians-best-friend claymore", "A......w", "No Remorse"),
    ("morticians-best-friend claymore", "..# A.#.w ..#", "No Remorse"),
    (PSI, "..# A.#w ..#", "Illusion"),
    (SWARM, "DA......w", "Living Whip"),
    ("murenidae", "A.w", "Shock"),
]


@pytest.mark.parametrize(("kit", "text", "power", "target", "expected"), POWERS)
def test_a_power(kit, text, power, target, expected):
    before = DrawnFight(kit, text)
    if kit.startswith(DRONE):
        before.use("Assistant Mechanic")
    after = copy(before).use(power, *(before.ids[mark] for mark in target), dice=[10]).settled()
    assert after.since(before) == listed(expected)


@pytest.mark.parametrize(("kit", "text", "power"), OUT_OF_REACH)
def test_a_power_does_not_reach_too_far_or_through_a_wall(kit, text, power):
    with pytest.raises(Refusal):
        DrawnFight(kit, text).use(power, "a1", dice=[10])


@pytest.mark.parametrize(("strength", "expected"), [(2, "w to -10,0"), (30, "A to 10,0")])
def test_a_harpago_reels_in_whoever_loses(strength, expected):
    before = DrawnFight("harpago", "A...........w", w={"skills": {"strength": strength}}).use("Harpoon", "a1").end(2)
    assert copy(before).use("Reel In").since(before) == [expected]


def test_a_steel_vise_crushes_through_armor():  # which counts only after an attack Test (p. 118)
    before = DrawnFight("disciple guru", "AW").lucky("attack").settled("Steel Vise").end(2)
    assert copy(before).use("Steel Vise: Squeeze", "a1").since(before) == ["w hurt 1"]


@pytest.mark.parametrize(
    ("weapon", "text", "expected"),
    [("claymore", "xAw", ["x hurt 1"]), ("claymore", "Aw.x", []), ("pistol", "A....wx", [])],
)
def test_next_one_please_hurts_an_enemy_beside_the_killer(weapon, text, expected):
    plain, wrathful = (
        DrawnFight(f"{art} {weapon}", text, w={"wounds": 1}).attack("main", "a1").settled()
        for art in ("", "northern-wrath")
    )
    assert wrathful.since(plain) == expected


def test_a_fencer_steps_in_and_keeps_the_maneuver():
    scene = DrawnFight("fencer saber", "A.w").attack("main", "a1")
    assert (scene["a1"].wounds_lost > 0, scene.fight.progress.turns[-1].maneuvers) == (True, 1)


@pytest.mark.parametrize(
    ("kit", "text", "hit"),
    [
        ("pistol zeus", "A.w.B.Xy", "wBx"),
        ("iuppiter", "A.w...Xy", "wx"),
        ("iovis", "A.w.......Xy", "wx"),
        ("scattergun", "A.w...xy . . ..z", "wx"),
        ("lapidator", "A.w...Xy . . ..z", "wx"),
        ("acidus", "A...wXy ....B", "wBx"),
        ("mind-blade pistol rector", "..# A.#.w ..#", "w"),
        ("mind-blade chakraam", "..# A.#.w ..#", "w"),
        (f"{DRONE}tubor graft-oplor graft-lupar", "AD.w.xy", "wx"),
        (f"{DRONE}tubor graft-ardor graft-flambor", "A.xDwy", "wx"),
    ],
)
def test_whom_a_shot_hits(kit, text, hit):
    scene = DrawnFight(kit, text).use("Assistant Mechanic") if kit.startswith(DRONE) else DrawnFight(kit, text)
    scene = scene.attack(next(iter(scene[scene.actor].stats.arms)), "a1", dice=[11]).settled("Something else")
    assert {mark for mark, id in scene.ids.items() if scene[id].wounds_lost} == set(hit)


@pytest.mark.parametrize(
    ("kit", "text", "hurt"),
    [("saber nidor", "B.AWx.y", "ABwx"), ("almarada", "..# wA#x ..#", "Aw"), ("ignifer", "B.A.Wx", "AB")],
)
def test_whom_a_weapon_hurts_when_it_explodes(kit, text, hurt):
    scene = DrawnFight(kit, text).attack("main", "a1", dice=[1]).settled()
    assert {mark: scene[id].wounds_lost for mark, id in scene.ids.items() if scene[id].wounds_lost} == dict.fromkeys(
        hurt, 1
    )


@pytest.mark.parametrize(
    ("kit", "power", "roll", "bonus"),
    [
        ("saber impetus", "Impetus", "attack", 2),
        ("claymore impetus", "Impetus", "attack", 2),
        ("dagger impetus", "Impetus", "attack", 2),
        ("pistol impetus", "Impetus", "attack", 0),
        ("pistol exactus", "Exactus", "attack", 2),
        ("saber exactus", "Exactus", "attack", 0),
        ("saber provisus", "Provisus", "dodge", 2),
        ("saber celeritas", "Celeritas", "evade", 2),
        ("saber clipeus", "Snap Open", "evade", 3),
        ("saber volans", "Close the Wings", "evade", 3),
        ("claymore brachium", "Open the Valve", "attack", 3),
        ("saber crux", "Spring", "attack", 4),
    ],
)
def test_what_a_dose_or_a_gizmo_adds_to_a_roll(kit, power, roll, bonus):
    plain = DrawnFight(kit, "A..w")
    helped = copy(plain).use(power, dice=[10])
    totals = [each.end(2 * (roll == "attack")).lucky(roll).roll.total for each in (plain, helped)]
    assert totals[1] - totals[0] == bonus


@pytest.mark.parametrize(
    ("mutagen", "die", "lost"),
    [
        ("potio", 10, 3),
        ("potio", 11, 2),
        ("potio", 1, 5),
        ("prodigium", 10, 2),
        ("prodigium", 11, 1),
        ("purificatio", 11, 3),
    ],
)
def test_what_a_mutagen_heals_of_four_lost_wounds(mutagen, die, lost):
    scene = DrawnFight(mutagen, "A..w")
    scene.do("set-wounds", amount=scene["a"].wounds - 4).use(mutagen.title(), dice=[die])
    assert scene["a"].wounds_lost == lost


def test_purificatio_ends_every_negative_condition():
    scene = DrawnFight("purificatio", "A..w").do("inflict", condition="burning").do("inflict", condition="hobbled")
    assert scene.use("Purificatio", dice=[10]).suffers("a") == set()


def test_a_widened_nimbus_spares_whoever_evaded_the_smaller_one():
    scene = DrawnFight("pilator nimbus", "....y A....wx", x={"evade": 30}).lucky("attack").settled("Nimbus")
    assert [scene[id].wounds_lost for id in ("a1", "a2", "a3")] == [1, 0, 1]


def phi(*arts):
    master = hero(arts=("magister-psi", "magister-phi", *arts), animals=(Animal(id="cat", creature="tiger-expert"),))
    return Table([master], FOE)


@pytest.mark.parametrize(
    ("arts", "control", "turns", "conditions"),
    [
        ((), "Mental Transfer", 0, set()),
        (("primus-phi",), "", 0, set()),
        (("primus-phi",), "Mind Melding", 0, {"prone", "unconscious"}),
        (("primus-phi",), "Mind Melding", 2, {"prone", "unconscious"}),  # in the enemy's turn
        (("primus-phi",), "Mind Melding", 3, set()),  # in the master's next
    ],
)
def test_mind_melding_fells_the_master_with_an_animal_under_control(arts, control, turns, conditions):
    table = phi(*arts).start(10)
    if control:
        table.use(control).end(turns)
    table.do("set-wounds", who="adoorn-cat", amount=0)
    assert table.suffers("adoorn") & {"prone", "unconscious"} == conditions


def test_total_synergy_has_the_animal_act_first():
    assert phi("primus-phi").start(11).choose("Total Synergy").actor == "adoorn-cat"


def test_shared_mind_gives_the_master_an_action():
    table = phi("primus-phi", "maximus-phi").start(10).use("Mind Melding")
    table.attack(next(iter(table["adoorn-cat"].stats.arms)), "a1", dice=[11]).choose("Shared Mind")
    assert sum(turn.actions for turn in table.fight.progress.turns if turn.who == "adoorn") == 2
