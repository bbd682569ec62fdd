"""Each creature's own Opportunities, fired by a natural 1, against what its block says (pp. 351-379, 409).

Ann rolls the 1, and every other die is a 10 that succeeds. An outcome is what the Opportunity adds to the same roll
with nothing spent on it, so no damage bar comes into it.
"""

from copy import copy
from dataclasses import replace
from itertools import chain, repeat

import pytest

from fights import Table, hero, played
from vulcania.activities.fights.fight_setup import with_map
from vulcania.activities.fights.summary import without_the_fight
from vulcania.battlefield.field import blank
from vulcania.battlefield.grid import distance
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Opportunity
from vulcania.dice.dice import RealDice
from vulcania.engine.state.command import Answer
from vulcania.engine.state.orders import Order

STRUCK, SHOT, SWINGS, SHOOTS = "Ann is struck", "Ann is shot", "Ann swings", "Ann shoots"
IN_MELEE = {"a1": (5, 10), "a2": (3, 10), "ann": (6, 10), "bo": (6, 11), "cy": (5, 2)}
APART = IN_MELEE | {"ann": (10, 10), "bo": (7, 12)}

# `ann`, `bo` and `cy` are the damage and the condition that each suffers. `thrown` is how far Ann goes, `free` how far
# the creature may move, and `attacks` the Difficulties of its further attacks. As Ann's next turn starts, she `bleeds`
# or Tests to `escape`: the Skill, the Difficulty and the damage on a Failure.
BOOK_SAYS = [
    ("abomination-heroic", "Vomit", STRUCK, {"ann": (1, "disoriented")}),
    ("abomination-heroic", "Assimilation", STRUCK, {"ann": (0, "immobilized"), "escape": ("brawl", 17, 0)}),
    ("baboon-newbie", "Curiosity", STRUCK, {"loses": "crux"}),
    ("belileev-veteran", "Dismember", STRUCK, {"ann": (2, "dazed")}),
    ("belileev-veteran", "Disarm", SWINGS, {"drops": "machete"}),
    ("bison-expert", "Gore", STRUCK, {"ann": (0, "prone"), "thrown": 2}),
    ("black-bear-heroic", "Hemorrhaging Bite", STRUCK, {"ann": (0, "bleeding"), "bleeds": 1}),
    ("black-bear-heroic", "Mighty Slap", SWINGS, {"ann": (0, "disoriented"), "thrown": 2}),
    ("blonde-chimpanzee-newbie", "Disarm", STRUCK, {"drops": "machete"}),
    ("blonde-chimpanzee-newbie", "Theft", SHOOTS, {"bo": (2,), "drops": "pistol"}),
    ("blue-badger-expert", "Electrical Discharge", STRUCK, {"bo": (1,)}),
    ("boar-newbie", "Trample", STRUCK, {"ann": (1, "prone"), "attacks": [10]}),
    ("camel-newbie", "Spit", STRUCK, {"ann": (0, "blinded")}),
    ("cheetah-expert", "Take Down", STRUCK, {"ann": (0, "prone")}),
    ("cheetah-expert", "Pounce", SWINGS, {"free": 12}),
    ("corederojo-newbie", "Shove", STRUCK, {"ann": (0, "unbalanced"), "thrown": 2}),
    ("corederojo-newbie", "Ram", SWINGS, {"ann": (0, "prone"), "thrown": 3}),
    ("crocodile-expert", "Rend", STRUCK, {"ann": (1, "pinned"), "escape": ("brawl", 13, 1)}),
    ("digno-newbie", "Shove", STRUCK, {"ann": (0, "unbalanced")}),
    ("dog-newbie", "Shove", STRUCK, {"ann": (0, "unbalanced")}),
    ("double-headed-buitre-expert", "Distraction", STRUCK,
     {"ann": (0, "disoriented"), "bo": (0, "disoriented"), "free": 12}),
    ("double-headed-buitre-expert", "Turn and Dive", SHOOTS, {"attacks": [12, 14]}),
    ("elephant-heroic", "Distraction", STRUCK, {"ann": (0, "disoriented"), "bo": (0, "disoriented"), "free": 7}),
    ("elephant-heroic", "Sweep", STRUCK, {"ann": (0, "prone"), "bo": (0, "prone"), "thrown": 2}),
    ("ghiger-veteran", "Infestation", STRUCK, {"attacks": [14]}),
    ("ghiger-veteran", "Leap", SWINGS, {"free": 12}),
    ("hornmule-expert", "Ram", SWINGS, {"ann": (0, "prone"), "thrown": 3}),
    ("hornmule-expert", "Puppy Eyes", SHOOTS, {"ann": (0, "dazed")}),
    ("horse-newbie", "Kick", STRUCK, {"ann": (0, "disoriented"), "thrown": 2}),
    ("hyena-newbie", "Shove", STRUCK, {"ann": (0, "unbalanced")}),
    ("ilvrys-newbie", "Flurry of Slashes", STRUCK, {"ann": (0, "disoriented")}),
    ("ilvrys-newbie", "Pounce", SWINGS, {"free": 9}),
    ("osolobo-expert", "Intimidating Howl", STRUCK, {"ann": (0, "slowed"), "bo": (0, "slowed"), "cy": (0, "slowed")}),
    ("osolobo-expert", "Reactive Bite", SWINGS, {"ann": (1,)}),
    ("otus-expert", "Rend", STRUCK, {"ann": (1,)}),
    ("otus-expert", "Blinding Beak", SWINGS, {"ann": (0, "slowed")}),
    ("phoneutria-veteran", "Deadly Poison", STRUCK, {"ann": (1, "deadly-poison"), "escape": ("resistance", 14, 2)}),
    ("phoneutria-veteran", "Vampire", STRUCK, {"heals": "the damage dealt"}),
    ("phoneutria-veteran", "Retreat", SWINGS, {"free": 2 * 7}),
    ("pifu-humped-gorilla-expert", "Punch", STRUCK, {"ann": (0, "dazed")}),
    ("pifu-humped-gorilla-expert", "Grapple", SWINGS, {"ann": (1, "unbalanced"), "bo": (1, "unbalanced")}),
    ("purple-lizard-expert", "Push", STRUCK, {"ann": (0, "unbalanced"), "thrown": 2}),
    ("purple-lizard-expert", "Sweep", SWINGS, {"ann": (0, "prone")}),
    ("python-newbie", "Constrict", STRUCK, {"ann": (0, "immobilized"), "escape": ("brawl", 15, 1)}),
    ("python-newbie", "Retreat", SWINGS, {"free": 6}),
    ("rhinoceros-veteran", "Impale", STRUCK, {"ann": (1,), "thrown": 2}),
    ("rhinoceros-veteran", "Murderous Intent", SHOOTS, {"attacks": [14]}),
    ("rokrok-expert", "Painful Lunge", STRUCK, {"ann": (0, "slowed")}),
    ("royal-hawk-newbie", "Beak", SWINGS, {"ann": (1,)}),
    ("skerpien-heroic", "Paralyzing Poison", STRUCK, {"ann": (0, "immobilized"), "escape": ("resistance", 17, 0)}),
    ("skerpien-heroic", "Grab", STRUCK, {"ann": (0, "immobilized"), "escape": ("brawl", 19, 1)}),
    ("skerpien-hatchling-heroic", "Paralyzing Poison", STRUCK,
     {"ann": (0, "immobilized"), "escape": ("resistance", 15, 0)}),
    ("tiger-expert", "Dismember", STRUCK, {"ann": (2, "dazed")}),
    ("tiger-expert", "Pounce", SWINGS, {"free": 9}),
    ("tobimasyi-expert", "Debilitating Poison", STRUCK,
     {"ann": (0, "debilitating-poison"), "escape": ("resistance", 13, 0)}),
    ("tobimasyi-expert", "Hemorrhage", STRUCK, {"ann": (0, "dazed")}),
    ("tobimasyi-expert", "Focus", SWINGS, {"ann": (1, "debilitating-poison"), "escape": ("resistance", 13, 0)}),
    ("ying-newbie", "Rend", STRUCK, {"ann": (1,)}),
    ("ying-newbie", "Pierce", SWINGS, {"ann": (0, "slowed")}),
    ("whaanpa-heroic", "Hemorrhaging Bite", STRUCK, {"ann": (0, "bleeding"), "bleeds": 1}),
    ("whaanpa-heroic", "Human Club", SWINGS, {"ann": (0, "pinned"), "escape": ("brawl", 18, 1)}),
    ("wolf-newbie", "Shove", STRUCK, {"ann": (0, "unbalanced")}),
    ("butcher-whale-heroic", "Hemorrhaging Bite", STRUCK, {"ann": (0, "bleeding-badly"), "bleeds": 2}),
    ("butcher-whale-heroic", "Tail Swipe", SWINGS, {"ann": (0, "slowed"), "bo": (0, "slowed")}),
    ("giant-squid-expert", "Bite", STRUCK, {"ann": (0, "slowed")}),
    ("giant-squid-expert", "Ink Cloud", SWINGS, {"ann": (0, "blinded"), "bo": (0, "blinded"), "free": 6}),
    ("jellyfish-newbie", "Debilitating Poison", STRUCK,
     {"ann": (0, "debilitating-poison"), "escape": ("resistance", 13, 0)}),
    ("jellyfish-newbie", "Chromatic Illusion", STRUCK, {"ann": (0, "disoriented")}),
    ("jellyfish-newbie", "Stinging Touch", SWINGS,
     {"ann": (0, "debilitating-poison"), "escape": ("resistance", 13, 0)}),
    ("oktopus-heroic", "Constriction", STRUCK, {"ann": (0, "immobilized"), "escape": ("brawl", 19, 2)}),
    ("oktopus-heroic", "Sweep", SWINGS, {"ann": (0, "prone"), "bo": (0, "prone"), "thrown": 2}),
    ("scorpion-fish-expert", "Paralyzing Poison", STRUCK, {"ann": (0, "immobilized"), "escape": ("resistance", 16, 0)}),
    ("piranha-veteran", "Hemorrhaging Bite", STRUCK, {"ann": (0, "bleeding"), "bleeds": 1}),
    ("dokton", "Constrict", STRUCK, {"ann": (0, "immobilized"), "escape": ("brawl", 13, 1)}),
    ("dokton", "Counterattack", SWINGS, {"attacks": [11] * 4}),
    ("dokton", "Meat Shield", SHOOTS, {"bo": (1, "prone")}),
    ("captain-edgard", "Dirty Trick", STRUCK, {"ann": (0, "slowed")}),
    ("captain-edgard", "Help", SWINGS, {"helped": True}),
    ("captain-edgard", "Hamstring", SHOT, {"ann": (0, "hobbled")}),
    ("captain-edgard", "Oi! Got Somethin' to Tell Ya!", SHOOTS, {"ann": (1,), "thrown": 4}),
]  # fmt: skip


