"""A character's commands outside a fight, on known dice."""

from dataclasses import replace

from vulcania.activities.recovery.rest import PassTime
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.play import preview
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR


def alone(character):
    return State(catalogue=BOOK, settings=Table(starting_gears=2), characters={character.id: character})


def after(character, command, *dice):
    """The character once they have given a command, which has to roll exactly these dice."""
    numbers = iter(dice)
    state = apply(alone(character), NARRATOR, replace(command, who=character.id), RealDice(numbers)).state
    assert next(numbers, None) is None, "a die was left over"
    return state.characters[character.id]


def asked(character, command):
    """The first Test that a command would roll."""
    return preview(alone(character), replace(command, who=character.id)).test


def waited(character, minutes, dice=None):
    waiting = PassTime(who=character.id, minutes=minutes)
    return apply(alone(character), NARRATOR, waiting, dice or RealDice()).state.characters[character.id]
