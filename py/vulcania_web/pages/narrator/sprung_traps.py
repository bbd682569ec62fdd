"""Calling for the Test of a trap that has gone off on a fight's map (p. 209)."""

from dataclasses import replace

from vulcania.activities.calls.calling import Calling
from vulcania.activities.fights.scenery import caught_by, trap_named
from vulcania.battlefield.grid import Square
from vulcania.engine.state.fight import Fight
from vulcania_web.components.map.markers import set_trap
from vulcania_web.components.map.records import map_of
from vulcania_web.components.party import required_sheets
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.pages.narrator import calls


@action
def call_for(app: App, id: str, at: Square) -> None:
    """Ask the characters in its area to roll. The trap is then spent."""
    field = map_of(app, "fight", id)
    for trap in (each for each in field.traps if each.at == at):
        caught = caught_by(field, trap)
        set_trap(app, "fight", id, at, trap.trap, "spent")
        if book := trap_named(trap.trap):
            party = {each.character.id for each in required_sheets(app)}
            fighting = (each.character_id for each in app.store.need(Fight, id).combatants if each.id in caught)
            calls.begin(app, book.springing)
            app.store.put(replace(app.store.one(Calling), asked=tuple(each for each in fighting if each in party)))
