"""A feature works when and where the book says, and no further."""

import pytest

from fights import Table, hero, played
from map_fights import fight_on
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania.character.inventory import doses
from vulcania.character.rolls import indicator_test
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.obeying import opened
from vulcania.engine.rules import moving
from vulcania.engine.state.combat_stats import feature_key
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.orders import Order


@pytest.mark.parametrize(
    ("changes", "defense"),
    [
        ({"arts": ("disciple",), "holding": {}}, -1),
        ({"arts": ("disciple",), "holding": {"pistol": "main-hand"}}, BOOK.weapons["pistol"].defense),
        ({"arts": (), "holding": {}, "mutations": ("beak",)}, 0),
    ],
)
def test_martial_arts_have_their_defense_while_no_weapon_is_held(changes, defense):
    sheet = Sheet(hero(**changes), BOOK)
    assert indicator_test(sheet, "dodge").bonus.value == sheet.indicator("dodge").value + defense


@pytest.mark.parametrize(
    ("place", "poison", "spared"),
    [("worn", "duravia", True), ("carried", "duravia", False), ("worn", "peacock", False)],
)
def test_a_worn_februm_keeps_out_only_airborne_poison(place, poison, spared):
    assert doses.shrugs_off(Sheet(hero(holding={"februm": place}), BOOK), BOOK.items[poison]) == spared


def started(character, *others, foe="brute-expert"):
    """The characters act first, in the order given."""
    return Table([character, *others], foe).start(*(10, 9)[: 1 + len(others)])


def applied(table):
    return {term.entry: term.value for term in table.roll.test.bonus.applied}


def test_a_master_of_poisons_resists_a_creatures_venom():
    table = started(hero(arts=("master-of-poisons",))).do("inflict", who="adoorn", condition="debilitating-poison")
    assert applied(table.end().end(dice=[8]))["master-of-poisons"] == 2


def test_a_toggle_that_only_the_table_can_judge_is_offered_in_a_fight():
    table = started(hero(holding={"chameleon": "worn"}))
    (key,) = (feature_key(held) for held in table["adoorn"].stats.skill_toggles if held.source.entry.id == "chameleon")
    assert applied(table.do("flip", who="adoorn", toggle=key).do("sneak", "a1", dice=[8]))["chameleon"] == 2


@pytest.mark.parametrize(
    ("changes", "movement"),
    [({"mutations": ("webbed-hands-and-feet-gills",)}, 4), ({"holding": {"thynnus": "worn"}}, 2)],
)
def test_only_a_swimmer_keeps_their_movement_underwater(changes, movement):
    scene = started(hero(**changes)).do("set-scene", setting="underwater").scene
    assert moving.speed(scene, scene["adoorn"]) == movement


HOPLITE = {"scimitar": "main-hand", "shield": "off-hand"}


@pytest.mark.parametrize(("holding", "maneuvers"), [(HOPLITE, 1), ({"scimitar": "main-hand"}, 0)])
def test_a_legionary_with_a_shield_disengages_for_free(holding, maneuvers):
    table = started(hero(arts=("legionary",), holding=holding)).do("set-engaged", "a1", who="adoorn").do("disengage")
    adoorn = table["adoorn"]
    assert (table.scene.turns[-1].maneuvers, adoorn.engaged, adoorn.wounds_lost) == (maneuvers, (), 0)


def test_a_free_disengage_brings_no_free_move():
    state = fight_on("wA....", holding=HOPLITE, arts=("legionary",))
    for at, left in ((None, (1, 0)), ((4, 0), (0, 1))):
        scene = opened(played(state, Order(do="disengage", at=at), RealDice()), RealDice())
        assert ((scene.turns[-1].maneuvers, scene.turns[-1].steps), scene["A"].wounds_lost) == (left, 0)


@pytest.mark.parametrize(("armor", "sworn"), [("carried", True), ("worn", False)])
def test_vengeance_needs_damage(armor, sworn):
    table = started(hero(trait="vengeance", holding={"dagger": "main-hand", "mail": armor}), foe="brute-newbie").end()
    table.attack(next(iter(table["a1"].stats.arms)), "adoorn", dice=[3])
    assert table.roll.success is False
    assert (table["adoorn"].wounds_lost > 0, "sworn-enemy" in table.suffers("a1")) == (sworn, sworn)


def test_vengeance_follows_a_parting_blow():
    table = started(hero(trait="vengeance")).do("set-engaged", "a1", who="adoorn").do("move")
    assert "sworn-enemy" in table.suffers("a1")


def gunslinger(**holding):
    return Table([hero(trait="quick-draw", holding=holding)], "brute-expert")


def test_quick_draw_draws_a_holstered_pistol():
    table = gunslinger(pistol="carried", crossbow="both-hands").use("Quick Draw", "a1", who="adoorn", dice=[5])
    pistol = table.character("adoorn").possession("pistol")
    assert (table.roll.test.name, pistol.place, pistol.shots_fired) == ("Pistol", "main-hand", 1)


def test_quick_draw_asks_which_gun():
    table = gunslinger(pistol="carried", revolver="carried").use("Quick Draw", "a1", who="adoorn")
    assert table.choose("Revolver", dice=[5]).roll.test.name == "Revolver"


@pytest.mark.parametrize("state", [{"shots_fired": 9}, {"jammed": True}, {"broken": True}])
def test_quick_draw_is_not_wasted_on_a_gun_that_cannot_fire(state):
    table = Table([hero(trait="quick-draw", equipment=(Possession(item="pistol", **state),))], "brute-expert")
    with pytest.raises(Refusal, match="cannot be used"):
        table.use("Quick Draw", "a1", who="adoorn")


def test_a_februm_keeps_out_tear_gas():
    fumes = next(each for each in BOOK.mutations["toxic-breath"].effects() if each.kind == "opportunity").steps
    for place, blinded in (("worn", False), ("carried", True)):
        scene = opened(started(hero(holding={"februm": place})).state, RealDice())
        scene.effects.run(scene, EffectContext("Fumes", scene["a1"], scene["adoorn"]), fumes)
        assert ("blinded" in scene["adoorn"].stats.suffers) == blinded


def test_lab_hardened_helps_with_a_mutagen_in_a_fight():
    table = started(hero(arts=("biopsist-architect",), holding={"impetus": "carried"})).use("Impetus", dice=[8])
    assert applied(table)["biopsist-architect"] == 2


def test_medicine_helps_a_trench_medic_and_a_revival():
    medic = hero(past_experience="medic", arts=("surgeon",))
    table = started(medic, hero("Bo", wounds_lost=1)).use("Trench Medic", "bo", dice=[8])
    assert applied(table)["academic-medicine"] == 1
    table = started(medic, hero("Bo")).do("set-wounds", who="bo", amount=0, dice=[2])
    assert applied(table.do("revive", "bo", dice=[8]))["academic-medicine"] == 1


def test_an_escapist_wriggles_free_more_easily():
    table = started(hero(arts=("juggler",))).do("inflict", who="adoorn", condition="immobilized")
    assert applied(table.use("Wriggle Free", dice=[8]))["juggler"] == 2


def test_beacon_of_hope_ends_the_condition_chosen():
    table = started(hero(arts=("leader",)), hero("Bo"))
    for condition in ("prone", "blinded"):
        table.do("inflict", who="bo", condition=condition)
    table.use("Beacon of Hope", "bo", dice=[10])
    assert table.offered == ["Prone", "Blinded"]
    assert table.choose("Blinded").suffers("bo") == {"prone"}
