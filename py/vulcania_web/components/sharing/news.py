"""What a merge brings a character, and what it asks, in a player's words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.character.merging.amounts import GOODS, MONEY, POINTS, WOUNDS, owed
from vulcania.character.merging.cells import cells_of, field_of
from vulcania.character.merging.questions import Either, Twice, can_keep_both
from vulcania.core.names import plural, title

_SHELVES = ("equipment", "arts", "conditions", "mutations", "mutilations", "origins", "traits", "past_experiences")
_SHELVES_TOO = ("adversaries", "personalities", "vices", "knowledges")
_LISTS = {
    "arts": ("Learned {}", "Gave up {}"),
    "mutations": ("{}", "No more {}"),
    "mutilations": ("{}", "No more {}"),
    "addictions": ("Addicted to {}", "Free of {}"),
}
_TOLD_APART = {*_LISTS, "equipment", "conditions", WOUNDS, "dead", "learned", "name"}
_LABELS = {
    POINTS: "Growth Points to spend",
    WOUNDS: "Wounds marked",
    "gears_spent": "Gears of Fate spent",
    "non_lethal": "Non-lethal damage",
    "next_test": "Bonus to the next Test",
    "next_round": "Bonus next round",
    "learned": "Learned in play",
    "used": "Used up",
    "growth": "Growth Points in",
    "unknown": "Details from a newer version",
}
_LONGEST = 160


class Asked(NamedTuple):
    key: str
    text: str
    options: dict[str, str]
    """The label of each answer."""


def news(before: Character, after: Character, catalogue: Catalogue) -> list[str]:
    """What happened, such as "+5 Growth Points", "+$800", "Cipher key" and "3 Wounds"."""
    catalogue = catalogue.with_homebrew(before.homebrew).with_homebrew(after.homebrew)
    return [*_amounts(before, after), *_things(before, after, catalogue), *_others(before, after)]


def overspent(character: Character) -> list[str]:
    """What the two devices together spent beyond what the character had."""
    money, points = owed(character, MONEY), owed(character, POINTS)
    return [f"${money:,}"] * bool(money) + [plural(points, "Growth Point")] * bool(points)


def asked(question: Twice | Either, catalogue: Catalogue) -> Asked:
    if isinstance(question, Twice):
        return _used_twice(question, catalogue) if question.key.startswith(GOODS) else _twice(question)
    mine, theirs = (_shown(question.key, value, catalogue) for value in (question.mine, question.theirs))
    options = {"mine": f"Here: {mine}", "theirs": f"Incoming: {theirs}"}
    return Asked(
        question.key, _label(question, catalogue), options | {"both": "Both"} if can_keep_both(question) else options
    )


def _amounts(before: Character, after: Character) -> Iterator[str]:
    if points := after.growth_points - before.growth_points:
        yield _sign(points) + plural(abs(points), "Growth Point")
    if money := after.money - before.money:
        yield f"{_sign(money)}${abs(money):,}"
    for skill in before.growth.keys() | after.growth.keys():
        if grown := after.growth.get(skill, 0) - before.growth.get(skill, 0):
            yield f"{title(skill)} {_sign(grown)}{abs(grown)}"


def _things(before: Character, after: Character, catalogue: Catalogue) -> Iterator[str]:
    owned = Counter[str]()
    for character, sign in ((after, 1), (before, -1)):
        for each in character.equipment:
            owned[each.item] += sign * each.quantity
    for item, number in owned.items():
        if number:
            yield "−" * (number < 0) + _named(item, catalogue) + f" ×{abs(number)}" * (abs(number) > 1)
    if wounds := after.wounds_lost - before.wounds_lost:
        yield plural(abs(wounds), "Wound") + " healed" * (wounds < 0)
    lists = [(getattr(before, name), getattr(after, name), words) for name, words in _LISTS.items()]
    conditions = ([each.condition for each in character.conditions] for character in (before, after))
    for was, now, (gained, lost) in (*lists, (*conditions, ("{}", "No longer {}"))):
        yield from (gained.format(_named(id, catalogue)) for id in now if id not in was)
        yield from (lost.format(_named(id, catalogue)) for id in was if id not in now)


def _others(before: Character, after: Character) -> Iterator[str]:
    if before.dead != after.dead:
        yield "Dead" if after.dead else "Alive"
    if before.name != after.name:
        yield f"Now called {after.name[:_LONGEST]}"
    was, now = cells_of(before), cells_of(after)
    changed = [key for key in was | now if was.get(key) != now.get(key)]
    kept = {each.id for each in before.equipment} & {each.id for each in after.equipment}
    details = (key.partition("/") for key in changed if field_of(key) == "equipment")
    if any(id in kept and head != "equipment[]quantity" for head, _, id in details):
        yield "Equipment used or rearranged"
    for name in dict.fromkeys(map(field_of, changed)):
        if name not in _TOLD_APART:
            yield f"{_field_label(name)} changed"


def _used_twice(question: Twice, catalogue: Catalogue) -> Asked:
    name, mine, theirs = _named(question.key.removeprefix(GOODS), catalogue), -question.mine, -question.theirs
    what = f"you both used {mine}" if mine == theirs else f"you used {mine}, and they used {theirs}"
    answers = {"same": f"The same: {max(mine, theirs)} used", "both": f"Separate: {mine + theirs} used"}
    return Asked(question.key, f"{name}: {what}. The same use?", answers)


def _twice(question: Twice) -> Asked:
    key, mine, theirs = question

    def amount(number: int) -> str:
        return f"${number:,}" if key == MONEY else plural(abs(number), "Wound" if key == WOUNDS else "Growth Point")

    did = "added" if key != WOUNDS else "marked" if mine > 0 else "healed"
    what = f"both {did} {amount(mine)}" if mine == theirs else f"{did} {amount(mine)}, and they {did} {abs(theirs)}"
    same = "reward" if key != WOUNDS else "harm" if mine > 0 else "healing"
    once, twice = amount(mine + theirs - question.shared), amount(mine + theirs)
    return Asked(key, f"You {what}. The same {same}?", {"same": f"The same: {once}", "both": f"Separate: {twice}"})


def _label(question: Either, catalogue: Catalogue) -> str:
    name, member = field_of(question.key), question.key.partition("/")[2]
    thing = question.mine or question.theirs
    if isinstance(thing, dict):
        return _named(str(thing.get("name") or thing.get("item") or thing.get("creature") or member), catalogue)
    if not member:
        return _field_label(name)
    named = ", ".join(_named(part.rstrip("#"), catalogue) for part in member.split("/") if not part.isdecimal())
    return f"{_field_label(name)}{':' * (name != 'growth')} {named}"


def _shown(key: str, value: Any, catalogue: Catalogue) -> str:
    if value is None:
        return "none"
    if key == MONEY:
        return f"${value:,}"
    if key in ("portrait", "unknown"):
        return "its own"
    if isinstance(value, dict):
        told = {name: each for name, each in value.items() if name not in ("id", "item", "creature", "condition")}
        details = (_detail(name, each, catalogue) for name, each in told.items() if name != "quantity")
        return ", ".join((f"×{value.get('quantity', 1)}" if "item" in value else "yes", *details))
    if value is True or "[]" in key:
        return "yes"
    if isinstance(value, list):
        return ", ".join(_named(str(each), catalogue) for each in value)
    if key in ("name", "notes", "story", "appearance", "gender") or not isinstance(value, str):
        return str(value)[:_LONGEST] + "…" * (len(str(value)) > _LONGEST)
    return _named(value, catalogue)


def _detail(name: str, value: Any, catalogue: Catalogue) -> str:
    if name == "place":
        return str(value).replace("-", " ")
    label = name.replace("_", " ").removesuffix(" to")
    return label if value is True or name in ("fitted_to", "source") else f"{label} {_shown('', value, catalogue)}"


def _named(id: str, catalogue: Catalogue) -> str:
    found = (getattr(catalogue, shelf).get(id) for shelf in (*_SHELVES, *_SHELVES_TOO))
    return next((entry.name for entry in found if entry), title(id[:_LONGEST]))


def _field_label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def _sign(number: int) -> str:
    return "+" if number > 0 else "−"
