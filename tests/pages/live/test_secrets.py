"""Secrets are planted all over the host's records, and none may be in any byte that a guest is sent.

A planted word starts with SECRET, and a planted number is from 900 to 999.
"""

import json
import random
import re
from dataclasses import replace

import pytest

from characters import ADOORN, pregen
from fight_steps import SETTLED
from live_table import Room
from vulcania.activities.campaign.party import Happening, Party, Person
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.activities.skies.battle import SkyBattle
from vulcania.battlefield.field import blank
from vulcania.catalogue.adversaries import Encounter
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Feature
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Event
from vulcania.core.skills import SKILLS
from vulcania.engine.state.fight import Fight
from vulcania_web.pages.fight import ahead

XYIU = replace(
    pregen("xyiu-hunda"), id="xyiu", notes="SECRET of Xyiu", story="SECRET past", history=(Event(text="SECRET"),)
)
BRUTE = BOOK.adversaries["brute-expert"]
VILLAIN = replace(
    BRUTE,
    id="SECRET-block",
    summary="SECRET tactics",
    features=(Feature(name="SECRET weakness"),),
    difficulty=911,
    initiative=912,
    dodge=913,
    evade=914,
    movement=915,
    wounds=990,
    money=917,
    skills=dict.fromkeys(SKILLS, 918),
    attacks=tuple(replace(each, difficulty=919) for each in BRUTE.attacks),
)
TARGET = replace(VILLAIN, id="SECRET-target", name="Thug", dodge=1, evade=1)
PACK = Pack(
    id="ours",
    name="Ours",
    entries=Entries(
        adversaries=(VILLAIN,),
        encounters=(Encounter(id="e", name="SECRET ambush"),),
        bars=(
            Bar(id="SECRET-block/club", name="SECRET bar", damage=(1,) * 12),
            Bar(id="rifle", name="Rifle", damage=(2,) * 12),
        ),
    ),
)
PARTY = Party(name="Us", notes="SECRET plot", people=(Person(name="SECRET patron"),), log=(Happening(text="SECRET"),))


class SeededDice:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def roll(self, purpose, sides=12):
        return self.chance.randint(1, sides)


def secrets_in(texts):
    return [found for text in texts for found in re.findall(r".{0,60}(?:SECRET|(?<![\w-])9\d\d(?!\w)).{0,20}", text)]


def seated(*records, seed=0):
    room = Room(SETTLED, PACK, PARTY, *records, dice=SeededDice(seed))
    return room, room.seat(ADOORN), room.seat(XYIU), room.seat()


def assert_none_was_sent(room, *guests):
    for guest in guests:
        assert room.heard[guest.name]
        assert not secrets_in(room.heard[guest.name])


def test_the_search_would_find_them():
    room, _, owner, _ = seated()
    assert secrets_in(room.heard[owner.name])
    assert len(secrets_in(room.host.storage.texts.values())) > 5


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_a_fight_gives_none_away(seed):
    state = new_fight(BOOK, [ADOORN, XYIU], [VILLAIN, TARGET, replace(TARGET, name="SECRET lurker")], SETTLED)
    state = with_map(state, blank(5, 5)) if seed else state
    *shown, lurker = state.saved.combatants
    fight = replace(
        state.saved, name="SECRET fight", encounter="SECRET", combatants=(*shown, replace(lurker, hidden=True))
    )
    room, ann, bo, screen = seated(fight, ADOORN, XYIU, seed=seed)
    host, chance = room.host.visit("#/fight").tap("Roll Initiative"), random.Random(seed)
    for _ in range(45):
        fight = host.app.store.need(Fight, fight.id)
        who = fight.ask.who if fight.ask else fight.progress.turns[-1].who
        device = {"adoorn": ann, "xyiu": bo}.get(fight.character_of(who), host)
        on_show = ahead.of(host.app, fight.id).scene.actor  # an attack would bring the lurker out of hiding
        if who == lurker.id or (device is host and on_show.id == lurker.id) or not device.screen.select("#ask, #turn"):
            host.send("components.fight.playing.give", id=fight.id, do="end-turn")
        elif options := device.screen.select("#ask button.card, #ask .primary"):
            device.tap(" ".join(chance.choice(options).get_text(" ").split()))
        elif device.screen.select(".targets button") and not device.screen.select(".odds .bad"):
            target = chance.choice([e.id for e in shown if (e.side == "party") == (device is host)])
            device.send("pages.fight.plan.aim_at", id=fight.id, target=target).send("pages.fight.plan.go", id=fight.id)
        else:
            device.send("components.fight.playing.give", id=fight.id, do="end-turn")
        for id in ("adoorn", "xyiu"):
            if host.app.sheet(id).wounds_left < 2 and not host.app.store.need(Fight, fight.id).ask:
                host.send("components.fight.playing.give", id=fight.id, do="set-wounds", who=id, amount=4)
    assert "attacks you" in "".join(room.heard[ann.name] + room.heard[bo.name])
    assert "is hurt" in "".join(room.heard[screen.name])
    assert_none_was_sent(room, ann, screen)


