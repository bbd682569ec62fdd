"""#/narrator/bestiary: every stat block, filtered by Rank, Role and kind."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from typing import Any, get_args

from markupsafe import Markup

from vulcania.activities.campaign.encounters import AdversaryKind, kind_of
from vulcania.catalogue.adversaries import Adversary
from vulcania.core.names import alphabetical
from vulcania.core.skills import RANKS
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.long_lists import start_of
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

CHOICES = {"rank": RANKS[:-1], "role": ("add", "antagonist", "villain"), "kind": get_args(AdversaryKind)}


@dataclass(frozen=True)
class Sieve:
    """The bestiary's filters. An empty text lets everything through."""

    words: str = ""
    rank: str = ""
    role: str = ""
    kind: str = ""

    def passes(self, block: Adversary) -> bool:
        return (
            self.rank in ("", block.rank)
            and self.role in ("", block.role)
            and self.kind in ("", kind_of(block))
            and (not self.words or block.answers_to(self.words))
        )


def sifted(app: App, first: Callable[[Adversary], int] = lambda _: 0) -> dict[str, Any]:
    """What the `sieve` macro and a list of blocks need. They are in the order of `first`, and then of their names."""
    sieve = app.view(Sieve)
    blocks = sorted(
        filter(sieve.passes, app.catalogue.adversaries), key=lambda each: (first(each), alphabetical(each.name))
    )
    start = start_of(app, f"adversaries {astuple(sieve)}", blocks, 20)
    return {"app": app, "blocks": blocks, "start": start, "sieve": sieve, "choices": CHOICES}


@dataclass(frozen=True)
class Beside:
    """The block beside the list on a wide screen. It is not in the address, so the list keeps its place."""

    id: str = ""


def page(app: App, id: str = "") -> Markup:
    values, blocks = sifted(app), app.catalogue.adversaries
    beside = blocks.get(app.view(Beside).id) or next(iter(values["blocks"]), None)
    return render("pages/narrator/bestiary.html", chosen=blocks[id] if id else beside if app.wide else None, **values)


@action
def turn_to(app: App, id: str) -> None:
    app.set_view(Beside(id))
    app.go(address("narrator", "bestiary"))


@action
def sift(app: App, **changes: str) -> None:
    app.set_view(replace(app.view(Sieve), **changes))
    app.set_view(Beside())


@action
def show_all(app: App) -> None:
    app.set_view(Sieve())
