"""A pack arrives whole, stays its owner's, and cannot hang or break the app."""

import json
from dataclasses import replace

import pytest

from device import Device
from fights import Table, hero
from sharing_steps import SAMPLES, exported, offer_file
from vulcania.catalogue.adversaries import Group
from vulcania.catalogue.bars import bar_for
from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.inventory.ammunition import shots_per_attack
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania.engine.state.table_settings import BARS_PACK
from vulcania.simulation.scenario import Scenario
from vulcania.simulation.trial import Arena, SeededDice
from vulcania_tools.cli import main
from vulcania_web.components.bars.bars import enter_bar
from vulcania_web.storage.files import read_file, write_file

DAMAGE = (1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4)
BETSY = replace(BOOK.weapons["pistol"], id="betsy", name="Betsy", page=None)
ARMOURY = Pack(id="zz", name="Armoury", entries=Entries(weapons=(BETSY,)))
ADA = hero("Ada", {"machete": "main-hand"}, arts=("knack",))
DAZD = {"kind": "response", "on": "turn-start", "steps": [{"do": "inflict", "who": "self", "condition": "dazd"}]}


def features(*effects):
    return [{"name": f"Feature {number}", "effects": [each]} for number, each in enumerate(effects)]


def art(*effects, id="knack", **more):
    usual = {"name": id.title(), "type": "professional", "school": "Odd School", "price": 1}
    return {"id": id, **usual, "features": features(*effects), **more}


def pack(id="odd", **entries):
    return Pack(id=id, name=id.title(), entries=read(entries, Entries))


def received(text):
    return offer_file(Device(), text).tap("Import")


def test_an_entered_bar_travels_with_its_homebrew_weapon_and_replaces_the_one_copied_with_it():
    copied = Bar(id="betsy", name="Betsy", damage=(1,) * 12)
    narrator = Device(replace(ARMOURY, entries=replace(ARMOURY.entries, bars=(copied,))))
    enter_bar(narrator.app, bar_for(narrator.app.catalogue, "betsy"), DAMAGE)
    narrator.app.store.commit()
    for device in (narrator.send(), received(exported(narrator, ARMOURY, "pack"))):
        assert bar_for(device.app.catalogue, "betsy").damage == DAMAGE


def test_so_does_one_that_was_kept_among_the_books_bars():
    bars = tuple(Bar(id=id, name=id, damage=DAMAGE) for id in ("betsy", "pistol"))
    narrator = Device(ARMOURY, Pack(id=BARS_PACK, name="Bars", entries=Entries(bars=bars)))
    assert [*received(exported(narrator, ARMOURY, "pack")).app.catalogue.bars] == [bars[0]]


def test_a_players_own_entry_outlasts_the_narrators_next_update():
    player = received(write_file(ARMOURY))
    player.visit("#/compendium/weapons/rifle").tap("Copy or correct").tap("Make a copy").fill("name", "Long Tom")
    offer_file(player, write_file(replace(ARMOURY, name="Armoury 2"))).tap("Replace")
    assert player.app.catalogue.weapons.find("Long Tom")
    assert "came from another device" in player.visit("#/settings/homebrew/zz").text


@pytest.mark.parametrize("pack_too", [False, True])
def test_a_deleted_entry_comes_back_from_the_bin(pack_too):
    device = Device(ARMOURY, route="#/settings/homebrew/zz").tap("Delete Betsy")
    if pack_too:
        device.send("pages.homebrew.pack.delete", pack="zz")
    device = device.reloaded().visit("#/settings").tap("Bin")
    assert "From “Armoury”" in device.text
    assert device.tap("Restore Betsy").reloaded().app.store.all(Pack) == [ARMOURY]


@pytest.mark.parametrize(
    "knack",
    [
        art(DAZD),
        art(requires=["dazd"]),
        art(weapon="dazd"),
        art({"kind": "grant", "of": "knowledges", "options": ["dazd"]}),
        art({"kind": "immunity", "conditions": ["dazd"]}),
    ],
)
def test_a_dangling_name_is_refused_at_import_with_its_entry(knack):
    with pytest.raises(Refusal, match="“Knack” names “dazd”"):
        read_file(write_file(ADA, [pack(arts=[knack])]))


def test_a_pack_takes_along_what_it_names_in_another():
    user, other = pack(arts=[art(DAZD)]), pack("other", conditions=[{"id": "dazd", "name": "Dazd"}])
    assert "dazd" in received(exported(Device(user, other), user, "pack")).app.catalogue.conditions


