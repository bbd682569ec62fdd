"""Telling the sheet that a foe on the Narrator's paper has been killed."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.activities.sheet.kills import after_a_kill, for_friends, on_a_kill, reaches_all_allies
from vulcania_web.components.party import party_of
from vulcania_web.components.roll.setup import Setup, tell
from vulcania_web.components.sheet import friends
from vulcania_web.components.sheet.time import conclude
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Reached:
    """Whom the features set off by a kill reach. Each pair is a feature's key and a friend that it falls on."""

    pairs: frozenset[tuple[str, str]] = frozenset()


@action
def fell(app: App, id: str, in_panel: bool = False) -> None:
    """Apply what a kill sets off.

    Asks whom it reaches only if that could be someone on this device. For "each ally", the party starts chosen.
    """
    features = [held for held in on_a_kill(app.sheet(id)) if for_friends(held)]
    others, party = friends.others(app, id), party_of(app).members
    allies = [each for each in others if id in party and each in party]
    app.set_view(
        Reached(frozenset((held.key, ally) for held in filter(reaches_all_allies, features) for ally in allies))
    )
    if features and others:
        app.open(ask, id=id, in_panel=in_panel)
    else:
        apply(app, id, in_panel)


def ask(app: App, id: str, in_panel: bool) -> Markup:
    features = [(held, bool(for_friends(held))) for held in on_a_kill(app.sheet(id))]
    others, reached = friends.others(app, id), app.view(Reached).pairs
    return render(
        "components/roll/kill.html", id=id, in_panel=in_panel, features=features, others=others, reached=reached
    )


@action
def flip(app: App, key: str, friend: str) -> None:
    app.set_view(Reached(app.view(Reached).pairs ^ {(key, friend)}))


@action
def apply(app: App, id: str, in_panel: bool) -> None:
    sheet, pairs, others = app.sheet(id), app.view(Reached).pairs, friends.others(app, id)
    reached = {held.key: [app.sheet(each) for each in others if (held.key, each) in pairs] for held in on_a_kill(sheet)}
    results = after_a_kill(sheet, reached, app.dice)
    lines = tuple(line for result in results for line in result.lines)
    for result in results:
        app.store.put(result.character)
    if in_panel:
        app.dialogs = [each for each in app.dialogs if getattr(each, "func", None) is not ask]
        app.set_view(replace(app.view(Setup), killed=True))
        tell(app, *lines)
    else:
        app.dialogs = []
        conclude(app, results[0]._replace(lines=lines))
