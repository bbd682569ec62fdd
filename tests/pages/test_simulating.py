"""The simulation's panel, with the worker's side run in the test."""

from dataclasses import replace

from device import Device
from fights import hero
from simulating import news_of
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania_web.pages.narrator.simulation.run import columns


def facing(counts, *records, character=None):
    groups = tuple(Group(adversary=id, count=count) for id, count in counts.items())
    encounter = Encounter(id="e", name="Alley", rank="newbie", groups=groups)
    character = character or hero(holding={"machete": "main-hand"})
    return Device(character, encounter, *records, route="#/narrator/encounters/e")


def news_for(device):
    """What the worker that was just asked for will say."""
    [command] = device.commands("simulate")
    return [{"job": command["job"], **each} for each in news_of(command["request"])]


def hear(device, *news):
    for each in news:
        device.send("pages.narrator.simulation.panel.hear", **each)
    return device


def test_the_result_comes_before_the_suggestion_which_can_be_followed():
    device = facing({"scum-newbie": 1}).tap("Simulate")
    assert "Playing 400 fights" in device.text
    result, advice = news_for(device)
    hear(device, result)
    for words in ("The party wins", "Anyone Dying", "Wounds lost Adoorn", "Rounds", "2 house bars", "Left out:"):
        assert words in device.text
    assert device.soup.progress
    assert not hear(device, advice).soup.progress

    device.tap("Add one Scum (Newbie)")
    assert device.app.store.need(Encounter, "e").groups == (Group(adversary="scum-newbie", count=2),)
    assert device.soup.select_one("[data-winning] b").text == f"{100 * advice['advice']['tally']['won'] / 400:.0f}%"


def test_entered_bars_are_used_and_counted_apart():
    pack = Pack(id="p", name="Ours", entries=Entries(bars=(Bar(id="machete", name="Machete", damage=(4,) * 12),)))
    device = facing({"scum-newbie": 1}, pack).tap("Simulate")
    assert "1 house bar , not the book’s, and 1 that your table entered" in hear(device, *news_for(device)).text


def test_numbers_that_the_book_omits_are_asked_for():
    device = facing({"python-newbie": 1}).tap("Simulate")
    assert not device.commands("simulate")
    assert "Type a whole number" in device.tap("Simulate").text
    assert "Type 1 to 99" in device.fill("python-newbie/wounds", "0").tap("Simulate").text
    device.fill("python-newbie/wounds", " 1 ").tap("Simulate")
    assert "It used your numbers for: Python" in hear(device, *news_for(device)).text
    assert device.tap("Change").screen.input["value"] == "1"


def test_late_news_is_ignored_after_cancel_and_a_result_goes_when_the_encounter_changes():
    device = facing({"scum-newbie": 1}).tap("Simulate")
    news = news_for(device)
    assert "The party wins" not in hear(device.tap("Cancel"), *news).text

    [command] = device.tap("Simulate").commands("simulate")
    hear(device, {**news[0], "job": command["job"]}).tap("Cancel")
    assert "The party wins" in device.text
    assert device.find("Suggest a change")
    assert "The party wins" not in device.tap("More Scum").text


def test_what_cannot_be_simulated_says_why():
    assert "1 to 40 adversaries" in facing({"scum-newbie": 41}).tap("Simulate").toast
    down = replace(hero(), wounds_lost=7)
    assert "on their feet" in facing({"scum-newbie": 1}, character=down).tap("Simulate").toast
    device = facing({"scum-newbie": 1}).tap("Simulate")
    hear(device, {"job": device.commands("simulate")[0]["job"], "failure": "Out of memory"})
    assert "stopped before its end" in device.text
    assert device.find("Simulate")


def test_a_long_tail_of_rounds_is_one_column():
    assert columns([0, 0, 5, 0, 1]) == [("2", 5), ("3", 0), ("4", 1)]
    assert columns([0, *[1] * 30])[-2:] == [("9", 1), ("10+", 21)]
