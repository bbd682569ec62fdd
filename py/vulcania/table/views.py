"""What players may be shown of a scene's log, rolls and questions: none of the Narrator's numbers."""

import json
from collections.abc import Iterable

from vulcania.activities.recovery.passing import Downtime
from vulcania.character.character import Character
from vulcania.character.lineage import Lineage
from vulcania.core.replacing import replace
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.script import Ask
from vulcania.table.commands import read_command
from vulcania.table.seats import Seat, plays


def as_a_friend(character: Character) -> Character:
    """Give a character as other players know them: without what their player has written, their purse or their past."""
    return replace(
        character,
        notes="",
        journal=(),
        story="",
        appearance="",
        gender="",
        personality="",
        vice="",
        addictions=(),
        money=0,
        history=(),
        conditions=tuple(replace(each, difficulty=None) for each in character.conditions),
        lineage=Lineage(),
        unknown="",
    )


def log_for(seat: Seat, lines: Iterable[Line]) -> tuple[Line, ...]:
    """Give the lines that a seat may read, in its wording. A line that names no event is the Narrator's alone."""
    if seat.narrates:
        return tuple(lines)
    return tuple(_as_told(line) for line in lines if line.event and line.told != "")


def _as_told(line: Line) -> Line:
    if line.told:
        return Line(text=line.told, event=line.event, who=line.who, override=line.override)
    return replace(line, roll=without_difficulty(line.roll)) if line.roll else line


def without_difficulty(roll: Roll) -> Roll:
    """Give the roll with the same verdict, but not what it was made against."""
    return replace(roll, test=replace(roll.test, difficulty=None, ruled=roll.success))


def passes_time(saved: SavedScene) -> bool:
    """Whether its latest rolls came as time passed. Those are against conditions, whose Difficulty is not told."""
    return saved.script is not None and isinstance(read_command(json.loads(saved.script.commands[0].command)), Downtime)


def without_their_difficulty(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(replace(line, roll=without_difficulty(line.roll)) if line.roll else line for line in lines)


def question_for(seat: Seat, saved: SavedScene) -> Ask | None:
    """Give the waiting question, if it is this seat's to answer."""
    ask = saved.ask
    if ask is None or seat.narrates:
        return ask
    if not plays(saved, seat, ask.who):
        return None
    forecast = ask.about == "opportunity"  # it says what the hit deals and what Wounds are left
    return replace(ask, test=ask.test and ask.test.against(None), detail="" if forecast else ask.detail)
