"""A fight with all that the players cannot see taken out of it: hidden adversaries, and the map under the fog."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import partial
from typing import Any, TypeVar

from vulcania.battlefield.fog import as_known
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.engine.state.command import Command
from vulcania.engine.state.concealment import concealed, unnamed
from vulcania.engine.state.fight import Combatant, Fight, SavedScene
from vulcania.engine.state.script import Given, Script

S = TypeVar("S", bound=SavedScene)


def as_players_see(saved: S) -> S:
    """A copy that is only to be shown. Its log is still the Narrator's, for `views.log_for` to filter."""
    unseen, field, progress = concealed(saved.combatants, saved.battlefield), saved.battlefield, saved.progress
    if not (unseen or field):
        return saved
    combatants = tuple(_without(each, unseen) for each in saved.combatants if each.id not in unseen)
    blocks = {each.block for each in combatants}
    reworded = partial(unnamed, bodies=saved.combatants, unseen=unseen)
    shown = replace(
        saved,
        combatants=combatants,
        blocks=tuple(block for block in saved.blocks if block.id in blocks),
        battlefield=field and as_known(field, unseen),
        progress=replace(
            progress,
            order=tuple(id for id in progress.order if id not in unseen),
            acted=tuple(id for id in progress.acted if id not in unseen),
            turns=tuple(_told(turn, reworded, unseen) for turn in progress.turns if turn.who not in unseen),
            rigged=tuple(bomb for bomb in progress.rigged if bomb.source not in unseen),
        ),
        script=saved.script and _script(saved.script, reworded, unseen),
    )
    return replace(shown, changes=()) if isinstance(shown, Fight) else shown


@contextmanager
def keeping_secrets(saved: SavedScene, command: Command) -> Iterator[None]:
    """Around a player's command: it may not name the unseen, and nor does its refusal."""
    unseen = concealed(saved.combatants, saved.battlefield)
    if not unseen.isdisjoint(command.people):
        raise Refusal("That combatant is no longer in the fight.")
    try:
        yield
    except Refusal as refusal:
        if (told := unnamed(str(refusal), saved.combatants, unseen)) != str(refusal):
            raise Refusal(told) from refusal
        raise


def _without(who: Combatant, unseen: set[str]) -> Combatant:
    """A combatant with nothing that points to the unseen."""
    return replace(
        who,
        engaged=tuple(id for id in who.engaged if id not in unseen),
        faced=tuple(each for each in who.faced if each.source not in unseen),
        uses=tuple(each for each in who.uses if each.target not in unseen),
        conditions=tuple(replace(each, source="") if each.source in unseen else each for each in who.conditions),
    )


def _script(script: Script, reworded: Callable[[str], str], unseen: set[str]) -> Script:
    """The edits hold earlier states of the map, and the commands may be the unseen's."""
    script = replace(script, edits=())
    if not unseen:
        return script
    ask = script.ask
    if ask:
        ask = replace(ask, options=tuple(each for each in ask.options if each.key not in unseen))
    commands = (Given(command="{}") if any(f'"{id}"' in e.command for id in unseen) else e for e in script.commands)
    thrown = _told(script.thrown, reworded, unseen)
    also = {key: _told(each, reworded, unseen) for key, each in script.also.items()}
    ask = _told(ask, reworded, unseen)
    return replace(script, commands=tuple(commands), ask=ask, also=also, thrown=thrown, answers={})


def _told(value: Any, reworded: Callable[[str], str], unseen: set[str]) -> Any:
    """A value with the unseen's names and ids out of all its text. Keys stay, as an answer has to give them back."""
    if isinstance(value, str):
        return "" if value in unseen else reworded(value)
    if isinstance(value, tuple) and not hasattr(value, "_fields"):
        return tuple(_told(each, reworded, unseen) for each in value)
    if isinstance(value, Stored):
        names = (each.name for each in fields(value) if each.name != "key")
        return replace(value, **{name: _told(getattr(value, name), reworded, unseen) for name in names})
    return value
