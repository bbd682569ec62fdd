"""The book's examples of combat, replayed with their printed dice."""

from dataclasses import replace

import pytest

from fights import Table, crimson_spider_party, hero, skilled
from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal

BRUTE = BOOK.adversaries["brute-expert"]


def test_yanis_ambushes_erion_p110():
    erion = replace(BRUTE, id="erion", name="Erion", skills={"senses": 12})
    table = Table([skilled("Yanis", stealth=9), hero()], erion, "scum-newbie").do("ambush", who="yanis", dice=[5])
    assert (table.roll.total, table.roll.test.difficulty, table.roll.success) == (14, 12, True)
    assert table.suffers("a1") == {"surprised"}
    assert [(turn.who, turn.actions, turn.maneuvers) for turn in table.fight.progress.turns] == [
        ("adoorn", 1, 0),
        ("yanis", 1, 0),
    ]
    table.end(2)
    assert (table.fight.progress.phase, table.suffers("a1")) == ("opening", set())


def test_initiative_and_the_crystallus_p111():
    knife = Attack(id="crystallus", name="Crystallus", difficulty=12, ranged=True, range=6, weapon="crystallus")
    freeze = [each for each in BOOK.adversaries["scum-heroic"].features if each.name == "Freeze"]
    professor = Adversary(
        id="axproon", name="Axproon", initiative=15, evade=14, wounds=5, attacks=(knife,), features=(*freeze,)
    )
    zombie = replace(BOOK.adversaries["alchem-zombie-veteran"], name="Zombie", initiative=8, features=())
    party = [
        skilled("Faruk", {"pistol": "main-hand"}, discipline=6),
        skilled("Hitoshyi", discipline=3),
        skilled("Raag", discipline=3),
    ]
    table = Table(party, professor, zombie, zombie, zombie).start(12, 10, 5)
    assert [each.roll.total for each in table.fight.script.thrown] == [18, 13, 8]
    assert table.order == ["Faruk", "Axproon", "Hitoshyi", "Raag", "Zombie 1", "Zombie 2", "Zombie 3"]
    assert table.fight.progress.turns[0].maneuvers == 2

    table.attack("pistol", "a1", dice=[4]).end().attack("crystallus", "faruk", dice=[1]).choose("Freeze")
    assert table["faruk"].wounds_lost > 0 and "slowed" in table.suffers("faruk")
    assert table.order[0] == "Faruk"
    table.end(6)
    assert table.order == ["Axproon", "Hitoshyi", "Faruk", "Raag", "Zombie 1", "Zombie 2", "Zombie 3"]
    assert table.end(7).order[2] == "Faruk"


def test_four_gang_up_on_a_guard_p115():
    party = [hero(name) for name in ("Chana", "Nasturzio", "Vas", "Lamia")]
    table = Table(party, replace(BRUTE, wounds=20)).start(9, 8, 7, 7)
    for each in party:
        table.do("set-engaged", "a1", who=each.id)
    for _ in party:
        before = table["a1"].wounds_lost
        table.attack("machete", "a1", dice=[5])
        assert {term.name: term.value for term in table.roll.test.bonus.terms}["Ganging up"] == 2
        assert table["a1"].wounds_lost - before == 1 + 1
        table.end()


def test_the_crimson_spider_pp123_124():
    table = Table(crimson_spider_party(), BRUTE, BRUTE, BRUTE, BRUTE, "assassin-expert").start(12, 9, 7)
    assert [each.roll.total for each in table.fight.script.thrown] == [17, 12, 10]
    assert table.order == ["Chana", "The Assassin", "Lamia", "Vas", "Brute 1", "Brute 2", "Brute 3", "Brute 4"]

    table.do("move").do("aim").attack("pistol", "a1", dice=[6])
    assert (table.roll.total, table.roll.test.difficulty, table["a1"].wounds_lost) == (11, 10, 1)
    with pytest.raises(Refusal, match="no Maneuver left"):
        table.do("move")

    table.end().do("sneak", "chana", dice=[7])
    assert (table.roll.total, table.roll.test.difficulty) == (13, 15)
    table.attack("dagger", "chana", dice=[4])
    assert (table.roll.total, table.roll.test.difficulty, table["chana"].wounds_lost) == (8, 13, 3)
    table.gear("worsen").choose("Anticipate")
    assert (table["chana"].gears, table.scene.narrator_gears, table["chana"].wounds_lost) == (3, 2, 3)

    table.end().attack("main-hand", "a2", ways=("charge",), dice=[11])
    assert (table.roll.total, table.roll.test.difficulty) == (17, 10)
    table.choose("Twin Blades").choose("Brute 1", dice=[9])
    dealt = [line.text.partition(" (")[0] for line in table.fight.log if " takes " in line.text]
    assert dealt[-2:] == ["Brute 2 takes 4 damage", "Brute 1 takes 2 damage"]
    assert (table["a1"].status, table["a2"].status) == ("out", "out")

    table.end().attack("malleus", "a5", dice=[1])
    assert table.offered[0] == "The Malleus explodes"
    table.choose("Fumble instead")
    assert table.suffers("vas") == {"prone"} and any(line.override for line in table.fight.log)

    table.end().attack("claymore", "lamia", dice=[6])
    assert (table.roll.total, table.roll.success) == (10, True)
    table.end().attack("claymore", "lamia", dice=[9]).gear("upgrade").choose("Defensive Cross")
    assert (table["lamia"].wounds_lost, table["lamia"].gears, table["a4"].wounds_lost) == (0, 1, 1)

    table.end()
    assert (table.fight.progress.round, table.actor) == (2, "a5")


def test_a_fumidus_thrown_past_its_range_p165():
    chaana = skilled("Chaana", {"fumidus": "carried"}, strength=4, insight=4)
    table = Table([chaana], *["guard-newbie"] * 3).start(10).use("Fumidus", "a1", "a2", "a3", beyond=1, dice=[9])
    assert (table.roll.total, table.roll.test.difficulty, table.roll.success) == (13, 12, True)
    assert "smoke" in table.fight.log[-1].text
    assert table["chaana"].character.equipment == ()


@pytest.mark.parametrize(("die", "total", "damage"), [(4, 9, 1), (2, 7, 2)])
def test_vas_and_the_officer_p296(die, total, damage):
    table = Table([skilled("Vas", {"scimitar": "main-hand"}, reflexes=5), hero("Chana")], "officer-heroic").start(3, 2)
    table.attack("saber", "vas", dice=[die])
    assert (table.roll.total, table.roll.test.difficulty, table["vas"].wounds_lost) == (total, 13, damage)
    table.gear("worsen").choose("Peripheral Vision", dice=[10])
    assert (table.roll.test.who, table.roll.test.name, table.roll.test.difficulty) == ("Chana", "Evade", 14)
    assert (table["vas"].gears, table["vas"].wounds_lost) == (3, damage)
