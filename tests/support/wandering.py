"""A player who tries everything: taps at random, favouring whatever has been tried least."""

import json
from collections import Counter

from device import FIELDS, value_of
from vulcania_web.framework.routes import ROUTES

SECTIONS = [f"#/{route}" for route in ROUTES if "{" not in route]
CONTROLS = "a[href^='#/'], [data-action]:not([disabled])"
ODD_VALUES = (
    "", " ", "0", "-1", "1", "2", "13", "99", "100", "1000", "9" * 12, "9" * 40, "1.5", "1e3", " 7 ", "−3", "٣", "²",
    "nan", "<b>&'\"", "a/b#c|d:e%", "Ünï 🎲", "x" * 300,
)  # fmt: skip


class SeededDice:
    def __init__(self, chance):
        self.chance = chance
        self.rolls = 0

    def roll(self, purpose, sides=12):
        self.rolls += 1
        return self.chance.randint(1, sides)


def wander(device, chance, steps, words, avoid=()):
    """Yields after each step. `words` goes into text fields; actions that start as any of `avoid` are not taken."""
    tried = Counter()
    for _ in range(steps):
        controls = device.screen.select(CONTROLS)
        moves = [each for each in controls if not each.get("data-action", "").startswith(avoid)]
        moves += [chance.choice(SECTIONS)] * (not device.soup.dialog)
        move = min(moves, key=lambda each: (tried[_kind(each)] + 1) * chance.uniform(1, 2))
        tried[_kind(move)] += 1
        take(device, move, chance, words)
        yield


def fumble(device, chance, steps, haunts):
    """Tap like `wander`, but type odd values, tap twice, and tap what has left the screen. Yields the kind of each tap.

    Now and then it goes back to one of the addresses in `haunts` or, with none, to any section.
    """
    tried, earlier = Counter(), []
    for step in range(steps):
        controls, luck = device.screen.select(CONTROLS), chance.random()
        if step == 0 or luck < 0.06 or not controls:
            device.visit(chance.choice(haunts or SECTIONS))
            continue
        if luck < 0.3 and earlier:
            yield "stale"
            take(device, chance.choice(earlier[-chance.choice((3, 10, 100)) :]), chance, None)
            continue
        actions = [each for each in controls if each.has_attr("data-action")]
        moves = actions if haunts and actions else controls
        move = min(moves, key=lambda each: (tried[_kind(each)] + 1) * chance.uniform(1, 3))
        tried[_kind(move)] += 1
        earlier += [*chance.sample(actions, min(2, len(actions))), move]
        yield "fresh"
        take(device, move, chance, chance.choice((None, "Gull's Rest")))
        if luck > 0.8:
            yield "repeated"
            take(device, move, chance, None)


def take(device, move, chance, words):
    """Follow an address or a link, or work a control with its fields filled in: without `words`, oddly."""
    if isinstance(move, str) or not move.has_attr("data-action"):
        return device.visit(move if isinstance(move, str) else move["href"])
    form = move if move.name == "form" or move.get("type") == "button" else move.find_parent("form")
    fields = [move] if move.name in ("input", "select", "textarea") else form.select(FIELDS) if form else []
    typed = {each["name"]: _typed(each, chance, words) for each in fields if each.has_attr("name")}
    return device.send(move["data-action"], **json.loads(move.get("data-args", "{}")) | typed)


def _kind(move):
    if isinstance(move, str):
        return move
    parts = move.get("href", "").split("/")
    return move.get("data-action") or (*parts[:2], len(parts), parts[-1] if "compendium" not in parts else "")


def _typed(field, chance, words):
    if field.name == "select":
        return chance.choice([each["value"] for each in field.select("option")])
    if field.get("type") == "checkbox":
        return not value_of(field)
    if words is None and field.get("type") not in ("hidden", "radio", "range"):
        return chance.choice(ODD_VALUES)
    if field.name == "textarea" or field.get("type") in ("text", "search"):
        return words
    return value_of(field) or str(chance.randint(1, 12))
