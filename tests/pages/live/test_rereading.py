"""A phone reads only what has changed in a record, and ends up with what the host sent."""

import json
from dataclasses import replace

import pytest

from map_fights import fight_on
from vulcania.core.refusal import Refusal
from vulcania.core.stored import write
from vulcania.dice.log import Line
from vulcania.engine.state.fight import Fight
from vulcania_web.live.messages import text_of
from vulcania_web.live.rereading import Rereader

FIGHT = replace(fight_on("AB w").saved, log=(Line(text="One"), Line(text="Two")))


def test_what_is_unchanged_is_shared_and_the_rest_is_new():
    reader, (*others, last) = Rereader(), FIGHT.combatants
    later = replace(FIGHT, combatants=(*others, replace(last, wounds_lost=1)), log=(Line(text="Two"), Line(text="Six")))
    first, second = (reader.read("fight", text_of(each), Fight) for each in (FIGHT, later))
    assert (first, second) == (FIGHT, later)
    assert second.log[0] is first.log[1]
    assert second.battlefield is first.battlefield
    assert reader.read("fight", "", Fight) is None


def test_a_changed_part_is_checked_as_ever():
    reader = Rereader()
    reader.read("fight", text_of(FIGHT), Fight)
    with pytest.raises(Refusal, match=r"log\[1\].text"):
        reader.read("fight", json.dumps(write(FIGHT) | {"log": [{"text": "One"}, {"text": 2}]}), Fight)
