"""Doses and charges that are made or loaded beforehand, in a fight."""

import pytest

from fights import Table, hero
from vulcania.character.character import Possession
from vulcania.core.refusal import Refusal


def against_brutes(character):
    return Table([character], "brute-newbie", "brute-newbie").start(10)


def architect():
    return against_brutes(hero(arts=("entropic-architect", "biopsist-architect"), skill_points={"handicraft": 9}))


def test_a_bottled_toxin_is_thrown_over_an_area_next_round():
    table = architect().use("Detonate Mutagens and Toxins", item="vecordia", dice=[9]).end(3)
    table.use("Throw It", "a1", "a2", dice=[9])
    assert table.roll.test.difficulty == 10  # 8 + the targets (p. 165)
    assert [table.suffers(id) for id in ("adoorn", "a1", "a2")] == [set(), {"disoriented"}, {"disoriented"}]


def test_an_unthrown_bomb_goes_off_at_the_end_of_the_next_round():
    table = architect().use("Instant Creation", item="flagrant", dice=[9]).end(3)
    assert table["adoorn"].wounds_lost == 0
    assert table.end().choose()["adoorn"].wounds_lost == 2


def test_an_aculeus_delivers_what_was_synthesized():
    table = against_brutes(hero(holding={"aculeus": "main-hand"}, arts=("master-biopsist",)))
    table.use("Synthesize", item="sopor", dice=[9]).end(3).attack("aculeus", "a1", dice=[10])
    assert ("asleep" in table.suffers("a1"), table.suffers("adoorn")) == (True, set())


def test_a_belt_makes_only_its_own_dose_free():
    belt = Possession(item="cingulum", place="worn", doses=("potio",))
    table = against_brutes(hero(equipment=(belt, Possession(item="potio"), Possession(item="cortex"))))
    assert table.use("Potio", dice=[5]).fight.progress.turns[-1].actions == 1
    assert table.use("Cortex", dice=[7]).fight.progress.turns[-1].actions == 0


@pytest.mark.parametrize("doses", [("sopor",), ()])
def test_a_drone_injects_from_its_capsule(doses):
    drone = (Possession(id="drone", item="drone", doses=doses), Possession(item="graft-injector", fitted_to="drone"))
    table = against_brutes(hero(arts=("magister-omega",), equipment=(*drone, Possession(item="sopor", quantity=2))))
    table.use("Assistant Mechanic")
    if doses:
        table.use("Inject a Foe", "a1", dice=[10])
        assert ("asleep" in table.suffers("a1"), table["adoorn"].character.possession("drone").doses) == (True, ())
    else:
        with pytest.raises(Refusal, match="no Toxin loaded"):
            table.use("Inject a Foe", "a1", dice=[10])


def test_extended_touch_is_1_harder_for_the_second_mind():
    def difficulty(*targets):
        table = against_brutes(hero(arts=("magister-psi", "primus-psi")))
        return table.use("Illusion", *targets, dice=[5] * len(targets)).roll.test.difficulty

    assert difficulty("a1", "a2") == difficulty("a1") + 1
