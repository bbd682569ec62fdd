"""Doses, Bombs and other Actions give the book's answer from the sheet, from the sheet in a fight, and in a fight."""

from dataclasses import replace
from fractions import Fraction

import pytest

from fights import Table, hero
from vulcania.activities.sheet.uses import Dosed, GiveDose, Use, usable
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania.character.inventory.companions import companions
from vulcania.character.inventory.trade import sell
from vulcania.core.refusal import Refusal
from vulcania.engine.play import preview
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.orders import Order

WAYS = ["sheet", "sheet in a fight", "fight"]
every_way = pytest.mark.parametrize("way", WAYS)


def seated(way, *characters):
    """Adoorn (7 Wounds, Resistance 6) and any friends. In a fight, it is his turn."""
    table = Table(characters, "brute-newbie")
    if way == "sheet":
        table.state = replace(table.state, saved=SavedScene())
        return table
    return table.start(*(10, 9)[: len(characters)])


def using(table, way, name, friend=""):
    adoorn = table["adoorn"]
    key, held = next((key, held) for key, held in adoorn.stats.powers.items() if held.source.entry.id == name)
    if way == "fight":
        return Order(do="use", who="adoorn", power=key, targets=(friend or "adoorn",) * (name != "bombard"))
    if friend:
        return GiveDose(who="adoorn", item=name, friend=friend)
    return Use(who="adoorn", key=held.key, possession=held.source.possession, amount=0)


def with_a(item, way, **changes):
    table = seated(way, hero(holding={item: "carried"}, **changes))
    return table, using(table, way, item)


@pytest.mark.parametrize("die", [1, 4, 12])
@pytest.mark.parametrize("dose", [each.id for each in BOOK.items if each.category in ("mutagen", "poison", "drug")])
def test_a_dose_leaves_the_same_character_whichever_way_it_is_taken(dose, die):
    found = []
    for way in WAYS:
        table, command = with_a(dose, way, wounds_lost=2)
        after = table.give(command, [die] * bool(preview(table.state, command).test)).character("adoorn")
        found.append(replace(after, conditions=tuple(replace(each, source="") for each in after.conditions)))
    assert found[0].equipment == ()
    assert found[0] == found[1] == found[2]


def test_a_potio_from_the_sheet_heals_in_the_fight_and_takes_the_action():
    table, potio = with_a("potio", "sheet in a fight", wounds_lost=2)
    table.give(potio, [5])
    assert (table["adoorn"].wounds_left, table.fight.progress.turns[-1].actions) == (6, 0)


def test_out_of_turn_the_sheet_still_works_and_the_log_says_so():
    table, potio = with_a("potio", "sheet in a fight", wounds_lost=2)
    table.end().give(potio, [5])
    assert (table["adoorn"].wounds_left, table.actor) == (6, "a1")
    assert [line.text for line in table.fight.log if line.override] == [
        "Adoorn acts from the sheet, outside the order of turns."
    ]


@every_way
def test_a_thrown_bombard_cannot_be_sold(way):
    table, bombard = with_a("bombard", way)
    table.give(replace(bombard, targets=("a1",)) if way == "fight" else bombard, [2])
    with pytest.raises(Refusal):
        sell(table["adoorn"].sheet, "bombard")


def test_a_one_round_mutagen_from_the_sheet_lasts_through_the_next_turn():
    table, furor = with_a("furor", "sheet in a fight")
    assert table.give(furor, [10]).end(2).fight.progress.turns[-1].actions == 2
    assert table.end(2).fight.progress.turns[-1].actions == 1


@every_way
@pytest.mark.parametrize("item", ["potio", "bombard"])
@pytest.mark.parametrize(("lost", "offered"), [(6, True), (5, False)])
def test_a_natural_1_that_would_take_the_last_wound_can_be_rerolled(way, item, lost, offered):
    table, command = with_a(item, way, wounds_lost=lost)
    table.give(
        replace(command, targets=("a1",)) if (way, item) == ("fight", "bombard") else command, [1] + [2] * offered
    )
    assert ("reroll" in [each.key for each in table.fight.script.thrown[0].offers]) == offered
    if offered:
        assert table.gear("reroll", [10], roll=0)["adoorn"].wounds_left == 1 + (item == "potio")