def test_a_name_left_dangling_here_is_told_and_costs_neither_backup_nor_bin():
    odd = pack(arts=[art(DAZD)], conditions=[{"id": "dazd", "name": "Dazd"}])
    device = Device(odd, route="#/settings/homebrew/odd").tap("Delete Dazd")
    assert "“Knack” still names it" in device.toast
    assert "“Knack” names “dazd”" in device.send("components.sharing.offer.send", kind="pack", id="odd").toast
    assert read_file(exported(device)).records[0].entries.arts == odd.entries.arts
    device.send("pages.homebrew.pack.delete", pack="odd").visit("#/settings").tap("Bin").tap("Restore Odd")
    assert "knack" in device.app.catalogue.arts


def test_a_name_left_dangling_does_not_stop_a_fight():
    brute = BOOK.adversaries["brute-newbie"]
    brute = replace(brute, id="thug", attacks=(replace(brute.attacks[0], delivers=("gone",)),))
    entries = replace(pack(arts=[art(DAZD)]).entries, adversaries=(brute,))
    scenario = Scenario(characters=(ADA,), groups=(Group(adversary="thug"),))
    assert Arena(scenario, Catalogue([entries]), SeededDice(1)).fight().refused == ()


def test_attacks_that_set_off_attacks_come_to_an_end():
    class Counted(SeededDice):
        rolls = 0

        def roll(self, purpose, sides=12):
            self.rolls += 1
            assert self.rolls < 31 * 100  # 30 rounds, each of one chain
            return 10

    flurry = {"kind": "response", "on": "hit", "steps": [{"do": "attack", "amount": 2}]}
    wall = replace(BOOK.adversaries["brute-newbie"], id="wall", wounds=999, damage_reduction=99)
    entries = replace(pack(arts=[art(flurry)]).entries, adversaries=(wall,))
    scenario = Scenario(characters=(ADA,), groups=(Group(adversary="wall"),))
    assert Arena(scenario, Catalogue([entries]), Counted(1)).fight().verdict == "undecided"


def test_a_long_chain_of_grants_is_all_given():
    def granting(number):
        return {"kind": "grant", "of": "knowledges", "options": [f"k{min(number, 599)}"]}

    chain = [
        {"id": f"k{n}", "name": "Lore", "field": "biome", "features": features(granting(n + 1))} for n in range(600)
    ]
    build = Sheet(ADA, Catalogue([pack(arts=[art(granting(0))], knowledges=chain).entries])).build
    assert [each.id for each in build.entries["knowledges"]][-600:] == [f"k{n}" for n in range(600)]


def test_a_long_chain_of_arts_is_all_listed():
    chain = [art(id=f"step{n}", requires=[f"step{n - 1}"] if n else []) for n in range(300)]
    device = Device(hero("Ada"), pack(arts=chain), route="#/characters/ada/growth")
    assert "Step299" in device.tap("Learn Arts").text


def test_numbers_that_make_no_sense_are_held_to_ones_that_do():
    frail = {"kind": "modifier", "to": ["wounds"], "value": -99}
    odd = pack(arts=[art(frail, frail, {"kind": "rule", "rule": "swarm", "amount": 9999})])
    catalogue = Catalogue([odd.entries])
    assert Sheet(ADA, catalogue).full_wounds == 1
    assert Table([ADA], "brute-newbie", catalogue=catalogue)["ada"].stats.spread == 10
    [burst] = pack(arts=[art({"kind": "rule", "rule": "burst", "amount": -9999})]).entries.arts
    assert shots_per_attack(replace(BETSY, features=burst.features)) == 1


def test_the_sheet_command_uses_an_enclosed_pack(tmp_path, capsys):
    file = tmp_path / "ada.json"
    file.write_text(write_file(ADA, [pack(arts=[art({"kind": "modifier", "to": ["movement"], "value": 3})])]))
    main(["sheet", str(file)])
    assert json.loads(capsys.readouterr().out)["indicators"]["movement"] == 4 + 3


def test_a_fight_whose_turn_order_has_a_stranger_is_refused_by_that_name():
    raw = json.loads(write_file(Table([hero()], "brute-newbie").start(12).fight))
    raw["progress"]["order"][0] = "nobody"
    with pytest.raises(Refusal, match="“nobody” in its turn order"):
        read_file(json.dumps(raw))


def test_an_older_fight_with_a_point_in_its_whole_numbers_is_the_same_fight():
    text = (SAMPLES / "fight.json").read_text(encoding="utf-8")
    assert read_file(json.dumps(json.loads(text, parse_int=float))).records == read_file(text).records
