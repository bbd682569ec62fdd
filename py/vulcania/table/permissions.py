"""What a player's seat may ask for in each kind of scene, beyond its being theirs to decide.

A sheet is its player's own pencil and paper, so alone they may do with it what they like. Where the Narrator or another
character is concerned, only the rules decide.
"""

import json
from dataclasses import replace

from vulcania.core.refusal import Refusal
from vulcania.engine.play import Applied
from vulcania.engine.state.command import Amend, Command
from vulcania.engine.state.concealment import concealed
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.orders import Order
from vulcania.engine.state.state import State
from vulcania.table.commands import read_command
from vulcania.table.seats import Seat

FOLLOW_UPS = frozenset(("answer", "spend-gear", "let-stand"))
FOR_A_FRIEND = frozenset(("first-aid", "revive-friend", "give-dose", "use"))
IN_A_FIGHT = FOR_A_FRIEND | {"order", "skill-test", "unjam", "change-stance", "drop-carried", "use-door", "pass-over"}
ABOUT_A_MATTER = {
    "call": frozenset(("roll-called", "flip-called", "join-call")),
    "sky-battle": frozenset(("crew-action", "seize-opening", "steer", "fly-to")),
}
ON_ONES_OWN = FOR_A_FRIEND | {
    "skill-test", "bare-test", "paper-attack", "paper-defence", "paper-initiative", "paper-kill", "change-lasting",
    "change-stance", "take-damage", "wounds-left", "non-lethal-damage", "companion-wounds-left", "luck-test",
    "stabilize", "suffer", "end-condition", "pass-round", "pass-time", "rest", "sleep", "rest-a-day", "move-gear",
    "indulge", "new-session", "drop-carried", "dosed", "unjam", "search", "craving", "settle-down", "craft",
}  # fmt: skip
_NARRATORS_WORD = "Difficulties, modifiers and rulings are the Narrator's to give."


def require_permitted(state: State, seat: Seat, command: Command) -> None:
    """Refuse a player's command that has no place in this scene, or that sets what the Narrator should."""
    saved = state.saved
    if command.kind in FOLLOW_UPS:
        return
    amends = isinstance(command, Amend)
    if isinstance(command, Amend):
        command = _amended(saved, command)
    if command.kind not in _kinds(saved):
        fights = isinstance(saved, Fight)
        raise Refusal("In a fight the Narrator keeps that. Act from the Fight tab." if fights else "Ask the Narrator.")
    if not concealed(saved.combatants, saved.battlefield).isdisjoint(command.people):
        raise Refusal("You see nobody there.")
    if saved.ask and (saved.matter or isinstance(saved, Fight)) and not amends:
        raise Refusal("The table is waiting for a choice or a roll.")
    others = {id for id in command.people if id and saved.character_of(id) not in seat.characters}
    shared = command.kind in FOR_A_FRIEND | {"dosed"} and others <= {*state.party}
    if others and not isinstance(saved, Fight) and not shared:
        raise Refusal("They are not at this table.")
    if (others or isinstance(saved, Fight)) and command.kind != "skill-test":
        _require_plain(command)


def require_by_the_rules(command: Command, applied: Applied) -> None:
    """Refuse a player's command that took an override, as acting from the sheet outside the order of turns does."""
    acts = isinstance(applied.state.saved, Fight) and command.kind in FOR_A_FRIEND | {"unjam", "change-stance"}
    if any(line.override for line in applied.events):
        if acts:
            raise Refusal("That takes an Action on your own turn.", 111)
        if command.kind == "pass-over":
            raise Refusal("That takes a Maneuver on your own turn.", 112)


def _kinds(saved: SavedScene) -> frozenset[str]:
    if isinstance(saved, Fight):
        return IN_A_FIGHT
    return ABOUT_A_MATTER.get(saved.matter.partition(":")[0], frozenset()) if saved.matter else ON_ONES_OWN


def _amended(saved: SavedScene, amend: Amend) -> Command:
    """Give the command as amended. In company, only how a sheet's Test was set up can change once its die is seen."""
    command = read_command(json.loads(amend.command))
    if saved.script and (saved.matter or isinstance(saved, Fight) or any(command.people[1:])):
        first = read_command(json.loads(saved.script.commands[0].command))
        if saved.matter or isinstance(command, Order) or replace(command, setup=first.setup) != first:
            raise Refusal("It is too late to change that roll.")
    return command


def _require_plain(command: Command) -> None:
    """A player may own up to cover, range or fatigue, and name their toggles and helpers."""
    setup = command.setup
    if setup.difficulty or setup.modifier or setup.ruled is not None:
        raise Refusal(_NARRATORS_WORD)
    if isinstance(command, Order) and (command.modifier or command.amount is not None or "advantage" in command.ways):
        raise Refusal(_NARRATORS_WORD)
