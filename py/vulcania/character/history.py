"""A character's history of growth and spending."""

from datetime import date

from vulcania.character.character import Character, Event
from vulcania.core.replacing import replace


def recorded(character: Character, text: str, money: int = 0) -> Character:
    """The character with one more line of history, dated today.

    `money` is only noted, less than 0 for a cost: the caller moves it.
    """
    return replace(
        character, history=(*character.history, Event(date=date.today().isoformat(), text=text, money=money))
    )
