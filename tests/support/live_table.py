"""A host and its guests without a browser, joined by a channel that a test can hold up, cut and listen to."""

import json
from collections import deque
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

from bs4 import BeautifulSoup

from device import Device
from map_fights import fight_on, records_of
from vulcania.character.character import Character
from vulcania_web.live import host as hosting

# A test taps faster than any player, and is not to be taken for a flood: each message comes a second after the last.
hosting.time = SimpleNamespace(monotonic=count().__next__)


class Station(Device):
    """A device that hands its room whatever it sends."""

    def __init__(self, room, name, *records, **how):
        self.room, self.name, self.buzzes, self.pictures = room, name, 0, {}
        super().__init__(*records, **how)

    def send(self, action=None, /, **args):
        super().send(action, **args)
        self.room.collect(self)
        return self

    def report(self, action, **args):
        """Pass on news as the bridge does, which leaves a toast alone."""
        self.deliver({"action": action, "args": args, "quiet": True})
        self.room.collect(self)

    def tap(self, label, dice=(), among=""):
        """With `among`, tap the control of this label inside what that selects."""
        if not among:
            return super().tap(label, dice)
        return self._act(self.find(label, f"{among} button"), {})

    @property
    def seats(self):
        return " ".join(BeautifulSoup(self.app.live.panel(), "html.parser").get_text(" ").split())

    def change(self, character):
        """Save a character as an action on this device would."""
        self.app.store.put(character)
        return self.send("framework.shell.dismiss")

    def reloaded_alone(self):
        return Device(storage=self.storage)

    def character(self, of):
        return self.app.store.get(Character, of.id)


class Room:
    """Messages arrive at once unless `held`. `heard` keeps every text that each device was sent."""

    def __init__(self, *records, route="#/narrator", **how):
        self.stations, self.linked, self.heard, self.dropped = {}, set(), {}, []
        self.said = []
        self.under_way, self.held, self._busy = deque(), False, False
        self.host = self._add("host", *records, route=route, **how)
        self.host.send("live.wire.host")

    def _add(self, name, *records, **how):
        self.stations[name] = Station(self, name, *records, **how)
        return self.stations[name]

    def seat(self, *characters, name="", has=()):
        """Pair a new phone that has these characters or, with none, a screen."""
        route = f"#/characters/{characters[0].id}" if characters else "#/characters"
        guest = self._add(name or f"phone-{len(self.stations)}", *characters, *has, route=route)
        guest.send("live.wire.join", characters=[each.id for each in characters])
        self.host.report("live.wire.scanned", peer=guest.name)
        self.connect(guest)
        return guest

    def connect(self, guest):
        self.linked.add(guest.name)
        self.host.report("live.wire.opened", peer=guest.name)
        guest.report("live.wire.opened", peer="host")

    def cut(self, guest):
        """End a connection. What was under way on it is lost."""
        self.linked.discard(guest.name)
        self.under_way = deque(each for each in self.under_way if guest.name not in each[:2])
        self.host.report("live.wire.closed", peer=guest.name)
        guest.report("live.wire.closed", peer="host")

    def reload(self, station):
        """Start a device afresh on its storage, and connect whoever was connected to it."""
        names = sorted(self.linked) if station is self.host else sorted(self.linked & {station.name})
        for name in names:
            self.linked.discard(name)
        self.under_way = deque(each for each in self.under_way if station.name not in each[:2])
        again = self._add(station.name, route=station.route, storage=station.storage, dice=station.dice)
        self.host = self.stations["host"]
        for name in names:
            self.connect(self.stations[name])
        return again

    def collect(self, sender):
        for name, arguments in ((each["name"], each["arguments"]) for each in sender.reply["commands"]):
            peer = arguments.get("peer")
            if name == "send" and {sender.name, peer} & self.linked:
                self.heard.setdefault(peer, []).append(arguments["text"])
                self.said.append((sender.name, peer, arguments["text"]))
                self.under_way.append((sender.name, peer, "received", {"text": arguments["text"]}))
            elif name == "drop":
                self.dropped.append((peer, arguments["reason"]))
                self.linked -= {sender.name, peer}
                self.under_way.append((sender.name, peer, "closed", {}))
            elif name == "find-picture" and arguments["asked"] == (arguments["id"] in sender.pictures):
                found = {"id": arguments["id"], "image": sender.pictures.get(arguments["id"], "")}
                self.under_way.append((peer, sender.name, "found_picture", found))
            elif name == "keep-pictures":
                sender.pictures |= arguments["pictures"]
            sender.buzzes += name == "buzz"
        if sender.commands("catch-up"):
            sender.report("live.wire.catch_up")
        if not (self.held or self._busy):
            self.deliver_all()

    def deliver(self, message):
        sender, receiver, news, arguments = message
        self.stations[receiver].report(f"live.wire.{news}", peer=sender, **arguments)

    def deliver_all(self):
        self._busy = True
        try:
            for _ in range(500):
                if not self.under_way:
                    return
                self.deliver(self.under_way.popleft())
            raise AssertionError("The devices never stop talking.")
        finally:
            self._busy = False

    def ask(self, guest, request, scene=""):
        """Send the host a request that no button offers, and give the reason why it was refused, if it was."""
        place = self.host.app.live.seating.place(guest.name)
        moment = self.host.app.live.connections[guest.name].moments.get(scene, "")
        text = request if isinstance(request, str) else json.dumps(request)
        message = {"kind": "request", "number": place.done + 1, "text": text, "scene": scene, "moment": moment}
        self.host.report("live.wire.received", peer=guest.name, text=json.dumps(message))
        return self.host.app.live.seating.place(guest.name).refused


def at_a_fight(ground, *, begun=True, **how):
    """A room whose host has a fight on this map, as `fight_on` draws it, and a phone for each character."""
    state = fight_on(ground, **how)
    if not begun:
        state = state.with_saved(progress=replace(state.saved.progress, phase="opening", round=0, order=(), turns=()))
    room = Room(*records_of(state), route="#/fight")
    return room, *(room.seat(each) for each in state.characters.values())
