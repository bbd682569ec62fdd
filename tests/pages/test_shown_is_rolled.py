"""Each bonus and chance that a page shows is that of the roll which follows."""

import json
import random
import re
from dataclasses import replace

import pytest

from device import Device, label_of
from fight_steps import SETTLED
from fights import played, random_character
from vulcania.activities.calls.hazards import traps
from vulcania.activities.campaign.party import Party
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition
from vulcania.character.sheet import Sheet
from vulcania.dice.log import Log
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from wandering import SeededDice

SEEDS = range(4)
GROUND = ("." * 8, "..1.....", "....2...", "." * 8, "." * 8)


def someone(chance, number=0):
    """A character with anything at all, who can still act. Half of them have lately taken each Mutagen."""
    base = replace(random_character(chance, number), name=f"Hero {number}")
    doses = {each.id: 30 for each in BOOK.items if each.category == "mutagen" and chance.random() < 0.5}
    while True:
        conditions = tuple(ActiveCondition(condition=each.id) for each in chance.sample([*BOOK.conditions], 2))
        character = replace(base, conditions=conditions, next_test=chance.choice((0, 2, -2)), recent_doses=doses)
        if Sheet(character, BOOK).awake:
            return character


def fight_of(chance, party, mapped):
    foes = [BOOK.adversaries[id] for id in ("brute-newbie", "officer-heroic")]
    state = new_fight(BOOK, party, foes, SETTLED)
    if mapped:
        squares = chance.sample([(x, y) for x in range(8) for y in (0, 3, 4)], len(state.saved.combatants))
        positions = {each.id: at for each, at in zip(state.saved.combatants, squares, strict=True)}
        state = with_map(state, Battlefield(rows=GROUND, positions=positions))
    state = played(state, Order(do="initiative"), SeededDice(chance))
    return (state.saved, *state.characters.values())


def device_with(chance, *records):
    party = Party(name="Crew", members=tuple(each.id for each in records if not isinstance(each, Fight)))
    return Device(*records, party, SETTLED, dice=SeededDice(chance))


def press(device, control):
    return device.send(control["data-action"], **json.loads(control.get("data-args", "{}")))


def controls(device, *actions):
    found = device.screen.select("button[data-action]:not([disabled])")
    return [each for each in found if each["data-action"].endswith(actions)]


def fiddle(device, chance, times, *actions):
    for _ in range(times):
        if found := controls(device, *actions):
            press(device, chance.choice(found))


def number_in(text):
    return int(re.search(r"[+−-]?\d+", text)[0].replace("−", "-"))


def percent_in(text):
    return int(found[1]) if (found := re.search(r"(\d+)%", text)) else None


def rolls_made(device, control):
    """Press it, and give the rolls that it puts in the log."""

    def logged():
        return [line for each in (device.app.store.one(Log).lines, *fight_logs()) for line in each if line.roll]

    def fight_logs():
        return (fight.log for fight in device.app.store.all(Fight))

    before = logged()
    press(device, control)
    return [line.roll for line in logged() if not any(line is each for each in before)]


def counted(roll, second_dose=False):
    """The percentage of the twelve faces that would have worked, by pp. 59-63, 75 and 171."""
    test = roll.test
    if test.difficulty is None:
        return None
    lowest = 11 if test.unproficient or second_dose else test.catastrophe_up_to + 1
    faces = [face for face in range(lowest, 13) if face + roll.total - roll.die >= test.difficulty]
    return 0 if test.foiled_by else round(100 * len(faces) / 12)


def check_panel(device, second_dose=False):
    """Roll what the panel shows. Gives the bonus, or None if the roll was refused."""
    bonus, odds = number_in(device.screen.select_one(".result-total").text), device.screen.select_one("[data-chance]")
    shown = device.text
    if not (rolls := rolls_made(device, controls(device, "panel.roll")[0])):
        return None
    assert (bonus, odds and percent_in(odds.text)) == (rolls[0].total - rolls[0].die, counted(rolls[0], second_dose)), (
        f"{shown} / {rolls[0].arithmetic}"
    )
    return bonus


