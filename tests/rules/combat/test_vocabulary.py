"""A word of the vocabulary works for any entry that declares it: the rules know words, never entries.

Each case gives a made-up Art one effect, and plays the same situation with the Art and without it.
"""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from drawn_fights import FOE
from fights import LooseTable, Table, hero, random_character, random_order
from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.pack import Entries
from vulcania.character.character import ActiveCondition
from vulcania.character.inventory import doses
from vulcania.character.rolls import skill_test
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania.dice.dice import RealDice
from vulcania.engine.state.command import Answer
from vulcania.engine.state.fighter import NumberNeeded
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR
from wandering import SeededDice

SWORD, PISTOL = {"machete": "main-hand"}, {"pistol": "main-hand"}
SHIELD = {next(each.id for each in BOOK.items if each.category == "shield" and each.features): "off-hand"}


class Duel(LooseTable):
    """Ann, who has the Art, then Bo, against two foes whom anything but a natural 1 hits. No map, and no melee yet."""

    unnamed_die = 5

    def __init__(self, effects, holding=SWORD, **changes):
        art = {"id": "knack", "name": "Knack", "type": "combat", "school": "Test", "price": 0}
        pack = read({"arts": [art | {"features": [{"name": "Knack", "effects": effects}]}]}, Entries)
        party = [hero("Ann", holding, arts=("knack",), **changes), hero("Bo", SWORD, arts=())]
        super().__init__(party, FOE, FOE, catalogue=Catalogue([pack]))
        self.weapon = next(iter(holding), "unarmed")

    def begun(self):
        return self.start(10, 9)

    def strike(self, die=5, **details):
        return self.attack(self.weapon, "a1", dice=[die], **details).settled()

    def struck(self, arm=FOE.attacks[0].id, die=1):
        return self.skip_to("a1").attack(arm, "ann", dice=[die]).settled()

    def settled(self):
        while self.fight.ask:
            self.answer(self.fight.ask.default)
        return self

    @property
    def sheet(self):
        return self["ann"].sheet

    def allows(self, *orders):
        try:
            for verb, details in orders:
                self.do(verb, *details.pop("targets", ()), **details).settled()
        except Refusal:
            return False
        return True


def strikes(duel):
    return ("attack", {"arm": duel.weapon, "targets": ("a1",)})


def movement(duel):
    return duel.sheet.indicator("movement").value


def shot_skill(duel):
    return duel.strike().roll.test.skill


def natural_1_with_a_mutagen(duel):
    roll = skill_test(duel.sheet, "resistance").against(10).roll(RealDice([1]))
    return doses.reaction(duel.sheet, BOOK.items["celeritas"], roll)


def jams(duel):
    duel.begun().attack("pistol", "a1", dice=[1])
    return any("jam" in option.label.lower() for option in duel.fight.ask.options)


def reloads_in_one_round(duel):
    duel.edit("ann", equipment=(replace(duel.character("ann").equipment[0], shots_fired=1),))
    return duel.begun().do("reload", arm=duel.weapon).character("ann").equipment[0].shots_fired == 0


def friend_has_advantage(duel):
    duel.edit("bo", equipment=hero("Bo", PISTOL).equipment).do("set-engaged", "a1", who="ann").begun().end()
    before = duel.fight.log
    duel.attack("pistol", "a1", ways=("aim",)).settled()
    return any("Advantage" in line.text for line in duel.fight.log[len(before) :])


def rule(name, amount=0):
    return [{"kind": "rule", "rule": name, "amount": amount}]


