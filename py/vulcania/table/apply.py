"""The one way through, on one device as on six."""

from contextlib import nullcontext
from dataclasses import replace

from vulcania.dice.dice import Dice
from vulcania.engine.play import Applied, Play
from vulcania.engine.replay import Settle
from vulcania.engine.state.command import Command
from vulcania.engine.state.state import State
from vulcania.table.commands import read_command
from vulcania.table.concealing import keeping_secrets
from vulcania.table.permissions import require_by_the_rules, require_permitted
from vulcania.table.seats import Seat, require_allowed


def apply(
    state: State,
    seat: Seat,
    command: Command,
    dice: Dice,
    *,
    waived: bool = False,
    settle: Settle | None = None,
    real_dice: bool = False,
) -> Applied:
    """Carry out a seat's command, and give the new state and its events. A `Refusal` changes nothing.

    With `real_dice`, each die is a saved question to whoever rolls it, and `dice` gives only those that cannot wait.
    """
    require_allowed(state.saved, seat, command, waived=waived)
    if not seat.narrates:
        require_permitted(state, seat, command)
    called_on = tuple(id for id in state.own_dice if id not in seat.characters)
    with nullcontext() if seat.narrates else keeping_secrets(state.saved, command):
        applied = Play(dice, read_command, settle, real_dice, called_on).apply(state, command, waived=waived)
    if not seat.narrates:
        require_by_the_rules(command, applied)
        if state.saved.id in seat.characters and not state.saved.script and (script := applied.state.saved.script):
            return applied._replace(state=applied.state.with_saved(script=replace(script, by_player=True)))
    return applied
