"""The manual's pack does what the manual says, and its words are the vocabulary's."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args, get_type_hints

from jsonschema import validate

from characters import ADOORN
from vulcania.catalogue import vocabulary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Effect, Response
from vulcania.catalogue.pack import KINDS
from vulcania.character.character import Possession
from vulcania.character.rolls import attack_test
from vulcania.character.sheet import Sheet
from vulcania_tools.schemas import schemas
from vulcania_web.storage.files import read_file

MANUAL = (Path(__file__).parents[3] / "docs" / "homebrew.md").read_text("utf-8")
EXAMPLE = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_boat_hook_works_as_described():
    validate(json.loads(EXAMPLE), schemas()["pack"])
    (pack,) = read_file(EXAMPLE).records
    docker = replace(ADOORN, equipment=(Possession(id="hook", item="boat-hook", place="main-hand"),))
    sheet = Sheet(docker, Catalogue([pack.entries]))
    assert attack_test(sheet, sheet.wielded[0]).bonus.value == 7 - 1  # Adoorn's Athletics is 7 (p. 45)
    assert sheet.indicator("initiative").value == 2 + 1
    trip = sheet.catalogue.weapons["boat-hook"].features[1].effects[0]
    assert sheet.catalogue.conditions[trip.steps[0].condition].name == "Prone"
    assert not pack.entries.weapons[0].unknown


def test_the_manual_names_every_kind_and_only_real_words():
    assert [kind for kind in (*KINDS, *(each.kind for each in get_args(Effect))) if f"`{kind}`" not in MANUAL] == []
    lists = {
        "to": vocabulary.Selector, "when": vocabulary.Fact, "triggers": vocabulary.Trigger, "cost": vocabulary.Cost,
        "on": get_type_hints(Response)["on"], "do": vocabulary.StepKind, "who": vocabulary.Who, "rule": vocabulary.Rule,
    }  # fmt: skip
    for field, words in lists.items():
        row = re.findall(rf"^\| `{field}` \|(.*)", MANUAL, re.MULTILINE)[-1]
        assert set(re.findall(r"`(.*?)`", row)) <= set(get_args(words))