# The rule, its amount, how Ann starts, what is looked at, and what that is without the rule and with it.
RULES = [
    ("double-movement", 0, {}, movement, 4, 8),
    ("quarter-movement", 0, {}, movement, 4, 1),
    ("cannot-see", 0, {"holding": PISTOL}, lambda d: shot_skill(d.begun()), "senses", "luck"),
    ("short-sight", 2, {"holding": PISTOL}, lambda d: shot_skill(d.begun()), "senses", "luck"),
    ("sees-in-the-dark", 0, {"holding": PISTOL}, lambda d: shot_skill(d.do("set-scene", setting="dark").begun()),
     "luck", "senses"),
    ("throws-with-handicraft", 0, {"holding": {"shandian": "main-hand"}},
     lambda d: shot_skill(d.begun()) == "handicraft", False, True),
    ("shots-fail", 0, {"holding": PISTOL}, lambda d: d.begun().allows(strikes(d)), True, False),
    ("may-unload", 3, {"holding": PISTOL},
     lambda d: d.begun().allows(("attack", strikes(d)[1] | {"ways": ("unload",)})), False, True),
    ("never-jams", 0, {"holding": PISTOL}, jams, True, False),
    ("quick-reload", 0, {"holding": PISTOL}, reloads_in_one_round, False, True),
    ("free-draw", 0, {"holding": {"machete": "carried"}},
     lambda d: d.begun().allows(("move", {}), strikes(d)), False, True),
    ("moves-per-round", 1, {}, lambda d: d.begun().allows(("move", {}), ("move", {})), True, False),
    ("free-prepare", 0, {}, lambda d: d.begun().allows(("move", {}), ("prepare", {})), False, True),
    ("agility-while-moving", 0, {},
     lambda d: d.begun().allows(("test", {"skill": "agility", "amount": 5}), ("test", {"skill": "luck", "amount": 5})),
     False, True),
    ("may-skip-initiative", 0, {}, lambda d: d.allows(("initiative", {"targets": ("ann",)})), False, True),
    ("enemies-grant-advantage", 0, {}, friend_has_advantage, False, True),
    ("defers-dying", 0, {"wounds_lost": 6}, lambda d: d.begun().struck()["ann"].standing, False, True),
    ("free-cover-fire", 0, {"holding": PISTOL},
     lambda d: d.begun().allows(("cover-fire", strikes(d)[1]), strikes(d)), False, True),
    # Without the rule, the first die says whom the shot finds (p. 115).
    ("shoots-into-melee", 0, {"holding": PISTOL},
     lambda d: d.do("set-engaged", "a1", who="bo").begun().strike(2, ways=("no-aim",)).roll.die != 2,
     True, False),
    ("no-shield-penalty", 0, {"holding": SWORD | SHIELD}, lambda d: movement(d) < 4, True, False),
    ("senses-fail", 0, {}, lambda d: skill_test(d.sheet, "senses").against(5).roll(RealDice([10])).success,
     True, False),
    ("poison-immunity", 99, {},
     lambda d: doses.shrugs_off(d.sheet, next(each for each in BOOK.items if each.category == "poison")), False, True),
    ("safe-second-dose", 0, {"recent_doses": {"celeritas": 60}},
     lambda d: doses.is_second_dose(d.sheet, BOOK.items["celeritas"]), True, False),
    ("no-mutagen-catastrophe", 0, {}, lambda d: natural_1_with_a_mutagen(d) == "as-rolled", True, False),
]  # fmt: skip


@pytest.mark.parametrize(("name", "amount", "start", "seen", "plain", "changed"), RULES, ids=[r[0] for r in RULES])
def test_a_rule_changes_what_it_says(name, amount, start, seen, plain, changed):
    assert (seen(Duel([], **start)), seen(Duel(rule(name, amount), **start))) == (plain, changed)


def engaged(duel, *foes):
    for foe in foes:
        duel.do("set-engaged", foe, who="ann")
    return duel


def suffering(duel, condition):
    return duel.begun().do("inflict", who="a1", condition=condition).strike()


def plain_attack(duel):
    return duel.begun().strike()


# The fact, what Ann holds, an attack of which it is true, and what she holds for a plain attack of which it is not.
FACTS = [
    ("melee", SWORD, plain_attack, PISTOL),
    ("ranged", PISTOL, plain_attack, SWORD),
    ("firearm", PISTOL, plain_attack, {"shandian": "main-hand"}),
    ("pistol", PISTOL, plain_attack, {"rifle": "both-hands"}),
    ("rifle", {"rifle": "both-hands"}, plain_attack, PISTOL),
    ("thrown", {"shandian": "main-hand"}, plain_attack, PISTOL),
    ("unarmed", {}, plain_attack, SWORD),
    ("shield", SWORD | SHIELD, plain_attack, SWORD),
    ("aimed", PISTOL, lambda d: d.begun().strike(ways=("aim",)), PISTOL),
    ("charging", SWORD, lambda d: d.begun().strike(ways=("charge",)), SWORD),
    ("non-lethal", SWORD, lambda d: d.begun().strike(ways=("non-lethal",)), SWORD),
    ("within-3", PISTOL, lambda d: d.begun().strike(ways=("close",)), PISTOL),
    ("unloading", PISTOL, lambda d: d.begun().strike(ways=("unload",), waived=True), PISTOL),
    ("outnumbered", SWORD, lambda d: plain_attack(engaged(d, "a1", "a2")), SWORD),
    ("target-prone", SWORD, lambda d: suffering(d, "prone"), SWORD),
    ("target-disoriented", SWORD, lambda d: suffering(d, "disoriented"), SWORD),
    ("target-unbalanced", SWORD, lambda d: suffering(d, "unbalanced"), SWORD),
]  # fmt: skip


