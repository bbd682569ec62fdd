"""The compendium: search everything, or browse by kind. A wide screen shows the entry beside the list."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.search import MOST_LETTERS, SEARCHED, Hit, is_spoiler, listed
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania_web.components.book.text import passages
from vulcania_web.components.entries.entry import look_up, show
from vulcania_web.components.search.box import FIRST_HITS
from vulcania_web.components.search.sources import found
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

MOST_HITS = 200
MAIN_KINDS = 7
_GROUPED_BY = {"rules": "topic", "arts": "school", "weapons": "family", "items": "category", "knowledges": "field"}


@dataclass(frozen=True)
class SearchView:
    typed: str = ""
    most: int = FIRST_HITS
    shelf: str = ""
    chosen: tuple[str, str] | None = None
    """The kind and id in the second pane."""


def page(app: App, kind: str = "", id: str = "") -> Markup:
    """Draw the compendium. With a kind and an id, this is the address of one entry."""
    looking = app.view(SearchView)
    if id:
        card = look_up(app, kind, id)
        if is_spoiler(card.entry):
            raise Refusal("That entry belongs to the adventure, so only the Narrator's area shows it.")
        return render("pages/compendium/alone.html", app=app, **card._asdict())
    searching = bool(looking.typed.strip())
    hits = found(app, looking.typed, looking.most + 1)
    return render(
        "pages/compendium/page.html",
        app=app,
        looking=looking,
        searching=searching,
        passages=passages(app, looking.typed),
        hits=hits[: looking.most],
        more=len(hits) > looking.most and looking.most < MOST_HITS,
        groups=_groups(app.catalogue, looking.shelf) if looking.shelf and not searching else {},
        shelves=(SEARCHED[:MAIN_KINDS], SEARCHED[MAIN_KINDS:]),
        beside=_beside(app, looking, hits) if app.wide else None,
    )


@action
def search(app: App, typed: str) -> None:
    app.set_view(SearchView(typed=typed[:MOST_LETTERS], shelf=app.view(SearchView).shelf))


@action
def show_more(app: App) -> None:
    app.set_view(replace(app.view(SearchView), most=MOST_HITS))


@action
def browse(app: App, shelf: str = "") -> None:
    app.set_view(SearchView(shelf=shelf if shelf in SEARCHED else ""))


@action
def choose(app: App, kind: str, id: str) -> None:
    if app.wide:
        app.set_view(replace(app.view(SearchView), chosen=(kind, id)))
    else:
        app.open(show, kind=kind, id=id)


def _beside(app: App, looking: SearchView, hits: list[Hit]) -> Hit | None:
    if looking.chosen:
        kind, id = looking.chosen
        if (entry := app.catalogue.shelf(kind).get(id)) and not is_spoiler(entry):
            return Hit(kind, entry)
    return next((hit for hit in hits[:1] if not hit.route), None)


def _groups(catalogue: Catalogue, kind: str) -> dict[str, list[Hit]]:
    """A shelf under its headings, with each adversary once."""
    groups: dict[str, dict[str, Entry]] = {}
    for entry in listed(catalogue, kind):
        key = entry.name if kind == "adversaries" else entry.id
        groups.setdefault(_heading(kind, entry), {}).setdefault(key, entry)
    return {
        heading: [Hit(kind, each) for each in entries.values()]
        for heading, entries in sorted(groups.items(), key=_core_first)
    }


def _core_first(group: tuple[str, object]) -> bool:
    return group[0] != "Conditions of combat"


def _heading(kind: str, entry: Entry) -> str:
    if kind == "conditions":
        return "Conditions of combat" if getattr(entry, "core", False) else "From Arts, gear and creatures"
    if kind == "adversaries":
        word = "creature" if getattr(entry, "type", "") == "creature" else getattr(entry, "role", None) or "other"
    else:
        word = getattr(entry, _GROUPED_BY.get(kind, ""), "")
    return title(word) if word.islower() else word
