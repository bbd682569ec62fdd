"""A fight follows the sheets on its device, and nothing counts twice. Adoorn has 7 Wounds and 2 Gears."""

import json
import random
from dataclasses import replace

from characters import ADOORN, pregen
from device import Device
from fight_steps import SETTLED
from fights import Table, hero, random_character, random_order
from vulcania.activities.fights.catching_up import caught_up
from vulcania.activities.fights.homecoming import brought_home
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition, Character, Possession
from vulcania.character.inventory.places import put
from vulcania.character.inventory.stacks import change
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.engine import play as engine
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.fighter import NumberNeeded
from vulcania_web.components.fight.playing import looked_at
from vulcania_web.storage.records import to_json
from wandering import SeededDice


class Fighting(Device):
    def __init__(self, character=ADOORN):
        super().__init__(character, SETTLED, route="#/fight")
        self.who = character.id
        self.tap("Brute").tap("More Brute").tap("Start fight").tap("Roll Initiative", dice=[10])

    @property
    def sheet(self):
        return self.app.store.need(Character, self.who)

    @property
    def scene(self):
        return looked_at(self.app, self.app.store.all(Fight)[0])

    @property
    def fighter(self):
        return self.scene[self.who]

    def give(self, do, **details):
        self.visit("#/fight").send(
            "components.fight.playing.give", id=self.scene.fight.id, do=do, **{"who": self.who, **details}
        )
        assert self.reply["done"], self.toast
        return self

    def take(self, copy):
        return self.send("components.sharing.importing.read_text", text=json.dumps(to_json(copy))).send(
            "components.sharing.importing.take"
        )

    def edit(self, character=None, **changes):
        self.app.store.put(character or replace(self.sheet, **changes))
        self.app.history.record(self.app.store.commit())
        return self.send()


def test_wounds_from_the_sheet_and_the_fight_add_up_once():
    device = Fighting().give("set-wounds", amount=5).edit(wounds_lost=1)
    assert "sheet has changed: 4 of 7 Wounds left" in device.text
    assert "In a fight, with 4 of 7 Wounds" in device.visit("#/characters/adoorn").text
    assert device.give("end-turn").fighter.wounds_left == 4 and device.sheet.wounds_lost == 1
    assert device.give("finish").sheet.wounds_lost == 3


def test_an_edit_can_be_undone_after_the_fight_has_gone_on():
    device = Fighting().edit(wounds_lost=2).give("end-turn")
    assert device.visit("#/characters/adoorn").tap("Undo").fighter.wounds_left == 7


def test_undoing_an_order_keeps_a_later_edit():
    assert Fighting().give("end-turn").edit(wounds_lost=2).tap("Undo").fighter.wounds_left == 5


def test_what_is_bought_and_wielded_can_strike_and_the_shots_stay_fired():
    device = Fighting(hero(holding={"pistol": "main-hand"})).tap("Brute 1").tap("Roll", dice=[2])
    bought = replace(device.sheet, equipment=(*device.sheet.equipment, Possession(id="new", item="saber")), money=1)
    device.edit(put(bought, BOOK, "new", "main-hand")).give("end-turn").give("end-turn", who="a1")
    assert device.give("end-turn", who="a2").find("Saber")["aria-pressed"] == "true"
    home = device.give("finish").sheet
    assert [(e.item, e.place, e.shots_fired) for e in home.equipment] == [
        ("pistol", "carried", 1),
        ("saber", "main-hand", 0),
    ]
    assert home.money == 1


def test_a_gear_spent_on_the_sheet_passes_to_the_narrator():
    device = Fighting().edit(gears_spent=1)
    assert (device.fighter.gears, device.scene.narrator_gears) == (1, 2)
    assert device.give("finish").sheet.gears_spent == 1


def test_conditions_come_and_go_and_slowed_costs_two_slots():
    suffered = (ActiveCondition(condition="fatigued"), ActiveCondition(condition="slowed", rounds=1))
    device = Fighting(hero(arts=())).edit(conditions=suffered)
    assert (device.fighter.stats.suffers, device.fighter.shift) == ({"fatigued", "slowed"}, -2)
    assert device.give("end-turn").edit(conditions=()).fighter.stats.suffers == set()


