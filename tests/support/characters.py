"""Characters for tests to start from."""

from dataclasses import replace

from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition, Character, Possession
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import RealDice
from vulcania.engine.state.state import State
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR
from vulcania_web.components.pregens import pregens

# Lawrence's Nuugard Wanderer (pp. 11-46).
ADOORN = Character(
    id="adoorn",
    name="Adoorn",
    origin="nuugard",
    trait="tough-as-nails",
    past_experience="wanderer",
    attribute_points={"stamina": 2, "dexterity": 2, "mind": 1, "magnetism": 1},
    skill_points={"athletics": 2, "resistance": 1, "reflexes": 1, "agility": 1, "luck": 1},
    arts=("explorer", "scout"),
    equipment=(Possession(id="machete", item="machete", place="main-hand"), Possession(id="rifle", item="rifle")),
    money=15,
)


def possessions(holding):
    """From item ids and their places. Each possession's id is its item's."""
    return tuple(Possession(id=item, item=item, place=place) for item, place in holding.items())


def sheet_of(character=ADOORN, *, holding=None, suffering=(), **changes):
    """`holding` maps item ids to places and replaces the equipment."""
    if holding is not None:
        changes["equipment"] = possessions(holding)
    if suffering:
        changes["conditions"] = tuple(ActiveCondition(condition=condition) for condition in suffering)
    return Sheet(replace(character, **changes), BOOK)


def pregen(id):
    """One of the six in data/pregens, such as "xyiu-hunda". Each possession's id is its item's."""
    return pregens()[id]


def owning(*items, character=ADOORN, **changes):
    """A sheet with exactly these items, carried. Each possession's id is its item's."""
    return sheet_of(character, holding=dict.fromkeys(items, "carried"), **changes)


def alone(sheet):
    """A state with this one character, outside any fight."""
    return State(catalogue=sheet.catalogue, characters={sheet.character.id: sheet.character})


def resolved(command, sheet, *dice):
    """The character after a command from their sheet, on these natural dice."""
    id = sheet.character.id
    return apply(alone(sheet), NARRATOR, replace(command, who=id), RealDice(dice)).state.characters[id]
