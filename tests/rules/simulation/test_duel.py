"""A duel, simulated and worked out exactly. The exact side uses the book's rules and the manual's tactics, and no code
of the app's."""

from collections import Counter
from functools import cache

import pytest

from fights import hero
from vulcania.catalogue.adversaries import Adversary, Attack, Group
from vulcania.catalogue.equipment import Bar, Weapon
from vulcania.catalogue.pack import Entries
from vulcania.simulation.margins import chance, mean
from vulcania.simulation.scenario import Scenario
from vulcania.simulation.study import Request, Study

DIE = range(1, 13)
# Adoorn (pp. 11-46) with a sword of Handling -2 and Defense +1.
WOUNDS, ATTACK, DODGE, AGILITY, INITIATIVE = 7, 7 - 2, 3 + 1, 3, 2
SWORD_BAR = (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4)
FOE_WOUNDS, FOE_ARMOR, FOE_DODGE, FOE_ATTACK, FOE_DIFFICULTY, FOE_INITIATIVE = 5, 1, 12, 11, 10, 9
FOE_BAR = (4, 3, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1)

# A state is (Wounds, the foe's Wounds, Prone, the bonus carried to the next Test).


def rolls(state, bonus, difficulty):
    """Each die, and whether it passes. A 1 always fails (p. 63), and the last Wound costs 1 (p. 118)."""
    wounds, _, _, carried = state
    return [(die, die > 1 and die + bonus + carried - (wounds == 1) >= difficulty) for die in DIE]


def then(odds, step):
    """The odds of each state after one more step. A duel that is over stays as it is."""
    after = Counter()
    for state, share in odds.items():
        outcomes = Counter([state] if 0 in state[:2] else step(state))
        for outcome, weight in outcomes.items():
            after[outcome] += share * weight / outcomes.total()
    return after


def stand(state):
    """In melee it takes an Agility Test, or costs a Wound (p. 112)."""
    wounds, foe, prone, _ = state
    if not prone:
        return [state]
    return [(wounds - (not passed), foe, False, 0) for _, passed in rolls(state, AGILITY, FOE_DIFFICULTY)]


def swing(state, charge=0):
    """A 1 is a Fumble, and an 11 or 12 gives +1 to the next Test."""
    wounds, foe, _, _ = state
    return [
        (wounds, max(0, foe - hit * max(0, SWORD_BAR[die - 1] + charge - FOE_ARMOR)), die == 1, int(die >= 11))
        for die, hit in rolls(state, ATTACK, FOE_DODGE)
    ]


def dodge(state, charge=0):
    """A 1 brings a Dirty Trick, which wears off before the foe's next blow."""
    wounds, foe, prone, _ = state
    return [
        (max(0, wounds - (not dodged) * (FOE_BAR[die - 1] + charge)), foe, prone, int(die >= 11))
        for die, dodged in rolls(state, DODGE - 2 * prone, FOE_ATTACK)
    ]


@cache
def own_turn(state):
    """There is one Maneuver to stand up with: before the blow, or else after a Fumble."""
    return then(then({state: 1}, stand), swing) if state[2] else then(then({state: 1}, swing), stand)


@cache
def exact_endings():
    """The odds of each (round, final state). Whoever acts first charges."""
    endings = Counter()
    for die in DIE:
        odds, first = {(WOUNDS, FOE_WOUNDS, False, 0): 1 / 12}, die + INITIATIVE >= FOE_INITIATIVE
        if first:
            odds = then(odds, lambda state: swing(state, charge=1))
            odds = then(then(odds, stand) if die >= 11 else odds, dodge)  # an Opportunity is an extra Maneuver
        else:
            odds = then(odds, lambda state: dodge(state, charge=1))
            odds = odds if die == 1 else then(odds, own_turn)  # a Catastrophic Failure costs the Action
        for round in range(1, 31):
            endings.update({(round, state): share for state, share in odds.items() if 0 in state[:2]})
            odds = {state: share for state, share in odds.items() if 0 not in state[:2]}
            odds = then(then(odds, own_turn), dodge) if first else then(then(odds, dodge), own_turn)
    return endings


def simulated(seed):
    foe = Adversary(
        id="foe",
        name="Foe",
        difficulty=FOE_DIFFICULTY,
        initiative=FOE_INITIATIVE,
        dodge=FOE_DODGE,
        evade=10,
        movement=4,
        wounds=FOE_WOUNDS,
        damage_reduction=FOE_ARMOR,
        attacks=(Attack(id="club", name="Club", difficulty=FOE_ATTACK),),
    )
    pack = Entries(
        weapons=(Weapon(id="sword", name="Sword", family="sword", skill="athletics", handling=-2, defense=1),),
        adversaries=(foe,),
        bars=(Bar(id="sword", name="Sword", damage=SWORD_BAR), Bar(id="foe/club", name="Club", damage=FOE_BAR)),
    )
    duel = Scenario(characters=(hero(holding={"sword": "main-hand"}),), groups=(Group(adversary="foe"),), packs=(pack,))
    study = Study(Request(scenario=duel, aim=80, seed=seed))
    series = study.next_after([])
    return study.play(series, range(series.fights))


@pytest.fixture(scope="module")
def tallies():
    return [simulated(seed) for seed in range(12)]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("worth", "estimate"),
    [
        pytest.param(lambda round, state: state[0] > 0, lambda tally: tally.winning, id="wins"),
        pytest.param(lambda round, state: state[0] == 0, lambda t: chance(t.anyone_dying, t.fights), id="dying"),
        pytest.param(lambda round, state: round, lambda tally: mean(tally.rounds), id="rounds"),
        pytest.param(lambda round, state: WOUNDS - state[0], lambda t: mean(t.tolls[0].wounds_lost), id="wounds"),
    ],
)
def test_a_duel_agrees_with_the_exact_odds_within_its_margin(tallies, worth, estimate):
    endings = exact_endings()
    assert sum(endings.values()) == pytest.approx(1, abs=1e-5)
    exact = sum(share * worth(*ending) for ending, share in endings.items())
    estimates = [estimate(tally) for tally in tallies]

    # One 95% interval in twenty misses. Twelve runs together are about 3.5 times as sharp as one.
    assert sum(each.low <= exact <= each.high for each in estimates) >= 9
    assert sum(each.value for each in estimates) / 12 == pytest.approx(exact, abs=estimates[0].margin / 2)


def test_the_duel_is_close_and_uses_only_the_entered_bars(tallies):
    assert 0.3 < tallies[0].winning.value < 0.7
    assert (tallies[0].house_bars, tallies[0].entered_bars) == ((), ("Foe: Club", "Sword"))
