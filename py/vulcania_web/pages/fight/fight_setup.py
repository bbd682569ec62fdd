"""Setting a fight up, and adding to one: the characters on this device, and a searchable list of adversaries."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.activities.campaign.encounters import lineup, party_rank
from vulcania.activities.campaign.party import toggled
from vulcania.activities.fights.fight_setup import Join
from vulcania.catalogue.adversaries import Adversary, Encounter, Group
from vulcania.character.character import Character
from vulcania.core.names import fold, has_words
from vulcania.core.skills import RANKS
from vulcania.engine.state.fight import MOST_COMBATANTS, Fight, Side
from vulcania_web.components.fight.playing import play
from vulcania_web.components.launch import launch
from vulcania_web.components.party import characters_here, fighters
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

MOST_LISTED = 40


@dataclass(frozen=True)
class SetupView:
    """What is picked for a new fight. None leaves the characters and the Rank at what suits this device."""

    characters: tuple[str, ...] | None = None
    adversaries: tuple[str, ...] = ()
    query: str = ""
    rank: str | None = None


def page(app: App, fight: Fight | None = None) -> Markup:
    lineup = app.view(SetupView)
    there = fight.character_ids if fight else []
    characters = {id: name for id, name in characters_here(app).items() if id not in there}
    ticked = _ticked(app, fight is None)
    sheets = [app.sheet(id) for id in ticked]
    rank = lineup.rank
    if rank is None:
        ranks = [app.sheet(id).build.rank for id in (*ticked, *there) if app.store.get(Character, id)]
        rank = min(max(ranks, key=RANKS.index, default="newbie"), "legendary", key=RANKS.index)
    found = [
        each
        for each in app.catalogue.adversaries
        if not each.spoiler
        and (has_words(_searched(each), lineup.query) if lineup.query.strip() else rank in ("", each.rank))
    ]
    picked = _blocks(app)
    return render(
        "pages/fight/fight_setup.html",
        app=app,
        fight=fight,
        lineup=lineup,
        characters=characters,
        ticked=ticked,
        rank=rank,
        ranks=[("", "Any Rank"), *((each, each.title()) for each in RANKS[:5])],
        found=found[:MOST_LISTED],
        unlisted=max(0, len(found) - MOST_LISTED),
        picked=[(each, lineup.adversaries.count(each.id)) for each in {each.id: each for each in picked}.values()],
        party_wounds=sum(sheet.wounds_left for sheet in sheets),
        foe_wounds=sum(each.wounds or 0 for each in picked),
        others=[] if fight else app.store.all(Fight),
    )


def _searched(block: Adversary) -> str:
    return fold(" ".join(filter(None, [block.name, *block.aliases, block.rank, block.role, block.type])))


def _ticked(app: App, new: bool) -> list[str]:
    """The characters who are ticked. A new fight starts with the living of the Narrator's party."""
    chosen = app.view(SetupView).characters
    if chosen is None:
        chosen = tuple(sheet.character.id for sheet in fighters(app)) if new else ()
    return [id for id in chosen if app.store.get(Character, id)]


def _blocks(app: App) -> list[Adversary]:
    return [*filter(None, map(app.catalogue.adversaries.get, app.view(SetupView).adversaries))]


@action
def tick(app: App, character: str) -> None:
    chosen = toggled(_ticked(app, new=not app.dialogs), character)
    app.set_view(replace(app.view(SetupView), characters=chosen))


@action
def count(app: App, adversary: str, more: bool) -> None:
    ids = [*app.view(SetupView).adversaries]
    if more and len(ids) < MOST_COMBATANTS:
        ids.append(adversary)
    elif not more and adversary in ids:
        del ids[len(ids) - 1 - ids[::-1].index(adversary)]
    app.set_view(replace(app.view(SetupView), adversaries=tuple(ids)))


@action
def search(app: App, query: str) -> None:
    app.set_view(replace(app.view(SetupView), query=query[:80]))


@action
def set_rank(app: App, rank: str) -> None:
    app.set_view(replace(app.view(SetupView), rank=rank, query=""))


@action
def start(app: App) -> None:
    blocks = _blocks(app)
    launch(app, ", ".join(dict.fromkeys(each.name for each in blocks))[:80], _ticked(app, new=True), blocks)
    app.set_view(SetupView(characters=app.view(SetupView).characters))


@action
def reinforce(app: App, id: str) -> None:
    app.set_view(SetupView())
    app.dialogs = []
    app.open(lambda app: page(app, app.store.need(Fight, id)))


@action
def join(app: App, id: str, side: Side) -> None:
    play(app, id, Join(characters=tuple(_ticked(app, new=False)), blocks=tuple(_blocks(app)), side=side))
    app.set_view(SetupView())
    app.dialogs = []


@action
def send_in(app: App, id: str, groups: tuple[Group, ...]) -> None:
    """Add an adventure's reinforcements at the party's Rank. If the book has no block, the Narrator picks one."""
    app.go(address("fight", id))
    if not groups:
        reinforce(app, id)
        return
    fight = app.store.need(Fight, id)
    rank = party_rank([app.sheet(each) for each in fight.character_ids if app.store.get(Character, each)])
    arriving = lineup(Encounter(id="", name="", groups=groups), app.catalogue, rank).one_by_one
    play(app, id, Join(blocks=tuple(arriving)))
    app.dialogs = []
    app.say(f"{len(arriving)} join the fight, and act last.", undo=True)