def play(table, verb, *targets, die=10, **details):
    dice = RealDice(chain([die], repeat(10)))
    table.state = played(table.state, Order(do=verb, targets=targets, **details), dice)


def pick(table, label, die=10):
    key = next(each.key for each in table.fight.ask.options if each.label.endswith(label) and not each.rare)
    table.state = played(table.state, Answer(key=key), RealDice(repeat(die)))


def after_a_one(id, moment, gear=("crux", "potio"), **squares):
    """The fight as it waits for the Narrator's choice. The creature is hurt, and has a dog at its back."""
    block = BOOK.adversaries[id]
    features = tuple(each for each in block.features if each.name not in ("Fear", "Terror"))
    creature = replace(block, wounds=20, initiative=2, features=features)
    weapon = "pistol" if moment == SHOOTS else "machete"
    party = [hero("Ann", {weapon: "main-hand"} | dict.fromkeys(gear, "carried")), hero("Bo", {}), hero("Cy", {})]
    # No Art that shrugs off a condition, and Wounds enough to outlast any of it.
    party = [replace(each, arts=(), growth={"resistance": 12}) for each in party]
    table = Table(party, creature, replace(BOOK.adversaries["dog-newbie"], initiative=1))
    places = (IN_MELEE if moment in (STRUCK, SWINGS) else APART) | squares
    table.state = with_map(table.state, replace(blank(20, 20), positions=places))
    for who in ("ann", "bo", "cy"):
        table.do("set-number", who=who, number="dodge", amount=12)
    table.do("set-number", who="ann", number="resistance", amount=3)
    table.do("set-wounds", who="a1", amount=10).start(10, 9, 8)
    if moment in (SWINGS, SHOOTS):
        play(table, "attack", "a1", arm=weapon, die=1)
    else:
        attack = next(each for each in block.attacks if each.ranged == (moment == SHOT))
        play(table.end(3), "attack", "ann", arm=attack.id, die=1)
    return table