def records_for(chance, fighting):
    return fight_of(chance, [someone(chance)], mapped=True) if fighting else (someone(chance),)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tile_or_a_weapon_row_shows_what_a_tap_on_it_rolls(seed):
    chance = random.Random(seed)
    records, checked = records_for(chance, seed % 2), 0
    for tab, sample in (("", 5), ("/skills", 2)):
        tiles = controls(device_with(chance, *records).visit(f"#/characters/c0{tab}"), "panel.begin")
        for tile in chance.sample(tiles, min(sample, len(tiles))):
            device = press(device_with(chance, *records).visit(f"#/characters/c0{tab}"), tile)
            shown = number_in((tile.b or tile.parent.select_one(".score")).text)
            if device.soup.dialog and device.screen.select_one(".result-total") and not device.screen.select(".warn"):
                assert check_panel(device) in (shown, None), label_of(tile)
                checked += 1
    assert checked


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
def test_the_panel_shows_what_it_rolls_however_it_is_set_up(seed):
    chance = random.Random(seed)
    records, checked = records_for(chance, seed % 2), 0
    sheet = device_with(chance, *records).visit("#/characters/c0")
    taps = chance.sample(controls(sheet, "panel.begin"), 3)
    uses = controls(sheet.tap("Actions"), "using.use")
    for tap in taps + chance.sample(uses, min(4, len(uses))):
        device = press(device_with(chance, *records).visit("#/characters/c0"), tap)
        fiddle(device, chance, 2, "using.use")
        fiddle(device, chance, 1, "set_difficulty")
        fiddle(
            device, chance, 3, "flip", "flip_way", "flip_swing", "set_modifier", "set_friends", "set_use", "set_kind"
        )
        if controls(device, "panel.roll") and device.screen.select_one("#result:not(:has(#die))"):
            checked += check_panel(device, "works only on an Opportunity" in device.text) is not None
    assert checked


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_previews_what_it_rolls(seed):
    chance = random.Random(seed)
    records, checked = fight_of(chance, [someone(chance, 0), someone(chance, 1)], mapped=seed % 2), 0
    device = device_with(chance, *records).visit(f"#/fight/{records[0].id}")
    for _ in range(14):
        while device.screen.select_one("#ask button"):
            press(device, device.screen.select_one("#ask button[data-action]") or device.screen.select_one("#ask form"))
        fiddle(device, chance, chance.random() < 0.3, ".more")
        fiddle(device, chance, 1, "plan.begin")
        fiddle(device, chance, 1, "plan.aim_at")
        if chance.random() < 0.5:
            fiddle(device, chance, 1, "details.circumstances")
            fiddle(device, chance, 2, "plan.toggle", "plan.adjust", "plan.set_friends")
        if device.soup.dialog:
            device.send("framework.shell.close")
        preview, go = device.screen.select_one(".odds p > b"), controls(device, "plan.go")
        if preview and go and (rolls := rolls_made(device, go[0])):
            roll, bonus = rolls[0], number_in(re.search(r" [+−]\d+", preview.text)[0])
            shown, second_dose = (bonus, percent_in(go[0].text)), roll.test.needs_opportunity
            assert shown == (roll.total - roll.die, counted(roll, second_dose)), f"{preview.text} / {roll.arithmetic}"
            checked += 1
        if device.soup.dialog:
            device.send("framework.shell.close")
        device.send("components.fight.playing.give", id=records[0].id, do="end-turn")
    assert checked


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
def test_a_call_shows_what_each_of_those_asked_rolls(seed):
    chance = random.Random(seed)
    device = device_with(chance, *(someone(chance, number) for number in range(3))).visit("#/narrator")
    trap = chance.choice([each for each in traps() if each.danger])
    checked = 0
    for begin in (
        lambda: device.tap("Call a Test"),
        lambda: device.tap("Group Test"),
        *(
            lambda c=c: device.send("pages.narrator.calls.begin", call=c.written)
            for c in (trap.disarming, trap.springing)
        ),
    ):
        device.visit("#/narrator/hazards").visit("#/narrator")
        begin()
        fiddle(device, chance, 1, "set_difficulty")
        fiddle(device, chance, 4, "set_skill", "calls.flip", "set_modifier", "set_together", "calls.ask")
        rows = {label_of(each.b): each.small.text for each in controls(device, "calls.ask")}
        for roll in rolls_made(device, controls(device, "calls.roll")[0]):
            row = rows[roll.test.who]
            assert (number_in(row), percent_in(row)) == (roll.total - roll.die, counted(roll)), roll.arithmetic
            checked += 1
    assert checked
