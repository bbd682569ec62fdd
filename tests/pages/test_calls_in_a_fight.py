"""A Test that the Narrator calls for during a fight is the Test that the fight would roll."""

from characters import ADOORN
from device import Device, LoadedDice
from fight_steps import SETTLED
from vulcania.activities.calls.calling import Calling, answering
from vulcania.activities.calls.calls import Call
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania_web.components.playing import give, narrator_gears, stored
from vulcania_web.pages.narrator import calls


class Sixes(LoadedDice):
    def roll(self, purpose, sides=12):
        return 6


def fighting(*orders):
    device = Device(ADOORN, SETTLED, route="#/fight", dice=Sixes()).tap("Brute").tap("Start fight")
    app = device.tap("Roll Initiative").app
    if app.store.all(Fight)[0].progress.turns[-1].who != "adoorn":
        orders = (Order(do="end-turn"), *orders)
    for order in orders:
        give(app, app.store.all(Fight)[0], order)
    return app


def called(app, skill):
    calls.begin(app, Call(skills=(skill,), difficulty=30))
    calls.roll(app)
    return app.store.one(Calling).rolls["adoorn"]


def offers(app):
    return [each.key for each in stored(app, answering("adoorn")).script.thrown[0].offers]


def test_running_adds_2_to_a_called_evade():
    assert called(fighting(Order(do="run", who="adoorn")), "evade").total == called(fighting(), "evade").total + 2


def test_a_number_set_for_the_fight_counts():
    app = fighting(Order(do="set-number", who="adoorn", number="senses", amount=9))
    assert called(app, "senses").total == 6 + 9


def test_the_fights_weather_counts():
    app = fighting(Order(do="set-weather", weather="sandstorm"))
    in_sand = called(app, "senses").total
    assert app.store.one(Calling).call.weather == "sandstorm"
    assert in_sand < called(fighting(), "senses").total


def test_the_narrator_has_the_fights_gears():
    plain, empty = fighting(), fighting(Order(do="set-gears", amount=0))
    called(plain, "senses"), called(empty, "senses")
    assert ("worsen" in offers(plain), "worsen" in offers(empty)) == (True, False)
    calls.spend_gear(empty, "adoorn", stored(empty, answering("adoorn")).script.thrown[0].key, "reroll")
    assert (narrator_gears(empty), "worsen" in offers(empty)) == (1, True)
