"""A player who tries everything: taps at random, favouring whatever has been tried least."""

import json
from collections import Counter

from device import FIELDS, value_of
from vulcania_web.framework.routes import ROUTES

SECTIONS = [f"#/{route}" for route in ROUTES if "{" not in route]
CONTROLS = "a[href^='#/'], [data-action]:not([disabled])"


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


def take(device, move, chance, words):
    """Follow an address or a link, or work a control with its fields filled in."""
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
    if field.name == "textarea" or field.get("type") in ("text", "search"):
        return words
    return value_of(field) or str(chance.randint(1, 12))
