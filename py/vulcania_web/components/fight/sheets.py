"""A fight and the sheets on this device. It is read as the sheets now stand, and saved so with its next order."""

from markupsafe import Markup

from vulcania.activities.fights.catching_up import caught_up, retold
from vulcania.activities.fights.fight_setup import for_a_fight
from vulcania.character.character import Character
from vulcania.dice.dice import RealDice
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.scene import Scene
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

_matched: dict[str, tuple[Character, Character]] = {}
"""Each sheet with the fight's copy that was last found equal to it, so that a tap compares nothing."""


def up_to_date(app: App, fight: Fight) -> Fight:
    """A choice that is waiting is made first."""
    if fight.ask or fight.progress.phase == "over":
        return fight
    edited = [app.sheet(each.joined.id) for each in fight.combatants if each.joined and _is_edited(app, each.joined)]
    return caught_up(fight, app.catalogue, edited) if edited else fight


def _is_edited(app: App, joined: Character) -> bool:
    sheet, matched = app.store.get(Character, joined.id), _matched.get(joined.id)
    if sheet is None or (matched and matched[0] is sheet and matched[1] is joined):
        return False
    if for_a_fight(sheet) != joined:
        return True
    _matched[joined.id] = (sheet, joined)
    return False


def notice(app: App, id: str) -> Markup:
    """For the sheet of a character who is in a fight, which does not show that fight's Wounds yet."""
    for fight in app.store.all(Fight):
        for each in fight.combatants if fight.progress.phase != "over" else ():
            if each.joined and each.joined.id == id:
                who = Scene(up_to_date(app, fight), app.catalogue, RealDice())[each.id]
                return render("components/fight/sheets.html", id=fight.id, who=who)
    return Markup()


def note_import(app: App, copy: Character) -> None:
    """Before `copy` replaces the sheet: its player may have been marking the fight's Wounds and shots on it too."""
    for fight in app.store.all(Fight):
        if fight.progress.phase != "over" and (told := retold(now := up_to_date(app, fight), copy)) != now:
            app.store.put(told)