def spent_on(label, table):
    table = copy(table)
    pick(table, label)
    if table.fight.ask and table.fight.ask.about == "whom":
        pick(table, "Bo")
    assert table.fight.ask is None
    return table


def outcome(table, plain):
    seen, ann, field = {}, table["ann"], table.fight.battlefield
    for who in ("ann", "bo", "cy"):
        damage, suffers = table[who].wounds_lost - plain[who].wounds_lost, table.suffers(who)
        if damage or suffers:
            seen[who] = (damage, *(suffers & {"immobilized", "pinned"} or sorted(suffers)))
    further = table.fight.script.thrown[len(plain.fight.script.thrown) :]
    healed = plain["a1"].wounds_lost - table["a1"].wounds_lost
    carried = {each.item for each in ann.character.equipment if each.place == "carried"}
    seen |= {
        "thrown": distance(field.positions["ann"], plain.fight.battlefield.positions["ann"]),
        "free": sum(turn.steps for turn in table.fight.progress.turns if turn.who == "a1" and turn.slips),
        "attacks": [each.roll.test.difficulty for each in further],
        "heals": healed and ("the damage dealt" if healed == ann.wounds_lost else healed),
        "helped": field.adjacent("a2", "ann"),
        "drops": "".join(
            each.item
            for each in without_the_fight(table.state).characters["ann"].equipment
            if each.item in carried and each.place != "carried"
        ),
        "loses": "".join(
            {e.item for e in without_the_fight(table.state).characters["ann"].equipment}
            - {e.item for e in ann.character.equipment}
        ),
    }
    return {name: value for name, value in (seen | next_turn(table)).items() if value}


