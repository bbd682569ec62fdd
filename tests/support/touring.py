"""A tour of the app without a browser: follow every kind of link, try every action, keep each screen that is new."""

import copy
import random
import re
from collections import Counter, deque
from dataclasses import replace
from typing import NamedTuple

from adventures import RECORDS
from characters import pregen
from device import Device
from fights import Table, hero
from live_table import at_a_fight
from sameness import same_every_run
from sharing_steps import SAMPLES
from simulating import news_of
from vulcania.activities.campaign.adventure import Handout, usual_suspects
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS
from vulcania.character.character import Character
from vulcania.character.inventory.outfit import fresh_copy
from vulcania_web.framework import actions
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import ROUTES, address
from vulcania_web.preload import preload
from vulcania_web.storage import backend
from vulcania_web.storage.files import read_file
from vulcania_web.storage.history import History
from vulcania_web.storage.own_book import OwnBook
from vulcania_web.storage.preferences import Preferences
from vulcania_web.storage.store import Store
from wandering import CONTROLS, SECTIONS, SeededDice, take

TRIES = 3
"""An action is given up once it has shown nothing new this often."""
SILENT_ROLL = "dice were rolled, and screen readers were told nothing"
RECORD = re.compile(r"\{(id|pack|scene|link|number)\}")


class Screen(NamedTuple):
    route: str
    reached_by: str
    dialog: str
    page: str
    overlay: str
    parts: set
    """What it is made of. A screen is new if one of these is."""

    def __str__(self):
        return f"{self.route[:60]} {self.dialog or self.reached_by}"


