"""Adversaries' training, grafts and armor on a map (pp. 324-338, 352-379). Scenes are drawn as `scenes` says."""

from dataclasses import replace

import pytest

from drawn_fights import FOE, DrawnFight
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import powers


def like(id):
    """What makes a scene's adversary that block."""
    block = BOOK.adversaries[id]
    fields = ("features", "attacks", "equipment", "abilities", "movement", "difficulty")
    return {name: getattr(block, name) for name in fields}


def facing(id, text, kit="saber", **others):
    """At the turn of `w`, who is that block."""
    return DrawnFight(kit, text, w=like(id), **others).skip_to("a1")


def square(scene, mark):
    return scene.fight.battlefield.positions[scene.ids[mark]]


def beside(scene, mark, across):
    x, y = square(scene, mark)
    return (x + across, y)


def test_imperial_assault_gives_a_shot_and_nothing_else():
    scene = facing("gonku-veteran", "w.x..A").use("Imperial Assault")
    with pytest.raises(Refusal, match="ranged attack"):
        scene.attack("war-axe", "a")
    with pytest.raises(Refusal):
        scene.do("stance")
    assert scene.attack("pistol", "a").roll.test.name == "Evade"
    assert not any(turn.extra for turn in scene.fight.progress.turns)


def test_imperial_assault_pulls_allies_out_of_melee_and_skips_those_with_no_gun():
    scene = facing("gonku-veteran", "w.y.xA", y={"attacks": FOE.attacks[:1]}).use("Imperial Assault")
    assert [(turn.who, turn.steps, turn.attacks) for turn in scene.fight.progress.turns if turn.extra] == [("a2", 3, 0)]


def test_a_banderillero_that_moves_first_has_to_attack():
    scene = facing("banderilleros-veteran", "Aw").use("Combat Mobility")
    turn = scene.fight.progress.turns[-1]
    assert (turn.steps, turn.actions, turn.attacks) == (2, 0, 1)
    assert scene.attack("chain", "a").fight.progress.turns[-1].attacks == 0
    with pytest.raises(Refusal, match="no Action left"):
        facing("banderilleros-veteran", "Aw").do("grapple", "a").use("Combat Mobility")


def test_the_biopsists_lacerta_holds_its_prodigium_and_provisus():
    scene = facing("biopsist-veteran", "A..w").scene
    held = scene["a1"].stats.powers.values()
    free = {each.source.entry.id for each in held if powers.cost_of(scene, scene["a1"], each) == "free"}
    assert free == {"prodigium", "provisus"}


def test_a_banderillero_slips_two_cubitus_once_in_its_own_turn():
    scene = facing("banderilleros-veteran", "Aw").attack("chain", "a").use("Combat Mobility")
    assert scene.do("move", at=beside(scene, "w", 2))["a1"].wounds_lost == 0
    assert scene.fight.progress.turns[-1].maneuvers == 1
    with pytest.raises(Refusal, match="once per round"):
        scene.use("Combat Mobility")
    with pytest.raises(Refusal, match="cannot be used now"):
        scene.end().use("Combat Mobility", who="a1")


def test_a_banderillero_who_just_runs_off_is_struck():
    scene = facing("banderilleros-veteran", "Aw")
    assert scene.do("run", at=beside(scene, "w", 6))["a1"].wounds_lost == 1


@pytest.mark.parametrize(
    ("id", "label", "leap", "arm"),
    [("engineer-heroic", "Jump and Gun", 10, "revolver"), ("bald-heroic", "Smoke Screen", 5, "almarada")],
)
def test_the_move_can_come_before_the_attack(id, label, leap, arm):
    scene = DrawnFight("saber", "Aw.....B" if leap == 5 else "Aw . .......B", w=like(id))
    scene = scene.attack("main", "a1", dice=[1]).settled(label)
    scene.do("move", at=beside(scene, "w", leap)).attack(arm, "b", dice=[10])
    assert (scene.roll.test.who, scene["a1"].wounds_lost, scene.actor) == ("B", 0, "a")


def test_blind_fury_fights_as_well_unseeing():
    assert "blinded" not in DrawnFight("saber toxic-breath", "Aw", w=like("bald-heroic")).lucky("attack").settled(
        "Tear Induction"
    ).suffers("a1")
    scene = facing("bald-heroic", "A...w").do("set-scene", setting="dark").attack("shandian", "a", dice=[10])
    assert scene.roll.test.difficulty == 16


@pytest.mark.parametrize(("text", "difficulty"), [("w.....AB", 14), ("w.......AB", 12)])
def test_a_biopsist_throws_one_dose_at_two_and_worse_past_its_range(text, difficulty):
    scene = facing("biopsist-veteran", text).use("Detonate Physioreagents", "a", dice=[2, 2]).settled("Vecordia")
    assert (scene.suffers("a"), scene.suffers("b")) == ({"disoriented"}, {"disoriented"})
    assert (scene.roll.test.difficulty, scene["a1"].items_spent.get("vecordia", 0)) == (difficulty, 1)


@pytest.mark.parametrize(
    ("id", "doses", "actions"),
    [
        ("officer-legendary", ["Potio"], 1),
        ("war-can-heroic", ["Potio", "Potio"], 1),
        ("gunslinger-newbie", ["Exactus", "Potio"], 1),
        ("gonku-veteran", ["Celeritas", "Potio"], 1),
        ("headhunter-heroic", ["Furor", "Potio"], 2),
        ("swordmaster-legendary", ["Furor", "Impetus"], 2),
        ("biopsist-veteran", ["Prodigium", "Provisus"], 1),
        ("biopsist-veteran", ["Prodigium", "Provisus", "Cortex"], 0),
    ],
)
def test_a_lacerta_or_a_cingulum_injects_its_doses_for_free(id, doses, actions):
    scene = facing(id, "A..w")
    for dose in doses:
        scene.use(dose)
    assert scene.fight.progress.turns[-1].actions == actions


def test_a_drones_wings_carry_it_over_an_enemy():
    scene = facing("support-drone-flying", "######### #wA.....# #########")
    goal = beside(scene, "w", 6)
    assert square(scene.do("disengage", at=goal), "w") == goal


def test_a_drones_injector_flies_to_its_patient_and_heals_once():
    scene = facing("support-drone-flying", "A..w...x").do("set-wounds", who="a2", amount=15).use("Injector", "a2")
    assert (scene["a2"].wounds_left, square(scene, "w")) == (16, beside(scene, "x", -1))
    with pytest.raises(Refusal, match="once per fight"):
        scene.end(3).use("Injector", "a2")


def test_a_drones_polytool_drops_one_bombard():
    scene = facing("support-drone-flying", "wAB").use("Polytool", "a", dice=[2, 2])
    assert (scene.roll.test.difficulty, scene["a"].wounds_lost, scene["b"].wounds_lost) == (15, 1, 1)


@pytest.mark.parametrize("id", ["elephant-heroic", "double-headed-buitre-expert"])
def test_dust_disorients_only_characters(id):
    block = BOOK.adversaries[id]
    scene = DrawnFight("saber", "wAB .x", w=like(id) | {"attacks": (replace(block.attacks[0], id="blow"),)}).end(2)
    scene = scene.attack("blow", "a", dice=[1]).settled("Distraction")
    assert ["disoriented" in scene.suffers(each) for each in ("a", "b", "a2")] == [True, True, False]