@every_way
def test_a_second_dose_shows_the_chance_of_an_11_or_12(way):
    table, potio = with_a("potio", way, wounds_lost=3, recent_doses={"potio": 30})
    assert preview(table.state, potio).test.chance == Fraction(2, 12)
    assert table.give(potio, [10])["adoorn"].wounds_left == 4


@every_way
@pytest.mark.parametrize(("minutes", "chance"), [((0,), 11), ((10, 10), 2), ((40, 15), 2), ((40, 25), 11)])
def test_a_human_subject_bears_two_doses_in_an_hour_and_not_three(way, minutes, chance):
    table = seated("sheet", hero(arts=("human-subject",), holding={"potio": "carried"}))
    for waited in minutes:
        table.give(Dosed(who="adoorn", item="potio"), [5]).edit("adoorn", recent_doses={"potio": 60 - waited})
    table = seated(way, table.character("adoorn"))
    potio = using(table, way, "potio")
    assert preview(table.state, potio).test.chance * 12 == chance
    table.give(potio, [1])
    assert ("unconscious" in table.suffers("adoorn"), table["adoorn"].wounds_left) == (chance == 2, 7)


@every_way
@pytest.mark.parametrize("item", ["potio", "bombard", "clipeus"])
def test_the_dying_use_nothing(way, item):
    table = seated(way, hero(holding={item: "worn" if item == "clipeus" else "carried"}))
    command = using(table, way, item)
    with pytest.raises(Refusal, match="Dying"):
        table.edit("adoorn", wounds_lost=7, luck_tested=True).give(
            replace(command, targets=("a1",)) if (way, item) == ("fight", "bombard") else command
        )


@every_way
def test_a_friend_can_give_the_dying_a_potio(way):
    table = seated(way, hero(holding={"potio": "carried"}), hero("Bo"))
    potio = using(table, way, "potio", "bo")
    table.edit("bo", wounds_lost=7, luck_tested=True).give(potio, [6])
    assert (table["bo"].wounds_left, table["bo"].status, table.character("adoorn").equipment) == (1, "standing", ())


@every_way
def test_a_master_of_poisons_makes_one_2_harder_to_resist(way):
    table = seated(way, hero(holding={"duravia": "carried"}, arts=("master-of-poisons",)), hero("Bo"))
    assert preview(table.state, using(table, way, "duravia", "bo")).test.difficulty == 10 + 2


@pytest.mark.parametrize(("die", "poisoned"), [(10, True), (2, False)])
def test_a_poison_is_forced_on_a_foe_by_brawl_against_dodge(die, poisoned):
    table = seated("fight", hero(holding={"widows-kiss": "carried"}, arts=()))
    table.give(using(table, "fight", "widows-kiss", "a1"), [die])
    assert (table.roll.test.skill, table.roll.test.difficulty) == ("brawl", BOOK.adversaries["brute-newbie"].dodge)
    assert (bool(table["a1"].conditions), table.character("adoorn").equipment) == (poisoned, ())


@pytest.mark.parametrize("way", WAYS[1:])
@pytest.mark.parametrize(("loaded", "actions"), [(("furor",), 2), ((), 0)])
def test_furor_from_a_cingulum_gives_its_action_at_once(way, loaded, actions):
    things = (Possession(item="cingulum", place="worn", doses=loaded), Possession(item="furor"))
    table = seated(way, hero(equipment=things))
    assert table.give(using(table, way, "furor"), [10]).fight.progress.turns[-1].actions == actions
    assert table.end(2).fight.progress.turns[-1].actions == 2


def test_a_silentium_muffles_its_own_markonist_on_the_sheet():
    grafts = (Possession(item=f"graft-{each}", fitted_to="drone") for each in ("inauris", "silentium"))
    table = seated("sheet", hero(arts=("magister-omega",), equipment=(Possession(id="drone", item="drone"), *grafts)))
    (drone,) = companions(table["adoorn"].sheet)
    held = next(each for each in usable(drone.in_force) if each.source.entry.id == "graft-silentium")
    table.give(Use(who="adoorn", key=held.key, possession=held.source.possession, companion="drone"))
    assert "muffled" in table.suffers("adoorn")
