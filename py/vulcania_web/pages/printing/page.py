"""A sheet laid out for A4 or Letter, filled or blank. Its numbers are those of a rested character."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.sheet.tests import companion_of
from vulcania.activities.sheet.tiles import by_themselves, shown_test
from vulcania.catalogue.bars import bar_for, has_bar
from vulcania.catalogue.equipment import Weapon
from vulcania.character.creation.choices import physique
from vulcania.character.inventory.companions import companions
from vulcania.character.inventory.places import places_for, put
from vulcania.character.sheet import Sheet
from vulcania.core.skills import INDICATORS, SKILLS_OF
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

BLANK = "blank"
FIRST_PAGE_ROOM = 20
"""In things, with a weapon's row as two. With more, the first page runs on into the second."""


class PrintedWeapon(NamedTuple):
    """A weapon's row on paper. `dodge` is with this weapon alone in hand. A drone's weapon has none."""

    weapon: Weapon
    attack: int
    dodge: int | None


def page(app: App, id: str) -> Markup:
    sheet = None if id == BLANK else Sheet(replace(app.sheet(id).character, next_test=0), app.catalogue).rested()
    return render(
        "pages/printing/page.html",
        app=app,
        sheet=sheet,
        bar_for=bar_for,
        has_bar=has_bar,
        groups=SKILLS_OF,
        indicators=INDICATORS,
        weapons=(weapons := _weapon_rows(sheet) if sheet else []),
        companions=(following := companions(sheet) if sheet else []),
        crowded=sheet is not None and 2 * len(weapons) + len(sheet.owned) + len(following) > FIRST_PAGE_ROOM,
        physique=physique(sheet.build) if sheet else "",
    )


def _weapon_rows(sheet: Sheet) -> list[PrintedWeapon]:
    """Each kind of weapon is tried once, among the things that are not weapons, so a hoard prints as fast as a kit."""
    rows = {}
    owned = {each.id for each in sheet.character.equipment}
    kit = {
        (each.item, each.place, each.fitted_to): each for each, thing in sheet.owned if not isinstance(thing, Weapon)
    }
    for possession, entry in {each.entry.id: each for each in sheet.weapons}.values():
        character = replace(sheet.character, equipment=(*kit.values(), *[possession] * (possession.id in owned)))
        if possession.id in owned and (places := places_for(entry)):
            character = put(character, sheet.catalogue, possession.id, places[0])
        armed = Sheet(character, sheet.catalogue, sheet.build)
        scene, who = by_themselves(armed)
        attack, dodge = (shown_test(scene, who, each).bonus.value for each in (possession.id, "dodge"))
        rows[entry.id] = PrintedWeapon(entry, attack, dodge)
    scene, who = by_themselves(sheet)
    for companion in companions(sheet):
        for graft in companion.weapons:
            test = shown_test(scene, companion_of(scene, who, companion.id), graft.possession.id)
            rows[graft.entry.id] = PrintedWeapon(graft.entry, test.bonus.value, None)
    return [*rows.values()]


@action
def to_printer(app: App) -> None:
    app.command("print")