def test_an_edit_that_takes_the_last_wound_leaves_the_luck_test_to_their_turn():
    device = Fighting().give("set-wounds", amount=2).give("end-turn").edit(wounds_lost=2)
    assert device.fighter.status == "dying"
    device.tap("End turn").tap("End turn", dice=[2])
    assert "Luck" in device.text and not device.dice.queue


def test_a_death_on_the_sheet_stands_although_the_fight_healed_them():
    device = Fighting(hero(wounds_lost=3)).give("set-wounds", amount=7).edit(wounds_lost=7, dead=True)
    assert device.fighter.status == "dead" and device.give("finish").sheet.dead


def test_a_waiting_choice_is_made_first():
    device = Fighting().tap("Machete").tap("Brute 1").tap("Roll", dice=[11]).edit(equipment=())
    assert "Brute 1 takes 3 damage" in device.tap("Shove").text and "sheet has changed" in device.text


def test_an_imported_copy_that_kept_count_of_the_fight_counts_once():
    device = Fighting(hero(holding={"pistol": "main-hand"})).tap("Brute 1").tap("Roll", dice=[2])
    device.tap("Adoorn's Gear: Reroll", dice=[2]).give("set-wounds", amount=4)
    fired = (replace(device.sheet.equipment[0], shots_fired=1),)
    copy = replace(device.sheet, wounds_lost=2, gears_spent=1, equipment=fired, money=77)
    device.take(copy)
    assert (device.fighter.wounds_left, device.fighter.gears, device.scene.narrator_gears) == (4, 1, 2)
    assert device.give("finish").sheet == replace(copy, wounds_lost=3)


def test_a_drone_is_named_for_its_master_and_comes_and_goes_with_the_sheet():
    loto = pregen("loto-lucignani")
    device = Fighting(loto)
    assert device.find("Party: Drone 2/2 Wounds Loto's")
    assert "Drone (Loto Lucignani) leaves the fight" in device.edit(equipment=()).text
    assert "Drone (Loto Lucignani) joins the fight" in device.give("end-turn").edit(loto).text


def test_a_drone_taken_out_of_the_fight_keeps_its_damage():
    device = Fighting(pregen("loto-lucignani"))
    drone = device.scene.companions[device.who][0]
    device.give("set-wounds", who=drone.id, amount=drone.wounds - 1).give("remove", who=drone.id).give("finish")
    assert device.sheet.possession(drone.companion).wounds_lost == 1


def test_a_drones_damage_on_an_imported_copy_counts_once():
    device = Fighting(pregen("loto-lucignani"))
    drone = device.scene.companions[device.who][0]
    copy = change(device.sheet, drone.companion, wounds_lost=1)
    device.give("set-wounds", who=drone.id, amount=drone.wounds - 1).take(copy)
    assert device.give("finish").sheet == copy


def test_catching_up_midway_takes_home_the_same_as_merging_at_the_end():
    for seed in range(12):
        chance = random.Random(seed)
        character, dice = random_character(chance, 0), SeededDice(chance)
        fight = Table([character], "brute-newbie", "alchemist-expert").fight
        for _ in range(40):
            try:
                after = engine.play(fight, random_order(chance, fight), BOOK, dice)
            except (Refusal, NumberNeeded):
                continue
            fight = after if not after.ask and after.combatants[:1] and after.combatants[0].joined else fight
        kept = (replace(e, quantity=chance.randint(1, 3)) for e in character.equipment if chance.random() < 0.8)
        now = Sheet(replace(character, equipment=tuple(kept), wounds_lost=1, money=5, notes="kept"), BOOK)
        later = caught_up(fight, BOOK, [now])
        homes = [brought_home(each.combatants[0], each.combatants, now) for each in (fight, later)]
        assert homes[0] == homes[1] and (homes[1].money, homes[1].notes) == (5, "kept")
