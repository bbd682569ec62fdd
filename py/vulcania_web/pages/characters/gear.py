"""The Gear tab: money, load, and everything owned, by where it is."""

from markupsafe import Markup

from vulcania.character.character import HANDS, Place
from vulcania.character.inventory.load import load
from vulcania.character.inventory.places import places_for, put
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania_web.components.roll.using import uses_of
from vulcania_web.components.sheet.labels import state_of
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def tab(app: App, sheet: Sheet) -> Markup:
    hosts = {each.id for each in sheet.character.equipment}
    loose = [each for each in sheet.owned if each.possession.fitted_to not in hosts]
    groups = {
        "In hand": [each for each in loose if each.possession.place in HANDS],
        "Worn": [each for each in loose if each.possession.place == "worn"],
        "Carried": [each for each in loose if each.possession.place == "carried"],
    }
    return render(
        "pages/characters/gear.html",
        sheet=sheet,
        id=sheet.character.id,
        groups=groups,
        load=load(sheet),
        places_for=places_for,
        state_of=state_of,
        uses_of=uses_of,
    )


@action
def move(app: App, id: str, possession: str, place: Place) -> None:
    sheet = app.sheet(id)
    moved = put(sheet.character, sheet.catalogue, possession, place)
    hands = {each.place for each in moved.equipment if each.place in HANDS}
    if place in HANDS and sheet.has_rule("one-hand") and (len(hands) > 1 or place == "both-hands") and not app.waived:
        raise Refusal(f"{moved.name} can wield with one hand only.", 122, waivable=True)
    app.store.put(moved)