def pattern_of(route):
    """The line of ROUTES that draws this address."""
    return next(each for each in ROUTES if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", each), route.removeprefix("#/")))


def tour(wide):
    """The screens of a new device and of a well-used one, with the same ids and surprises each time."""
    chance = random.Random(1)
    with same_every_run(2):
        return list(_new_screens(deque(_starts(wide, chance)), chance))


def _starts(wide, chance):
    """Each is a device, and an address to visit on it."""
    used = Device(*well_used(), wide=wide, dice=SeededDice(chance))
    link = "#" + (SAMPLES / "link.txt").read_text().strip().partition("#")[2]
    starts = [*SECTIONS, link, "#/scan/0", "#/characters/paper/build/origin", "#/characters/nobody"]
    starts.append("#/narrator/bestiary/brute-newbie")
    starts += [f"#/narrator/{part}" for part in ("adventures/heist", "adventures/heist/quay", "villains/duellist")]
    starts += [address("characters", each.id, "companions") for each in used.app.store.all(Character)]
    starts += [address("compendium", kind, next(iter(BOOK.shelf(kind))).id) for kind in KINDS if BOOK.shelf(kind)]
    yield from ((used, route) for route in starts)
    yield from ((device, device.route) for device in _with_a_book(wide, chance))
    yield from ((device, device.route) for device in _simulations(wide, chance))
    yield from ((device, device.route) for device in _on_a_map(used))
    yield from ((device, device.route) for device in _seated(wide, chance))
    yield _forked(used).visit("#/dice").send("framework.shell.menu"), "#/dice"
    yield from ((device, device.route) for device in _with_loot(used))
    yield from ((device, device.route) for device in _seldom_seen(wide, chance))
    shopper = _forked(used).visit(address("characters", used.app.store.all(Character)[0].id, "shop"))
    yield shopper.fill("words", "pistol").tap("Compare Pistol"), shopper.route
    yield from ((device, device.route) for device in _building_and_growing(wide, chance))
    yield from ((Device(wide=wide, dice=SeededDice(chance)), route) for route in SECTIONS)


def _new_screens(waiting, chance):
    in_vain, seen = Counter(), set()
    while waiting:
        before, move = waiting.popleft()
        how = "" if isinstance(move, str) else move.get("data-action", "")
        kind = how or place_of(move if isinstance(move, str) else move["href"])
        if not isinstance(move, str) and in_vain[kind] >= (TRIES if how else 1):
            continue
        rolls = before.dice.rolls
        device = take(_forked(before), move, chance, "Gull's Rest")
        dialog = _dialog_of(device)
        parts = {place_of(device.route), dialog, *map(_look, device.soup.find_all())}
        if device.dice.rolls > rolls and device.reply["done"] and not (device.toast or device.commands("announce")):
            parts |= {SILENT_ROLL, how}
        if parts <= seen:
            in_vain[kind] += 1
            continue
        seen |= parts
        yield Screen(device.route, how, dialog, device.reply["page"], device.reply["overlay"], parts)
        waiting += [(device, control) for control in device.screen.select(CONTROLS)]


def well_used():
    """The records of a device that has seen much play."""
    kept = [
        record
        for name in ("backup", "fight")
        for record in read_file((SAMPLES / f"{name}.json").read_bytes()).records
        if not isinstance(record, Preferences)
    ]
    brawl = Table([fresh_copy(pregen("loto-lucignani"))], "brute-newbie", "brute-newbie").start(12).fight
    return [*kept, *RECORDS, brawl]


def _with_a_book(wide, chance):
    book = OwnBook(file_name="Vulcania.pdf", size=80_000_000, pages=440, offset=2, has_text=True)
    for route in ("#/book", "#/book/130", "#/settings/bars", "#/settings/bars/131"):
        yield Device(book, route=route, wide=wide, dice=SeededDice(chance))


def _with_loot(used):
    """A full pile and treasury, a handout in each place where one shows, and the journal that they leave."""
    scene = "#/narrator/adventures/heist/quay"
    desk = _forked(used).visit(scene).tap("Open the pile")
    yield _forked(desk)
    yield _forked(desk.tap("Keep it all").tap("Treasury"))
    desk.visit(scene).tap("A letter").tap("Everyone").tap("Show on the TV")
    (handout,) = desk.app.store.all(Handout)
    holder = next(each for each in desk.app.store.all(Character) if each.journal)
    routes = (address("handouts", handout.id), address("characters", holder.id, "story"), "#/fight/live/table")
    yield from (_forked(desk).visit(route) for route in (*routes, "#/narrator/campaign"))


def _building_and_growing(wide, chance):
    """A draft that follows a concept, and a character who has just reached a new Rank."""
    yield Device(route="#/characters/new/build/concept", wide=wide, dice=SeededDice(chance)).tap("Scout").tap("Ketniv")
    rising = replace(pregen("loto-lucignani"), growth_points=6)
    grower = Device(rising, route=address("characters", rising.id, "growth"), wide=wide, dice=SeededDice(chance))
    yield grower
    yield _forked(grower).tap("Spend for me")


def _seldom_seen(wide, chance):
    """A fight before Initiative, and a scene of the book's adventure that is being rewritten."""
    fresh = Table([character := hero()], "brute-newbie").fight
    yield Device(character, fresh, route="#/fight", wide=wide, dice=SeededDice(chance))
    copied = replace(usual_suspects(), id="ours")
    writing = address("narrator", "adventures", "ours", next(iter(copied.scenes)), "write")
    yield Device(copied, route=writing, wide=wide, dice=SeededDice(chance))


def _on_a_map(used):
    """The editor with each of the dialogs that only a touch on the map opens."""
    editor = _forked(used).visit("#/narrator/maps").tap("Draw")
    place = {"kind": "map", "id": editor.route.rpartition("/")[2]}
    editor.send("components.map.markers.set_trap", at=[1, 1], trap="acid-rain", **place)
    yield editor
    for name, more in (("label", {"at": [2, 2]}), ("trap", {"at": [1, 1]}), ("locked", {"door": "0,0 0,1"})):
        yield _forked(editor).send(f"components.map.markers.{name}", **place, **more)


def _seated(wide, chance):
    """A phone's screens at a live table. Each is a likeness, with the host's records but nobody to answer it."""
    room, phone, _ = at_a_fight("AB w")
    room.host.send("pages.narrator.calls.begin", call={"skills": ["senses"]}).tap("Ask their phones")
    for dialog, arguments in (("", {}), ("live.called.show", {}), ("live.handing.show", {"id": "A"})):
        likeness = Device(storage=_copied(phone.storage), wide=wide, dice=SeededDice(chance))
        likeness.app.store.lend(each for each in phone.app.live.view.values() if phone.app.store.is_lent(each))
        yield likeness.visit("#/fight").send(dialog, **arguments)


def _simulations(wide, chance):
    """One that has been played, and one that asks for the numbers that the book omits."""
    for adversary in ("scum-newbie", "python-newbie"):
        encounter = Encounter(id="alley", name="Alley", rank="newbie", groups=(Group(adversary=adversary),))
        device = Device(hero(), encounter, route="#/narrator/encounters/alley", wide=wide, dice=SeededDice(chance))
        device.tap("Simulate")
        for command in device.commands("simulate"):
            for each in news_of(command["request"]):
                device.send("pages.narrator.simulation.panel.hear", job=command["job"], **each)
        yield device


def place_of(route):
    """An address without its record: each tab, step and shelf is a place of its own."""
    pattern = pattern_of(route)
    pairs = zip(pattern.split("/"), route.removeprefix("#/").split("/"), strict=True)
    return "/".join(wanted if RECORD.match(wanted) else part for wanted, part in pairs)


def _dialog_of(device):
    if not device.app.dialogs:
        return ""
    function = getattr(device.app.dialogs[-1], "func", device.app.dialogs[-1])
    function = getattr(function, "func", function)
    return f"{function.__module__}.{function.__name__}".removeprefix("vulcania_web.")


def _look(element):
    return element.name, element.get("data-action"), *element.get("class", ()), "in", *element.parent.get("class", ())


def _forked(device):
    """A device in the same state, whose taps leave this one as it is."""
    twin = copy.copy(device)
    twin.app = _copied(device.app)
    twin.storage = twin.app.store.storage
    return twin


def _copied(thing):
    if isinstance(thing, dict):
        return {key: _copied(value) for key, value in thing.items()}
    if isinstance(thing, list | set | deque):
        return copy.copy(thing)
    if not isinstance(thing, App | Store | History | backend.MemoryStorage):
        return thing
    twin = copy.copy(thing)
    twin.__dict__ = _copied(vars(thing))
    return twin


def declared_dialogs():
    """Every function marked `@dialog`, named as `Screen.dialog` names it."""
    preload()
    return {name for name, (_, opens) in actions._DECLARED.items() if opens}
