import json

import pytest

from characters import ADOORN, sheet_of
from vulcania.activities.campaign.party import Party
from vulcania.catalogue.pack import KINDS
from vulcania_tools.cli import main
from vulcania_web.storage.files import write_file


@pytest.fixture
def vulcania(capsys):
    def run(*arguments):
        assert main([*map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_sheet_is_of_the_character_rested_and_before_weapons(vulcania, tmp_path):
    hurt = sheet_of(holding={"rifle": "both-hands"}, suffering=["fatigued"], wounds_lost=6).character
    (file := tmp_path / "adoorn.txt").write_text(write_file(hurt), encoding="utf-8-sig")
    sheet = vulcania("sheet", file)
    assert sheet["name"] == "Adoorn"
    assert sheet["attributes"] == {"stamina": 4, "dexterity": 2, "mind": 2, "magnetism": 1}
    assert [*sheet["skills"].values()] == [7, 4, 4, 6, 3, 3, 2, 3, 4, 2, 4, 2, 1, 1, 1, 2]  # p. 45
    assert sheet["indicators"] == {"initiative": 2, "dodge": 3, "evade": 2, "movement": 4, "wounds": 7}


@pytest.mark.parametrize(
    ("record", "cause"),
    [(Party(name="Nobody"), "no characters"), (sheet_of(ADOORN, origin="atlantis").character, "atlantis")],
)
def test_a_sheet_that_would_be_wrong_is_refused(record, cause, tmp_path, capsys):
    (file := tmp_path / "file.json").write_text(write_file(record))
    assert main(["sheet", str(file)]) == 1
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_the_catalog_has_every_documented_field_even_at_its_default(vulcania):
    weapons = {each["name"]: each for each in vulcania("catalog", "weapons")}
    axe = {"price": 100, "skill": "athletics", "handling": -1, "defense": 0, "piercing": False}
    assert axe.items() <= weapons["Axe"].items()
    assert all({*axe, "complexity"} <= each.keys() for each in weapons.values())
    fields = {"rank", "role", "difficulty", "initiative", "dodge", "evade", "movement", "wounds", "damage_reduction"}
    for block in vulcania("catalog", "Adversaries"):
        assert fields <= block.keys()
        assert all({"name", "difficulty"} <= attack.keys() for attack in block["attacks"])
    assert len(vulcania("catalog", "arts")) == 72
    assert len(vulcania("catalog", "past-experiences")) == 21


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"bars"}))
def test_every_kind_lists_names_and_pages(vulcania, kind):
    assert all(entry["name"] and entry["page"] for entry in vulcania("catalog", kind))