def bonus_when(fact):
    return [{"kind": "modifier", "to": ["attack"], "value": 5, "when": [fact]}]


def gain(fact, holding, attack):
    with_art, without = (attack(Duel(effects, holding)).roll.test.bonus.value for effects in (bonus_when(fact), []))
    return with_art - without


@pytest.mark.parametrize(("fact", "holding", "attack", "otherwise"), FACTS, ids=[each[0] for each in FACTS])
def test_a_bonus_counts_only_while_its_fact_holds(fact, holding, attack, otherwise):
    assert (gain(fact, holding, attack), gain(fact, otherwise, plain_attack)) == (5, 0)


def test_a_bonus_for_the_unsurprised_is_lost_to_surprise():
    def initiative(effects, *conditions):
        duel = Duel(effects, conditions=tuple(ActiveCondition(condition=each) for each in conditions))
        return duel.sheet.indicator("initiative").value

    alert = [{"kind": "modifier", "to": ["initiative"], "value": 5, "when": ["not-surprised"]}]
    assert initiative(alert) - initiative([]) == 5
    assert initiative(alert, "surprised") == initiative([], "surprised")


def test_a_second_enemy_in_melee_ends_a_bonus_against_a_single_opponent():
    assert gain("single-opponent", SWORD, plain_attack) == 5
    assert gain("single-opponent", SWORD, lambda duel: plain_attack(engaged(duel, "a1", "a2"))) == 0


SHOT = FOE.attacks[1].id
# The moment, something that brings it, and something that does not.
MOMENTS = [
    ("hit", plain_attack, Duel.begun),
    ("kill", lambda d: d.begun().do("set-wounds", who="a1", amount=1).strike(), plain_attack),
    ("struck", lambda d: d.begun().struck(SHOT, 1), lambda d: d.begun().struck(SHOT, 9)),
    ("struck-in-melee", lambda d: d.begun().struck(), lambda d: d.begun().struck(SHOT)),
    ("hurt", lambda d: d.begun().struck(), lambda d: d.begun().struck(die=9)),
    ("fight-start", Duel.begun, lambda d: d),
    ("first-near", Duel.begun, lambda d: d),
    ("turn-start", lambda d: d.start(2, 9).skip_to("ann"), lambda d: d.start(2, 9)),
]


@pytest.mark.parametrize(("moment", "brings", "spares"), MOMENTS, ids=[each[0] for each in MOMENTS])
def test_a_response_happens_at_its_moment_and_no_other(moment, brings, spares):
    response = [{"kind": "response", "on": moment, "steps": [{"do": "tell", "text": "A bell rings."}]}]
    rang = (any("A bell rings." in line.text for line in play(Duel(response)).fight.log) for play in (brings, spares))
    assert tuple(rang) == (True, False)


def transcript(party, blocks, catalogue, seed):
    """Everyone's Wounds and conditions after each of a run of seeded orders."""
    chance = random.Random(seed)
    table, dice, seen = Table(party, *blocks, catalogue=catalogue), SeededDice(chance), []
    for _ in range(40):
        command = Answer(key=ask.default) if (ask := table.fight.ask) else random_order(chance, table.state)
        with suppress(Refusal, NumberNeeded):
            table.state = apply(table.state, NARRATOR, command, dice).state
        seen.append([(each.wounds_lost, each.stats.suffers) for each in table.scene.fighters.values()])
    return seen


def twin(entry):
    return replace(entry, id=f"{entry.id}-twin")


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_goes_the_same_way_with_copies_of_its_entries_under_other_ids(seed):
    chance = random.Random(seed)
    party = [random_character(chance, number) for number in range(2)]
    party = [replace(each, arts=tuple(sorted(each.arts))) for each in party]
    blocks = chance.sample([each for each in BOOK.adversaries if each.wounds and each.initiative], 2)
    pack = Entries(**{kind: tuple(map(twin, BOOK.shelf(kind))) for kind in ("arts", "weapons")})
    copies = [
        replace(
            each,
            arts=tuple(f"{art}-twin" for art in each.arts),
            equipment=tuple(
                replace(own, item=own.item + "-twin" * (own.item in BOOK.weapons)) for own in each.equipment
            ),
        )
        for each in party
    ]
    played = transcript(party, blocks, BOOK, seed)
    assert played[0] != played[-1]
    assert transcript(copies, [*map(twin, blocks)], Catalogue([pack]), seed) == played
