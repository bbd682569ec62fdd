"""An incoming copy of a character meets this device's: what merging them would bring, and doing it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.character.lineage import Lineage
from vulcania.character.merging.amounts import WOUNDS
from vulcania.character.merging.joining import counted_once, has_news, merged
from vulcania.character.merging.questions import answered, questions, usual_answer
from vulcania.character.sheet import Sheet
from vulcania_web.components.sharing.news import Asked, asked, news, overspent
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.upkeep import put_in_bin


class Meeting(NamedTuple):
    related: bool
    """The two share a history."""
    nothing_new: bool
    news: list[str]
    overspent: list[str]
    questions: list[tuple[Asked, str]]
    """Each with its answer so far."""


def meeting(app: App, mine: Character, theirs: Character, answers: Mapping[str, str]) -> Meeting:
    related = merged(mine, theirs) is not None
    _, after = _outcome(app, mine, theirs, answers)
    catalogue = app.catalogue.with_homebrew(mine.homebrew).with_homebrew(theirs.homebrew)
    return Meeting(
        related,
        related and not has_news(mine, theirs),
        news(mine, after, app.catalogue) if related else [],
        overspent(after) if related else [],
        [(asked(each, catalogue), answers.get(each.key) or usual_answer(each)) for each in questions(mine, theirs)],
    )


def merge_in(app: App, mine: Character, theirs: Character, answers: Mapping[str, str]) -> None:
    """Save the two as one. If values were chosen with no shared history, this device's copy goes to the bin."""
    if merged(mine, theirs) is None and mine != theirs:
        put_in_bin(app.store, mine)
    taken_in, chosen = _outcome(app, mine, theirs, answers)
    app.store.take_in(taken_in)
    app.store.put(chosen)


def as_it_came(character: Character) -> Character:
    """A copy to store whole. If it was edited outside the app, its lineage no longer fits and it starts a new one."""
    return character if merged(character, character) else replace(character, lineage=Lineage())


def points_to_spend(app: App, id: str) -> Markup:
    return render("components/sharing/meeting.html", character=app.store.need(Character, id))


def _outcome(app: App, mine: Character, theirs: Character, answers: Mapping[str, str]) -> tuple[Character, Character]:
    """Merge, marking no more Wounds than the character has."""
    taken_in, chosen = answered(mine, theirs, answers)
    most = max(mine.wounds_lost, theirs.wounds_lost)
    if (
        chosen.wounds_lost > most
        and (over := chosen.wounds_lost - max(most, Sheet(chosen, app.catalogue).full_wounds)) > 0
    ):
        return counted_once(taken_in, WOUNDS, over), replace(chosen, wounds_lost=chosen.wounds_lost - over)
    return taken_in, chosen
