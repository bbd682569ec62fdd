"""The first fight: the ordinary fight page over records that are never saved, under a coach who explains each step."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.fights.fight_setup import new_fight
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import action_costs
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask
from vulcania_web.components.fight.playing import has_result
from vulcania_web.components.playing import looked_at
from vulcania_web.components.pregens import pregens
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.practice import PRACTICE
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.learn.primer import HERO

FOE = "officer-newbie"
"""One foe, with a blade and a gun, who cannot fell the hero before his first turn."""


class Tip(NamedTuple):
    title: str
    text: str


@action
def set_up(app: App) -> None:
    """Begin the fight, or begin it again."""
    if not app.practising:
        raise Refusal("The first fight starts from How to play.")
    hero, table = replace(pregens()[HERO], id=PRACTICE), app.table.answered()
    state = new_fight(app.catalogue, [hero], [app.catalogue.adversaries[FOE]], table, "First fight")
    for record in (table, state.characters[PRACTICE], replace(state.saved, id=PRACTICE)):
        app.store.put(record)
    app.coach = coached
    app.for_good()


def coached(app: App, page: Markup) -> Markup:
    """Put the coach above a page, or the ending in place of the fight's."""
    scene = looked_at(app, app.store.need(Fight, PRACTICE))
    here = address("fight", PRACTICE)
    if scene.phase == "over" and app.route == here:
        return render("pages/learn/ending.html", scene=scene, hero=pregens()[HERO])
    tip = _tip(scene) if app.route == here else Tip("Practice", "Nothing that you do here is kept.")
    return render("pages/learn/coach.html", tip=tip, back=here if app.route != here else "") + page


def _tip(scene: Scene) -> Tip:
    hero = next((each for each in scene.fighters.values() if each.character_id == PRACTICE), None)
    if scene.saved.ask:
        return _choice(scene.saved.ask)
    if hero is None or not hero.standing:
        return Tip("Raul is down", "At 0 Wounds he is Dying, and friends would now try to revive him. End the fight.")
    if not scene.standing("foes"):
        return Tip("He is beaten", "An adversary is out at 0 Wounds. End the fight.")
    if not scene.turns:
        return Tip("A crooked officer", "You play Raul, and the Narrator too. Roll Initiative to see who acts first.")
    turn = scene.turns[-1]
    who = scene[turn.who]
    if not action_costs.actions_left(who, turn):
        return _after(scene, attacked=who is hero)
    if who is hero:
        return Tip("Your turn", "You have a Maneuver and an Action. Pick a weapon, and roll to hit.")
    return Tip("His turn", "Adversaries never roll. When he attacks, you roll Dodge or Evade.")


def _choice(ask: Ask) -> Tip:
    if ask.about == "opportunity":
        return Tip("An Opportunity", "An 11 or 12 on the die, or a Gear of Fate, earns something extra. Choose it.")
    if ask.about == "catastrophe":
        return Tip("A Catastrophic Failure", "A 1 always fails, and the Narrator chooses what else goes wrong.")
    return Tip("A question", "The fight waits for this answer. Undo takes back any step.")


def _after(scene: Scene, *, attacked: bool) -> Tip:
    """Say what came of the turn's Action, and what a Gear of Fate could still do about it."""
    script = scene.saved.script
    if not (script and script.thrown and has_result(scene.saved)):
        return Tip("The Action is spent", "End turn passes to the next in the order.")
    last = script.thrown[-1]
    roll, offers = last.roll, {each.key for each in last.offers}
    reached = "reached" if roll.success else "fell short of"
    why = f"{roll.total} {reached} {roll.test.difficulty}." if roll.die > 1 else "A 1 always fails."
    if attacked:
        title, effect = (
            ("A hit", f"The same die, {roll.die}, reads the damage bar.") if roll.success else ("A miss", "")
        )
    else:
        title, effect = ("Raul escapes", "") if roll.success else ("Raul is hit", "The lower the die, the worse.")
    gear = ""
    if not roll.success and "reroll" in offers:
        gear = "A Gear of Fate would roll it again."
    elif attacked and "upgrade" in offers:
        gear = "A Gear of Fate would add an Opportunity."
    return Tip(title, " ".join(filter(None, (why, effect, gear, "Now tap End turn."))))
