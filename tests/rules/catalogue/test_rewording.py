"""Words are not identity: the rules give the same numbers however the catalogue is worded."""

import json
from dataclasses import fields, is_dataclass, replace
from random import Random
from typing import get_args

import pytest

from characters import alone
from fights import Table, hero, played, random_character, random_order
from vulcania.activities.calls import calls
from vulcania.activities.campaign.encounters import at_rank
from vulcania.activities.sheet.uses import Use, usable
from vulcania.catalogue.book import DATA
from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.editing import copy_of
from vulcania.catalogue.effects import Feature
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS, Entries
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.character import ActiveCondition, Possession
from vulcania.character.rolls import attack_test, indicator_test, skill_test
from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.character.state import used_up_by
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS, SKILLS
from vulcania.core.stored import read, write
from vulcania.engine.play import preview
from vulcania.engine.state.command import Answer
from wandering import SeededDice

WORDS = ("name", "summary", "ask", "text")


def reworded(part):
    """Everything is called the same, so a rule that tells things apart by their words goes wrong."""
    if isinstance(part, tuple):
        return tuple(map(reworded, part))
    if not is_dataclass(part):
        return part
    values = {each.name: getattr(part, each.name) for each in fields(part) if each.init}
    return replace(part, **{key: old and "Thing" if key in WORDS else reworded(old) for key, old in values.items()})


@pytest.fixture(scope="module")
def things():
    return Catalogue([Entries(**{kind: reworded(tuple(BOOK.shelf(kind))) for kind in KINDS})])


def numbers(sheet):
    rolled = (held for held in usable(sheet.in_force) if held.effect.test)
    uses = [Use(who=sheet.character.id, key=held.key, possession=held.source.possession, amount=1) for held in rolled]
    tests = [
        *(skill_test(sheet, skill) for skill in SKILLS),
        *(indicator_test(sheet, indicator) for indicator in ROLLED_WITH),
        *(attack_test(sheet, weapon) for weapon in sheet.weapons),
        *filter(None, (preview(alone(sheet), use, waived=True).test for use in uses)),
    ]
    return (
        [total.value for total in (sheet.wounds, sheet.movement, sheet.defense, sheet.damage_reduction)],
        [(test.bonus.value, test.difficulty, [term.toggle for term in test.bonus.toggles]) for test in tests],
        [[test.bonus.about(topic).value for topic in get_args(Topic)] for test in tests],
        [[each.id for each in sheet.conditions if used_up_by(test, each)] for test in tests],
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_sheet_keeps_its_numbers(things, seed):
    rng = Random(seed)
    waiting = [each for each in BOOK.conditions if each.lasts == "next-test"]
    conditions = (ActiveCondition(condition=each.id) for each in (*waiting, *rng.sample([*BOOK.conditions], 6)))
    character = replace(random_character(rng, seed), conditions=tuple(conditions))
    assert numbers(Sheet(character, things)) == numbers(Sheet(character, BOOK))


def fought(catalogue, seed):
    """Give a fight random orders and answers. List each refusal, and the rolls and everyone's state after the rest."""
    rng = Random(seed)
    party = [random_character(rng, number) for number in range(3)]
    table = Table(party, *(each.id for each in rng.sample([*BOOK.adversaries], 3)), catalogue=catalogue)
    dice, course = SeededDice(Random(seed)), []
    for _ in range(80):
        ask = table.fight.ask
        answer = ask and Answer(key=rng.choice(ask.options).key if ask.options else "9")
        try:
            table.state = played(table.state, answer or random_order(rng, table.state), dice)
        except Refusal:
            course.append("refused")
            continue
        thrown = table.fight.script.thrown if table.fight.script else ()
        course += [(each.roll.total, each.roll.test.difficulty, len(each.offers)) for each in thrown]
        course += [(each.wounds_left, each.status, each.stats.suffers) for each in table.scene.fighters.values()]
    return course


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_takes_the_same_course(things, seed):
    course = fought(BOOK, seed)
    assert course.count("refused") < 70
    assert fought(things, seed) == course


def test_conditioning_lifts_only_the_shields_penalty(things):
    held = (Possession(item="scimitar", place="main-hand"), Possession(item="shield", place="off-hand"))
    slow = Entry(id="slow", name="Thing", features=read(SLOW, tuple[Feature, ...]))
    legionary = hero(arts=("legionary",), equipment=held, trait="slow", homebrew=Entries(traits=(slow,)))
    assert Sheet(legionary, things).movement.value == 4 - 1


SLOW = [{"name": "Thing", "effects": [{"kind": "modifier", "to": ["movement"], "value": -1}]}]


def test_a_call_switches_on_the_toggles_of_its_topic(things):
    sheet = Sheet(hero(arts=("investigator",)), things)
    plain, searching = (calls.Call(skills=("analysis",), about=topic) for topic in (None, "searching"))
    assert calls.test_for(searching, sheet).bonus.value == calls.test_for(plain, sheet).bonus.value + 2


def test_an_adversary_keeps_its_other_ranks(things):
    for block in BOOK.adversaries:
        for rank in RANKS:
            assert at_rank(things.adversaries[block.id], rank, things).id == at_rank(block, rank, BOOK).id
    copy = copy_of(BOOK.adversaries["brute-newbie"])
    assert at_rank(copy, "expert", BOOK) is copy


def test_the_book_spells_out_each_features_id():
    for file in DATA.rglob("*.json"):
        entries = json.loads(file.read_bytes())
        for entry in entries if isinstance(entries, list) else ():
            ids = [feature["id"] for feature in entry.get("features", ())]
            assert len({*ids}) == len(ids), entry["id"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_feature_without_an_id_gets_one_that_outlives_its_name(kind):
    model = next(iter(BOOK.shelf(kind)), None) or KINDS[kind](id="bar", name="Bar", damage=(1,) * 12)
    written = [{"name": "Heal"}, {"name": "Heal+"}, {"name": "\N{FIRE}"}, {"id": "heal-2", "name": "Mend"}]
    entry = read(write(model) | {"features": written}, KINDS[kind])
    saved = write(entry)
    for feature in saved["features"]:
        feature["name"] = "Thing"
    assert [each.id for each in read(saved, KINDS[kind]).features] == ["heal", "heal-3", "feature", "heal-2"]