def next_turn(table, die=2):
    before = table["ann"].wounds_lost
    while table.fight.progress.round == 1:
        play(table, "end-turn", die=die)
        if table.fight.ask:
            pick(table, "Bo")
    damage = table["ann"].wounds_lost - before
    if not table.fight.script or len(table.fight.script.commands) > 1:  # the last turn began with no roll
        return {"bleeds": damage}
    return {"escape": (table.roll.test.skill, table.roll.test.difficulty, damage)}


@pytest.mark.parametrize(("id", "name", "moment", "expected"), BOOK_SAYS, ids=[f"{a}: {b}" for a, b, *_ in BOOK_SAYS])
def test_an_opportunity_does_what_its_block_says(id, name, moment, expected):
    table = after_a_one(id, moment)
    plain = spent_on("jams" if moment == SHOOTS else "Something else", table)
    assert outcome(spent_on(name, table), plain) == expected


def test_the_table_has_every_opportunity_of_these_blocks():
    printed = {
        (block.id, feature.name)
        for block in BOOK.adversaries
        if block.page >= 351
        for feature in block.features
        if any(isinstance(effect, Opportunity) for effect in feature.effects)
    }
    assert printed == {(id, name) for id, name, *_ in BOOK_SAYS}


@pytest.mark.parametrize(
    ("id", "name", "moment"), [("boar-newbie", "Trample", STRUCK), ("rhinoceros-veteran", "Murderous Intent", SHOOTS)]
)
def test_a_charge_has_combat_advantage(id, name, moment):
    table = after_a_one(id, moment, bo=(13, 14))
    for label in (name, "Bo"):
        if table.fight.ask:
            pick(table, label, die=1)
            if table.fight.ask.about == "catastrophe":
                break
    assert "Combat Advantage: charge" in table.fight.ask.detail


@pytest.mark.parametrize(("square", "damage"), [((9, 10), 1), ((10, 10), 0)])
def test_the_abominations_vomit_carries_four_cubitus(square, damage):
    assert spent_on("Vomit", after_a_one("abomination-heroic", STRUCK, bo=square))["bo"].wounds_lost == damage


def test_the_baboon_takes_nothing_but_a_gizmo():
    ann = spent_on("Curiosity", after_a_one("baboon-newbie", STRUCK, gear=["potio"]))["ann"]
    assert [each.item for each in ann.character.equipment] == ["machete", "potio"]


def test_the_chimpanzee_shoots_the_guns_owner_if_no_one_else_is_nearer_and_out_of_melee():
    table = spent_on("Theft", after_a_one("blonde-chimpanzee-newbie", SHOOTS, bo=(5, 11)))
    assert [table[who].wounds_lost for who in ("ann", "bo", "cy")] == [2, 0, 0]


@pytest.mark.parametrize(("square", "damage"), [((1, 14), 1), ((10, 11), 0)])
def test_doktons_shield_is_within_four_cubitus_of_him(square, damage):
    assert spent_on("Meat Shield", after_a_one("dokton", SHOOTS, bo=square))["bo"].wounds_lost == damage


def test_whoever_breaks_doktons_hold_at_once_is_not_squeezed():
    table = spent_on("Constrict", after_a_one("dokton", STRUCK))
    assert next_turn(table, die=10) == {"escape": ("brawl", 13, 0)}
    assert table.suffers("ann") == set()


def test_the_ghigers_bite_leaves_an_egg_only_if_it_hits():
    assert "egg-host" not in spent_on("Infestation", after_a_one("ghiger-veteran", STRUCK)).suffers("ann")
    table = after_a_one("ghiger-veteran", STRUCK)
    pick(table, "Infestation", die=1)
    pick(table, "Something else")
    assert table.suffers("ann") == {"egg-host"}
