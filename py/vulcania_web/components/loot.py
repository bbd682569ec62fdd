"""The party's pile of loot and its treasury, for whichever page or player changes them."""

from dataclasses import replace
from typing import Literal

from vulcania.activities.campaign import loot
from vulcania.activities.campaign.cues import loot_in
from vulcania.activities.campaign.hoard import Hoard
from vulcania.activities.campaign.party import fight_key
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania_web.components.party import fighters, keep, party_of
from vulcania_web.components.playing import looked_at
from vulcania_web.components.story.index import names_for
from vulcania_web.components.story.library import scene_at
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address

Which = Literal["pile", "treasury"]


def hoard_of(app: App, which: Which) -> Hoard:
    party = party_of(app)
    return party.pile if which == "pile" else party.treasury


def change(app: App, which: Which, hoard: Hoard, news: str = "") -> None:
    """Save a hoard, and put the `news` in the journal. An emptied one forgets who took what."""
    party, hoard = party_of(app), Hoard(finders=hoard.finders) if hoard.empty else hoard
    party = replace(party, pile=hoard) if which == "pile" else replace(party, treasury=hoard)
    keep(app, party.noting_loot(news) if news else party)


def sharers(app: App, hoard: Hoard) -> list[Character]:
    return [sheet.character for sheet in fighters(app, (*party_of(app).members, *hoard.finders))]


def hand_out(app: App, which: Which, prize: str, quantity: int, to: str) -> str:
    """Give a character some of a thing, and say so."""
    hoard = hoard_of(app, which)
    taker = next((each for each in sharers(app, hoard) if each.id == to), None)
    if taker is None:
        raise Refusal("They have no share in this.")
    left, taker = loot.given(hoard, prize, quantity, taker, app.catalogue)
    news = f"{replace(hoard.prize(prize), quantity=quantity).counted} to {taker.name}."
    app.store.put(taker)
    change(app, which, left, news)
    return news


def _of_scene(app: App, key: str) -> Hoard:
    found = scene_at(app, key) if key else None
    return loot.as_written(loot_in(found[1].texts, names_for(app, found[1].links))) if found else Hoard()


def _spoils(app: App, fight: Fight) -> dict[str, Hoard]:
    """Give what a finished fight offers, by the key of each source: the fallen and, with a victory, its scene."""
    scene = looked_at(app, fight)
    found = {fight_key(fight.id): loot.carried_by(scene.fighters.values(), app.catalogue)}
    found |= {fight.scene: _of_scene(app, fight.scene)} if scene.winner == "party" else {}
    return {key: hoard for key, hoard in found.items() if not hoard.empty and scene.winner != "foes"}


def still_to_find(app: App, fight: SavedScene) -> list[str]:
    """Name what a finished fight would add to the pile."""
    pile = Hoard()
    for key, hoard in _spoils(app, app.store.need(Fight, fight.id)).items():
        pile = pile if key in party_of(app).looted else pile.plus(hoard.money, hoard.things)
    return pile.listed


def _open(app: App, found: dict[str, Hoard], finders: tuple[str, ...] = ()) -> None:
    """Add to the pile from each source that has not been emptied before, and show it."""
    party = party_of(app)
    pile = Hoard() if party.pile.empty else party.pile
    new = {key: hoard for key, hoard in found.items() if key not in party.looted or app.waived}
    for hoard in new.values():
        pile = pile.plus(hoard.money, hoard.things)
    pile = replace(pile, finders=tuple(dict.fromkeys((*pile.finders, *finders))))
    keep(app, replace(party, pile=pile, looted=tuple(dict.fromkeys((*party.looted, *new)))))
    app.go(address("loot"))


@action
def from_fight(app: App, id: str) -> None:
    fight = app.store.need(Fight, id)
    _open(app, _spoils(app, fight), tuple(fight.character_ids))


@action
def from_scene(app: App, scene: str) -> None:
    party = party_of(app)
    if scene in party.looted and party.pile.empty and not app.waived:
        raise Refusal("The party has had this scene’s loot already.", waivable=True)
    _open(app, {scene: _of_scene(app, scene)})
