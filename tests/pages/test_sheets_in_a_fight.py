"""A fight follows the sheets on its device, and nothing counts twice. Adoorn has 7 Wounds and 2 Gears."""

from dataclasses import replace

from characters import ADOORN, pregen
from device import Device
from fight_steps import SETTLED
from fights import hero
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition, Character, Possession
from vulcania.character.inventory.places import put
from vulcania.engine.state.fight import Fight
from vulcania_web.components.playing import looked_at
from vulcania_web.storage.undo_step import UndoStep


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
            "components.fight.playing.give", id=self.scene.saved.id, do=do, **{"who": self.who, **details}
        )
        assert self.reply["done"], self.toast
        return self

    def edit(self, character=None, **changes):
        self.app.store.put(character or replace(self.sheet, **changes))
        self.app.history.record(UndoStep(self.app.store.commit()))
        return self.send()


def test_the_sheet_and_the_fight_show_each_others_wounds_at_once():
    device = Fighting().give("set-wounds", amount=5)
    assert device.sheet.wounds_lost == 2
    assert device.edit(wounds_lost=3).fighter.wounds_left == 4
    assert device.visit("#/characters/adoorn").find("To the fight")
    assert device.give("end-turn").give("finish").sheet.wounds_lost == 3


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


def test_conditions_come_and_go():
    suffered = (ActiveCondition(condition="fatigued"), ActiveCondition(condition="slowed", rounds=1))
    device = Fighting(hero(arts=())).edit(conditions=suffered)
    assert device.fighter.stats.suffers == {"fatigued", "slowed"}
    assert device.give("end-turn").edit(conditions=()).fighter.stats.suffers == set()


def test_an_edit_that_takes_the_last_wound_leaves_the_luck_test_to_their_turn():
    device = Fighting().give("set-wounds", amount=2).give("end-turn").edit(wounds_lost=7)
    assert device.fighter.status == "dying"
    device.tap("End turn").tap("End turn", dice=[2])
    assert "Luck" in device.text and not device.dice.queue


def test_a_death_on_the_sheet_stands_although_the_fight_healed_them():
    device = Fighting(hero(wounds_lost=3)).give("set-wounds", amount=7).edit(wounds_lost=7, dead=True)
    assert device.fighter.status == "dead" and device.give("finish").sheet.dead


def test_a_purchase_cancels_neither_a_waiting_choice_nor_a_gear_on_offer():
    device = Fighting().tap("Machete").tap("Brute 1").tap("Roll", dice=[11]).edit(money=5)
    assert "Brute 1 takes 3 damage" in device.tap("Shove").text
    device.edit(money=3).tap("Narrator: Negate")
    assert (device.sheet.money, device.sheet.gears_spent) == (3, -1)


def test_a_waiting_choice_whose_weapon_is_gone_is_taken_back():
    device = Fighting().tap("Machete").tap("Brute 1").tap("Roll", dice=[11]).edit(equipment=())
    assert "taken back" in device.tap("Shove").text and device.scene["a1"].wounds_lost == 0


def test_the_narrator_goes_on_correcting_while_a_choice_waits():
    device = Fighting().tap("Machete").tap("Brute 1").tap("Roll", dice=[11]).give("set-wounds", amount=4)
    assert (device.sheet.wounds_lost, device.scene.saved.ask.about) == (3, "opportunity")
    assert "Brute 1 takes 3 damage" in device.tap("Shove").text and device.sheet.wounds_lost == 3


def test_discarding_takes_back_the_fight_and_nothing_else():
    character = hero(holding={"pistol": "main-hand"})
    device = Fighting(character).tap("Brute 1").tap("Roll", dice=[2]).tap("Adoorn's Gear: Reroll", dice=[2])
    device.give("set-wounds", amount=4).give("inflict", using="fatigued").edit(money=77, wounds_lost=4)
    assert device.tap("Fight menu").tap("Discard").sheet == replace(character, money=77, wounds_lost=1)


def test_a_drone_is_named_for_its_master_and_comes_and_goes_with_the_sheet():
    loto = pregen("loto-lucignani")
    device = Fighting(loto)
    assert device.find("Party: Drone 2/2 Wounds Loto's")
    assert "Drone (Loto Lucignani) leaves the fight" in device.edit(equipment=()).give("end-turn").text
    assert "Drone (Loto Lucignani) joins the fight" in device.edit(loto).give("set-wounds", amount=2).text


def test_a_drone_taken_out_of_the_fight_keeps_its_damage():
    device = Fighting(pregen("loto-lucignani"))
    drone = device.scene.companions[device.who][0]
    device.give("set-wounds", who=drone.id, amount=drone.wounds - 1).give("remove", who=drone.id).give("finish")
    assert device.sheet.possession(drone.companion).wounds_lost == 1
