"""The manual's pack does what the manual says."""

import json
import re
from dataclasses import replace
from pathlib import Path

from jsonschema import validate

from characters import ADOORN
from vulcania.catalogue.catalogue import Catalogue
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