def test_calls_and_the_narrators_own_rolls_give_none_away():
    room, ann, _, screen = seated()
    call = {"name": "SECRET trap", "note": "SECRET", "skills": ["senses"], "difficulty": 950, "failed": "SECRET"}
    call["failure"] = [{"do": "inflict", "condition": "prone"}]
    room.host.send("pages.narrator.calls.begin", call=call).tap("Ask their phones")
    ann.tap("Roll")
    room.host.tap("Apply")
    assert ann.character(ADOORN).conditions
    heard = len(room.heard[ann.name])
    room.host.send("pages.narrator.calls.hidden", skill="insight").tap("Done")
    room.host.visit("#/dice").tap("Roll")
    assert len(room.heard[ann.name]) == heard
    assert_none_was_sent(room, ann, screen)


def test_a_difficulty_that_the_narrator_types_for_a_players_sheet_is_not_sent():
    room, ann, _, screen = seated()
    room.host.send("components.roll.panel.begin", character="adoorn", subject="senses", difficulty=87).tap("Roll")
    assert "Adoorn: Senses" in ann.seats
    for guest in (ann, screen):
        assert not re.search(r"difficulty\W+87", "".join(room.heard[guest.name]))


def test_a_sky_battle_gives_none_away():
    room, gunner, _, screen = seated()
    room.host.visit("#/narrator/skies").tap("The Red Kite attacks").tap("To stations")
    [battle] = room.host.app.store.all(SkyBattle)
    enemy = battle.ships[1]
    model = replace(enemy.model, name="SECRET model", speed=960, hull=97)
    room.host.change(replace(battle.changed(replace(enemy, model=model, crew_difficulty=1)), name="SECRET raid"))
    room.host.send("pages.skies.helm.drag", id=battle.id, token=enemy.id, square=[8, 6]).tap("Override")
    gunner.tap("Fire at")
    assert_none_was_sent(room, gunner, screen)
    views = (json.loads(text).get("records", {}) for text in room.heard[screen.name])
    sent = [json.loads(view[key]) for view in views if (key := f"sky-battle:{battle.id}") in view]
    assert {(each["ships"][1]["model"]["hull"], each["ships"][1]["crew_difficulty"]) for each in sent} == {(2, 10)}
    assert "Damage Reduction" not in json.dumps(sent)


def test_a_guest_gets_no_picture_but_those_of_its_view():
    state = with_map(
        new_fight(BOOK, [replace(ADOORN, id="other")], [BRUTE], SETTLED), replace(blank(5, 5), picture="lair")
    )
    room, ann, *_ = seated(state.saved)
    room.host.pictures["lair"] = "data:image/png;base64,SECRET"
    room.host.report("live.wire.received", peer=ann.name, text='{"kind":"picture","id":"lair"}')
    ann.change(replace(ann.character(ADOORN), portrait="lair"))
    assert_none_was_sent(room, ann)
    assert [peer for peer, _ in room.dropped] == [ann.name]
