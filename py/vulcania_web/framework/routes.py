"""Which module's `page` function draws each address. A `{name}` is passed to it; the first match wins."""

import importlib
from collections.abc import Callable
from functools import lru_cache, partial
from urllib.parse import quote, unquote

from markupsafe import Markup

from vulcania.core.refusal import Refusal

HOME = "characters"
ROUTES = {
    "characters": "pages.characters.roster",
    "characters/{id}": "pages.characters.sheet",
    "characters/{id}/build/{step}": "pages.builder.page",
    "characters/{id}/learn": "pages.characters.growth.learn",
    "characters/{id}/print": "pages.printing.page",
    "characters/{id}/shop": "pages.shop.page",
    "characters/{id}/companions": "pages.companions.page",
    "characters/{id}/recovery": "pages.recovery.page",
    "characters/{id}/{tab}": "pages.characters.sheet",
    "compendium": "pages.compendium.page",
    "compendium/world": "pages.compendium.world",
    "compendium/world/{part}": "pages.compendium.world",
    "compendium/{kind}/{id}": "pages.compendium.page",
    "learn": "pages.learn.primer",
    "dice": "pages.dice.page",
    "fight": "pages.fight.page",
    "fight/new": "pages.fight.fight_setup",
    "fight/{id}": "pages.fight.page",
    "fight/{id}/table": "pages.fight.map.table_view",
    "handouts/{id}": "pages.handouts.page",
    "loot": "pages.loot.page",
    "loot/{part}": "pages.loot.page",
    "narrator": "pages.narrator.party",
    "narrator/adventure": "pages.narrator.adventure",
    "narrator/adventure/{scene}": "pages.narrator.adventure",
    "narrator/adventures": "pages.narrator.adventures.shelf",
    "narrator/adventures/{id}": "pages.narrator.adventures.plan",
    "narrator/adventures/{id}/{scene}": "pages.narrator.adventure",
    "narrator/adventures/{id}/{scene}/write": "pages.narrator.adventures.write",
    "narrator/people": "pages.narrator.people",
    "narrator/people/{id}": "pages.narrator.profile",
    "narrator/villains/{id}": "pages.narrator.villain",
    "narrator/bestiary": "pages.narrator.bestiary",
    "narrator/bestiary/{id}": "pages.narrator.bestiary",
    "narrator/campaign": "pages.narrator.campaign",
    "narrator/encounters": "pages.narrator.encounters",
    "narrator/encounters/{id}": "pages.narrator.encounter",
    "narrator/hazards": "pages.narrator.hazards",
    "narrator/hazards/{part}": "pages.narrator.hazards",
    "narrator/maps": "pages.maps.library",
    "narrator/maps/{id}": "pages.maps.editor",
    "narrator/screen": "pages.narrator.screen",
    "narrator/screen/{part}": "pages.narrator.screen",
    "narrator/world": "pages.narrator.world",
    "narrator/world/{part}": "pages.narrator.world",
    "narrator/tools": "pages.more_tools.index",
    "narrator/tools/battles/{id}": "pages.more_tools.battles.page",
    "narrator/tools/books/{id}": "pages.more_tools.books.page",
    "narrator/tools/books/{id}/{tab}": "pages.more_tools.books.page",
    "narrator/tools/quests/{id}": "pages.more_tools.quests.page",
    "narrator/tools/spirits": "pages.more_tools.quests.spirits",
    "narrator/skies": "pages.skies.hangar",
    "narrator/skies/{id}": "pages.skies.battle",
    "narrator/vehicles": "pages.skies.vehicles",
    "table": "pages.table.page",
    "settings": "pages.settings.page",
    "import/{link}": "components.sharing.importing",
    "scan/{part}": "components.sharing.scanning",
    "settings/bars": "pages.homebrew.bars",
    "settings/bars/{number}": "pages.homebrew.reading_bars",
    "book": "pages.book.page",
    "book/{number}": "pages.book.page",
    "settings/homebrew": "pages.homebrew.packs",
    "settings/homebrew/{id}": "pages.homebrew.pack",
    "settings/homebrew/{pack}/{kind}/{id}": "pages.homebrew.form",
}


@lru_cache(maxsize=1024, typed=True)
def address(*parts: str | int) -> str:
    """The link to a route, such as `address("characters", character.id)`."""
    return "#/" + "/".join(quote(str(part), safe="") for part in parts)


@lru_cache(maxsize=64)
def page_for(route: str) -> Callable[..., Markup]:
    parts = [unquote(part) for part in (route.lstrip("#").strip("/") or HOME).split("/")]
    for pattern, module in ROUTES.items():
        wanted = pattern.split("/")
        pairs = list(zip(wanted, parts, strict=False))
        if len(wanted) == len(parts) and all(want == part or want.startswith("{") for want, part in pairs):
            arguments = {want.strip("{}"): part for want, part in pairs if want.startswith("{")}
            return partial(importlib.import_module(f"vulcania_web.{module}").page, **arguments)
    raise Refusal("There is no page at this address.")
