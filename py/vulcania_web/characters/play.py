"""The Play tab: Wounds, Gears of Fate, conditions, and everything to roll."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from vulcania.catalogue.conditions import GRAVELY_WOUNDED
from vulcania.character import state
from vulcania.character.character import HANDS, Affliction
from vulcania.character.rolls import attack_test
from vulcania.character.sheet import Sheet
from vulcania.skills import SKILLS_OF
from vulcania_web.actions import action, dialog
from vulcania_web.app import App
from vulcania_web.dice.gears import starting_gears
from vulcania_web.templates import render


class WeaponRow(NamedTuple):
    subject: str
    name: str
    in_hand: bool
    detail: str
    attack: int


def tab(app: App, sheet: Sheet) -> Markup:
    starting = app.table.starting_gears
    attributes = tuple(total.value for total in sheet.build.attributes.values())
    scores = tuple(total.value for total in sheet.skills.values())
    return render(
        "characters/play.html",
        sheet=sheet,
        id=sheet.character.id,
        gears=None if starting is None else sheet.gears(starting),
        skills=_skills(sheet.character.id, attributes, scores),
        weapons=_weapon_rows(sheet),
    )


@lru_cache(maxsize=8)
def _skills(id: str, attributes: tuple[int, ...], scores: tuple[int, ...]) -> Markup:
    """The largest part of the page, and one that hardly ever changes."""
    groups = [
        (attribute, attributes[n], zip(skills, scores[4 * n :], strict=False))
        for n, (attribute, skills) in enumerate(SKILLS_OF.items())
    ]
    return render("characters/skills.html", id=id, groups=groups)


def _weapon_rows(sheet: Sheet) -> list[WeaponRow]:
    rows = []
    for weapon in sheet.weapons:
        possession, entry = weapon
        facts = [
            f"×{possession.quantity}" * (possession.quantity > 1),
            f"{entry.area.shape} {entry.area.size}" if entry.area else "",
            f"range {entry.range}" if entry.range else "",
            f"{entry.shots - possession.shots_fired}/{entry.shots} shots" if entry.shots else "",
            "Piercing" * entry.piercing,
            "jammed" * possession.jammed,
            "broken" * possession.broken,
        ]
        detail = " · ".join([entry.skill.title(), *filter(None, facts)])
        attack = attack_test(sheet, weapon).bonus.value
        rows.append(WeaponRow(possession.id, entry.name, possession.place in HANDS, detail, attack))
    unarmed = WeaponRow("unarmed", "Unarmed", False, "Brawl · non-lethal", attack_test(sheet, None).bonus.value)
    return [*sorted(rows, key=lambda row: not row.in_hand), unarmed]


@action
def set_wounds(app: App, id: str, left: int) -> None:
    app.store.put(state.set_wounds(app.sheet(id), left))
    app.announce(f"{left} Wounds left")


@action
def spend_gear(app: App, id: str) -> None:
    app.store.put(state.spend_gear(app.sheet(id), starting_gears(app)))


@action
def gain_gear(app: App, id: str) -> None:
    character = app.sheet(id).character
    app.store.put(replace(character, gears_spent=character.gears_spent - 1))


@action
def drop_carried(app: App, id: str) -> None:
    app.store.put(replace(app.sheet(id).character, next_test=0))


@dialog
def conditions(app: App, id: str) -> Markup:
    sheet = app.sheet(id)
    inflicted = {each.condition for each in sheet.character.conditions}
    offered = [each for each in sheet.catalogue.conditions if each.core and each.id != GRAVELY_WOUNDED]
    return render("characters/conditions.html", id=id, sheet=sheet, inflicted=inflicted, offered=offered)


@action
def set_condition(app: App, id: str, condition: str, on: bool) -> None:
    sheet = app.sheet(id)
    app.store.put(
        state.afflict(sheet, Affliction(condition=condition)) if on else state.cure(sheet.character, condition)
    )
