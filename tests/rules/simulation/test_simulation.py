"""The whole book under the simulator, its tactics, its margins and its advice."""

import random
from dataclasses import replace
from math import comb

import pytest

from characters import pregen
from fights import PREGENS, hero, random_character
from vulcania.activities.campaign.adventure import fights
from vulcania.activities.campaign.encounters import lineup
from vulcania.catalogue.adversaries import Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition
from vulcania.core.refusal import Refusal
from vulcania.engine.play import obey
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania.simulation.advice import Adjustment, candidates
from vulcania.simulation.margins import FIGHTS, chance, mean
from vulcania.simulation.scenario import Scenario, omitted
from vulcania.simulation.study import Request, Series, Study
from vulcania.simulation.trial import MOST_ROUNDS, Arena, SeededDice

SIX = tuple(replace(pregen(id), id=id) for id in PREGENS)


def scenario(characters, counts):
    """The test supplies what the book omits."""
    numbers = {
        id: {n: 4 if n in ("wounds", "movement") else 11 for n in omitted(BOOK.adversaries[id])} for id in counts
    }
    groups = tuple(Group(adversary=id, count=count) for id, count in counts.items())
    return Scenario(characters=tuple(characters), groups=groups, numbers=numbers)


def arena(characters, counts, seed=0):
    return Arena(scenario(characters, counts), BOOK, SeededDice(seed))


def fight_to_the_end(characters, counts, seed, times):
    place = arena(characters, counts, seed)
    for ending in (place.fight() for _ in range(times)):
        assert ending.refused == ()
        assert ending.rounds == MOST_ROUNDS if ending.verdict == "undecided" else 1 <= ending.rounds <= MOST_ROUNDS
        assert ending.anyone_dying >= any(ending.fell)


@pytest.mark.sweep
@pytest.mark.parametrize(("number", "id"), list(enumerate(block.id for block in BOOK.adversaries)))
def test_every_stat_block_is_fought_to_the_end_or_the_limit(number, id):
    fight_to_the_end((SIX * 2)[number % 6 :][:3], {id: 2}, number, times=4)


@pytest.mark.sweep
@pytest.mark.parametrize("encounter", [*BOOK.encounters, *fights().values()], ids=lambda each: each.id)
def test_every_ready_made_encounter_is_fought_to_the_end_or_the_limit(encounter):
    against = lineup(encounter, BOOK, "newbie")
    assert not against.missing
    fight_to_the_end(SIX[1:5], {block.id: count for block, count in against.groups}, 1, times=4)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(25))
def test_the_tactics_suit_any_arts_and_gear(seed):
    rng = random.Random(seed)
    party = [random_character(rng, number) for number in range(3)]
    fight_to_the_end(party, {block.id: 1 for block in rng.sample([*BOOK.adversaries], 3)}, seed, times=3)


def test_a_fight_that_nobody_can_win_stops_at_the_limit():
    stalemate = replace(
        scenario([hero()], {"cat": 1}), numbers={"cat": dict.fromkeys(omitted(BOOK.adversaries["cat"]), 99)}
    )
    ending = Arena(stalemate, BOOK, SeededDice(0)).fight()
    assert (ending.verdict, ending.rounds) == ("undecided", MOST_ROUNDS)


def test_only_what_the_fight_itself_does_is_counted():
    fallen = hero("Fallen", wounds_lost=7, stable=True)
    place = arena([fallen, hero(wounds_lost=2)], {"cat": 1})
    ending = place.fight()
    assert (ending.verdict, ending.anyone_dying, ending.wounds_lost) == ("won", False, (0, 0))
    with pytest.raises(Refusal, match="Nobody in the party"):
        arena([fallen], {"cat": 1})


# Tactics


def at_the_turn_of(id, characters, counts):
    """Everyone before them has passed."""
    place = arena(characters, counts)
    scene = Scene(place.start, SeededDice(3), place.tactics)
    obey(scene, Order(do="initiative"))
    while scene.actor.id != id or not scene.turns[-1].actions:
        obey(scene, Order(do="end-turn"))
    return scene, place.tactics


def test_a_shooter_aims_at_the_weakest_and_takes_to_a_blade_in_melee():
    scene, tactics = at_the_turn_of("aziz-jabhar", SIX[1:2], {"officer-newbie": 1, "brute-newbie": 1})
    assert tactics.next_order(scene) == Order(do="attack", arm="revolver", targets=("a2",), ways=("aim",))
    obey(scene, Order(do="set-engaged", who="aziz-jabhar", targets=("a1",)))
    assert tactics.next_order(scene) == Order(do="attack", arm="knife", targets=("a1",))


def test_a_fire_is_put_out_and_the_dying_are_tended_before_any_attack():
    burning, dying = hero(conditions=(ActiveCondition(condition="burning"),)), hero("Dying", wounds_lost=7)
    scene, tactics = at_the_turn_of("adoorn", [burning, dying], {"brute-newbie": 1})
    assert scene["adoorn"].stats.powers[tactics.next_order(scene).power].feature.name == "Put Out the Fire"
    obey(scene, Order(do="cure", who="adoorn", condition="burning"))
    assert tactics.next_order(scene) == Order(do="revive", targets=("dying",))


def test_an_officer_commands_a_friend_after_its_own_attack():
    scene, tactics = at_the_turn_of("a1", [hero()], {"officer-newbie": 1, "brute-newbie": 1})
    for _ in range(2):
        obey(scene, tactics.next_order(scene))
    assert (scene.actor.id, scene.turns[-1].reason) == ("a2", "Command")


