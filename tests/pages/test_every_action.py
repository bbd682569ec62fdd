"""Every Action that a character can come to have is tapped from their sheet, on a low, a middling and a high die."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Action, Feature, Grant
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import Entries
from vulcania.character.character import ActiveCondition, Possession
from vulcania.character.inventory.places import places_for
from vulcania.engine.state.table_settings import Table

KINDS = ("traits", "mutations", "personalities", "knowledges", "arts", "weapons", "armors", "items", "conditions")
HELD = {
    "one-small-melee": {"knife": "main-hand"},
    "one-medium-sword": {"saber": "main-hand"},
    "large-melee": {"claymore": "both-hands"},
    "medium-and-shield": {"saber": "main-hand", "shield": "off-hand"},
    "thrown": {"dart": "main-hand"},
    "firearm": {"pistol": "main-hand"},
    "melee": {"saber": "main-hand"},
}
# What some Actions work on.
AT_HAND = (
    Possession(item="rifle", jammed=True),
    Possession(item="crux", place="worn", recharging=60),
    Possession(item="sopor"),
    Possession(item="bombard"),
    Possession(item="potio"),
    Possession(id="host", item="drone", doses=("sopor", "potio")),
    Possession(item="nanodrones"),
)
ACTIONS = [
    pytest.param(kind, entry, feature, effect, id=f"{entry.id}/{feature.id}")
    for kind in KINDS
    for entry in BOOK.shelf(kind)
    for feature in entry.features
    for effect in feature.effects
    if isinstance(effect, Action) and all(step.do != "last-test" for step in effect.steps)  # offered after a roll
]


def holder(kind, entry, action):
    hands = [each for fact in (*entry.when, *action.when) for each in HELD.get(fact, {}).items()]
    equipment = (*(Possession(item=item, place=place) for item, place in hands), *AT_HAND)
    character = replace(ADOORN, arts=("meccanicus", "magister-omega"), equipment=equipment, wounds_lost=1)
    if kind in ("weapons", "armors", "items"):
        host = "host" if getattr(entry, "category", "") == "graft" else ""
        own = Possession(item=entry.id, place=(*places_for(entry), "carried")[0], fitted_to=host)
        return replace(character, equipment=(own, *(each for each in equipment if each.item != entry.id)))
    if kind == "knowledges":
        feature = Feature(name="Taught", effects=(Grant(of=kind, options=(entry.id,)),))
        taught = Entry(id="taught", name="Taught", features=(feature,))
        return replace(character, trait="taught", homebrew=Entries(traits=(taught,)))
    changes = {
        "traits": {"trait": entry.id},
        "personalities": {"personality": entry.id},
        "mutations": {"mutations": (entry.id,)},
        "arts": {"arts": (*character.arts, entry.id)},
        "conditions": {"conditions": (ActiveCondition(condition=entry.id),)},
    }
    return replace(character, **changes[kind])


@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "entry", "feature", "effect"), ACTIONS)
def test_it_can_be_tapped_and_tells_what_came_of_it(kind, entry, feature, effect):
    for die in (1, 6, 12) if effect.test else (6,):
        table = Table(starting_gears=2, house_bars_everywhere=True)
        phone = Device(holder(kind, entry, effect), table, route="#/characters/adoorn").tap("Actions")
        offered = [json.loads(row["data-args"]) for row in phone.screen.select("[data-action$='using.use']")]
        phone.send("components.roll.using.use", **next(a for a in offered if a["key"] == f"{entry.id}/{feature.id}"))
        assert phone.reply["done"], phone.toast
        while answer := phone.soup.select_one("dialog [data-action$='using.use']"):
            phone.send("components.roll.using.use", **json.loads(answer["data-args"]))
            assert phone.reply["done"], phone.toast
        if phone.soup.dialog:
            phone.tap("Roll", dice=[die])
            if "It succeeds" in phone.text:
                phone.tap("It succeeds")
            assert phone.screen.select_one(".notice, [data-damage], .verdict.failure"), phone.text
        else:
            assert phone.app.toast.offer == "undo", phone.toast
        assert phone.reply["done"], phone.toast
        if getattr(entry, "consumed", False):
            assert all(each.item != entry.id for each in phone.app.sheet("adoorn").character.equipment)
