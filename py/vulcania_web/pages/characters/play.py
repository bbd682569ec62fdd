"""The Play tab: Wounds, Gears of Fate, conditions, and everything to roll."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.recovery.fate import DropCarried, MoveGear
from vulcania.activities.recovery.wounds import SetWounds
from vulcania.activities.sheet.tiles import shown_test
from vulcania.activities.sheet.turn_options import damage_of
from vulcania.catalogue.equipment import Weapon
from vulcania.character.inventory.companions import companions, controlled_at_once
from vulcania.character.sheet import Owned, Sheet
from vulcania.core.skills import SKILLS, SKILLS_OF
from vulcania_web.components.party import fight_under_way
from vulcania_web.components.playing import scene_for
from vulcania_web.components.recovery.recording import record
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.components.sheet.labels import damage_words, joined, weapon_state
from vulcania_web.components.sheet.timers import time_left
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


class WeaponRow(NamedTuple):
    subject: str
    name: str
    detail: str
    attack: int
    weapon: Owned[Weapon] | None


def tab(app: App, sheet: Sheet) -> Markup:
    attributes = tuple(total.value for total in sheet.build.attributes.values())
    scene = scene_for(app, sheet.character.id)
    who = scene[sheet.character.id]

    def bonus(subject: str) -> int:
        return shown_test(scene, who, subject).bonus.value

    def damage(subject: str) -> str:
        return damage_words(damage_of(scene, who, subject))

    def weapon_row(weapon: Owned[Weapon]) -> WeaponRow:
        id, name = weapon.possession.id, weapon.possession.name or weapon.entry.name
        return WeaponRow(id, name, joined(damage(id), weapon_state(sheet, weapon)), bonus(id), weapon)

    scores = tuple(map(bonus, SKILLS))
    unarmed = WeaponRow("unarmed", "Unarmed", joined(damage("unarmed"), "Brawl · non-lethal"), bonus("unarmed"), None)
    stowed = [weapon_row(each) for each in sheet.weapons if each not in sheet.wielded]
    return render(
        "pages/characters/play.html",
        sheet=sheet,
        id=sheet.character.id,
        gears=sheet.gears(app.table.with_house_gears().starting_gears or 0),
        house_gears=app.table.is_house("starting_gears"),
        skills=_skills(sheet.character.id, attributes, scores),
        wielded=[weapon_row(each) for each in sheet.wielded],
        indicators={subject: bonus(subject) for subject in ("initiative", "dodge", "evade")},
        guarded="defensive" in who.postures,
        others=[*stowed, unarmed],
        time_left={each.condition: time_left(each) for each in sheet.character.conditions},
        fight=fight_under_way(app, [sheet]),
        companions=companions(sheet),
        markonist=controlled_at_once(sheet, "drone") or controlled_at_once(sheet, "animal"),
    )


@lru_cache(maxsize=8)
def _skills(id: str, attributes: tuple[int, ...], scores: tuple[int, ...]) -> Markup:
    """Draw the Skills: the largest part of the page, and one that hardly ever changes."""
    groups = [
        (attribute, attributes[n], zip(skills, scores[4 * n :], strict=False))
        for n, (attribute, skills) in enumerate(SKILLS_OF.items())
    ]
    return render("pages/characters/skills.html", id=id, groups=groups, version="_".join(map(str, attributes + scores)))


@action
def set_wounds(app: App, id: str, left: int) -> None:
    record(app, SetWounds(who=id, left=max(0, left)), evident=2)


@action
def spend_gear(app: App, id: str) -> None:
    starting_gears(app)
    record(app, MoveGear(who=id, gained=False), evident=1)


@action
def gain_gear(app: App, id: str) -> None:
    record(app, MoveGear(who=id, gained=True), evident=1)


@action
def drop_carried(app: App, id: str) -> None:
    record(app, DropCarried(who=id))
