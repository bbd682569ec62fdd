"""Which module's `page` function draws each address. A `{name}` is passed to it; the first match wins."""

import importlib
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, unquote

from markupsafe import Markup

from vulcania.refusal import Refusal

HOME = "characters"
ROUTES = {
    "characters": "characters.roster",
    "characters/{id}": "characters.sheet",
    "characters/{id}/build/{step}": "builder.page",
    "characters/{id}/learn": "growth.learn",
    "characters/{id}/print": "printing.page",
    "characters/{id}/shop": "shop.page",
    "characters/{id}/companions": "companions.page",
    "characters/{id}/recovery": "recovery.page",
    "characters/{id}/{tab}": "characters.sheet",
    "compendium": "compendium.page",
    "compendium/{kind}/{id}": "compendium.page",
    "dice": "dice.page",
    "fight": "fight.page",
    "fight/new": "fight.muster",
    "fight/{id}": "fight.page",
    "fight/{id}/table": "map.table_view",
    "narrator": "narrator.party",
    "narrator/adventure": "narrator.adventure",
    "narrator/adventure/{scene}": "narrator.adventure",
    "narrator/bestiary": "narrator.bestiary",
    "narrator/bestiary/{id}": "narrator.bestiary",
    "narrator/campaign": "narrator.campaign",
    "narrator/encounters": "narrator.encounters",
    "narrator/encounters/{id}": "narrator.encounter",
    "narrator/hazards": "narrator.hazards",
    "narrator/hazards/{part}": "narrator.hazards",
    "narrator/screen": "narrator.screen",
    "narrator/screen/{part}": "narrator.screen",
    "narrator/world": "narrator.world",
    "narrator/world/{part}": "narrator.world",
    "narrator/tools": "more_tools.index",
    "narrator/tools/battles/{id}": "more_tools.battles.page",
    "narrator/tools/books/{id}": "more_tools.books.page",
    "narrator/tools/books/{id}/{tab}": "more_tools.books.page",
    "narrator/tools/quests/{id}": "more_tools.quests.page",
    "narrator/tools/spirits": "more_tools.quests.spirits",
    "narrator/skies": "skies.hangar",
    "narrator/skies/{id}": "skies.battle",
    "narrator/vehicles": "skies.vehicles",
    "settings": "settings.page",
    "import/{link}": "sharing.importing",
    "scan/{part}": "sharing.scanning",
    "settings/bars": "homebrew.bars",
    "settings/homebrew": "homebrew.packs",
    "settings/homebrew/{id}": "homebrew.pack",
    "settings/homebrew/{pack}/{kind}/{id}": "homebrew.form",
}


def address(*parts: object) -> str:
    """The link to a route, such as `address("characters", character.id)`."""
    return "#/" + "/".join(quote(str(part), safe="") for part in parts)


def page_for(route: str) -> Callable[..., Markup]:
    parts = [unquote(part) for part in (route.lstrip("#").strip("/") or HOME).split("/")]
    for pattern, module in ROUTES.items():
        wanted = pattern.split("/")
        pairs = list(zip(wanted, parts, strict=False))
        if len(wanted) == len(parts) and all(want == part or want.startswith("{") for want, part in pairs):
            arguments = {want.strip("{}"): part for want, part in pairs if want.startswith("{")}
            return partial(importlib.import_module(f"vulcania_web.{module}").page, **arguments)
    raise Refusal("There is no page at this address.")