def test_someone_frightened_closes_in_or_strikes_but_not_both():
    frightened = hero(holding={"machete": "main-hand"}, conditions=(ActiveCondition(condition="frightened"),))
    scene, tactics = at_the_turn_of("adoorn", [frightened], {"brute-newbie": 1})
    obey(scene, tactics.next_order(scene))
    assert scene["adoorn"].engaged == ("a1",)
    assert (scene["a1"].wounds_lost, tactics.next_order(scene).do) == (0, "end-turn")


def power_chosen(scene, tactics):
    order = tactics.next_order(scene)
    return (scene.actor.stats.powers[order.power].name, *order.targets) if order.do == "use" else None


def test_a_telepath_turns_two_enemies_on_each_other_even_from_melee():
    scene, tactics = at_the_turn_of("a1", [hero("Ann"), hero("Bo")], {"telepath-legendary": 1})
    obey(scene, Order(do="set-engaged", who="a1", targets=("ann",)))
    assert power_chosen(scene, tactics) == ("Raptus", "ann", "bo")
    obey(scene, Order(do="remove", who="bo"))
    assert tactics.next_order(scene).do == "attack"


def test_an_illusion_is_cast_on_an_armored_target_only_for_a_friend_in_melee():
    scene, tactics = at_the_turn_of("a1", [hero(holding={"mail": "worn"})], {"telepath-newbie": 1, "brute-newbie": 1})
    assert power_chosen(scene, tactics) is None
    obey(scene, Order(do="set-engaged", who="a2", targets=("adoorn",)))
    assert power_chosen(scene, tactics) == ("Illusion", "adoorn")


def test_a_psychic_terrorizes_whom_fists_cannot_hurt():
    psychic = hero(holding={}, arts=("magister-psi", "primus-psi"), growth={"cunning": 4})
    assert power_chosen(*at_the_turn_of("adoorn", [psychic], {"mercenary-newbie": 1})) == ("Nightmare", "a1")


@pytest.mark.parametrize(("lost", "recent", "chosen"), [(5, {}, None), (6, {}, ("Potio",)), (6, {"potio": 30}, None)])
def test_a_healing_dose_is_for_the_last_wound_and_never_a_second_dose(lost, recent, chosen):
    hurt = hero(holding={"machete": "main-hand", "potio": "carried"}, wounds_lost=lost, recent_doses=recent)
    assert power_chosen(*at_the_turn_of("adoorn", [hurt], {"brute-newbie": 1})) == chosen


def test_a_spare_maneuver_raises_a_shield_after_the_blow():
    engineer = hero(holding={"machete": "main-hand", "clipeus": "worn"}, arts=("aviator",))
    scene, tactics = at_the_turn_of("adoorn", [engineer], {"brute-legendary": 1})
    obey(scene, Order(do="set-engaged", who="a1", targets=("adoorn",)))
    obey(scene, tactics.next_order(scene))
    assert power_chosen(scene, tactics) == ("Clipeus",)


def test_a_villain_takes_the_dose_in_their_belt_before_shooting():
    """A Cingulum makes it a Free Action (p. 168). The Potio waits for a Wound."""
    scene, tactics = at_the_turn_of("a1", [hero()], {"gunslinger-newbie": 1})
    assert power_chosen(scene, tactics) == ("Exactus",)
    assert tactics.next_order(scene).do == "attack"


def test_powers_that_the_tactics_pass_over_are_named():
    place = arena([hero()], {"telepath-newbie": 1, "officer-newbie": 1})
    place.fight()
    assert place.unused_powers() & {"Illusion", "Command"} == {"Illusion"}


# Margins


def test_wilsons_interval_matches_a_published_example():
    """Newcombe (1998), Table I: 81 of 263, and 0 of 20."""
    assert chance(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert chance(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)


def test_every_chance_is_within_five_points():
    assert max(chance(times, FIGHTS).margin for times in range(FIGHTS + 1)) < 0.05


@pytest.mark.parametrize("truth", [0.02, 0.2, 0.5, 0.9])
def test_the_interval_holds_the_truth_about_95_times_in_100(truth):
    held = [won for won in range(FIGHTS + 1) if chance(won, FIGHTS).low <= truth <= chance(won, FIGHTS).high]
    assert 0.94 < sum(comb(FIGHTS, won) * truth**won * (1 - truth) ** (FIGHTS - won) for won in held) < 0.97


def test_a_mean_has_its_standard_error():
    assert mean([50, 0, 50]) == pytest.approx((1, 1 - 0.197, 1 + 0.197), abs=1e-3)


# Advice


@pytest.mark.parametrize(("aim", "more"), [(0, 1), (100, -1)])
def test_the_suggestion_moves_the_fight_towards_the_aim(aim, more):
    request = Request(scenario=scenario([hero()], {"scum-newbie": 1, "mercenary-newbie": 1}), aim=aim, seed=1)
    study, played = Study(request), []
    while isinstance(step := study.next_after(played), Series):
        played.append(study.play(step, range(step.fights)))
    before, advice = played[0], step
    assert advice.change == Adjustment(adversary="mercenary-newbie", more=more)
    assert advice.tally.fights == FIGHTS
    assert (before.won - advice.tally.won) * more > 40


def test_a_villain_is_never_doubled_and_the_last_adversary_never_dropped():
    alone = scenario([hero()], {"gunslinger-newbie": 1})
    assert {BOOK.adversaries[each.adversary].role for each in candidates(alone, BOOK, harder=True)} == {"add"}
    assert candidates(alone, BOOK, harder=False) == []
