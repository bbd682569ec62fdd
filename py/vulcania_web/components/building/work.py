"""What the builder is working on: a draft, or a character in play, whose changes are saved straight to it."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from vulcania.character.character import Character
from vulcania.character.creation.draft import Draft, build_of, draft_flags, money_left, sheet_so_far
from vulcania.character.creation.legality import Flag, flags
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.storage.records import Record

NEW, PAPER = "new", "paper"
"""The ids of the two drafts."""

HEADINGS = {
    "origin": "Origin",
    "trait": "Trait",
    "attributes": "Attributes",
    "past": "Past Experience",
    "arts": "Arts",
    "choices": "Choices",
    "skills": "Skills",
    "numbers": "Attributes and Skills",
    "shop": "Equipment",
    "nature": "Personality and Vice",
    "name": "Name and story",
    "review": "Review",
}

_GUIDED = ("origin", "trait", "attributes", "past", "choices", "skills", "shop", "nature", "name", "review")
_FROM_PAPER = ("origin", "trait", "past", "arts", "choices", "numbers", "shop", "nature", "name", "review")
_IN_PLAY = ("origin", "trait", "attributes", "past", "choices", "skills", "nature", "review")


class Work:
    def __init__(self, app: App, id: str) -> None:
        self.app, self.id = app, id
        self.in_play = id not in (NEW, PAPER)
        if self.in_play:
            self.draft = Draft(id=id, character=app.store.need(Character, id))
        else:
            self.draft = app.store.get(Draft, id) or Draft(id=id, paper=id == PAPER)
        self.build = build_of(self.draft, app.catalogue)
        self.character, self.catalogue = self.build.character, self.build.catalogue
        self.steps = _IN_PLAY if self.in_play else _FROM_PAPER if self.draft.paper else _GUIDED

    @property
    def record(self) -> Record:
        return self.character if self.in_play else self.draft

    @cached_property
    def sheet(self) -> Sheet:
        if self.in_play:
            return Sheet(self.character, self.catalogue, self.build)
        return sheet_so_far(self.draft, self.build)

    @cached_property
    def flags(self) -> list[Flag]:
        return flags(self.build) if self.in_play else draft_flags(self.draft, self.build)

    @cached_property
    def money(self) -> int:
        return self.character.money if self.in_play else money_left(self.draft, self.build)

    def step_for(self, flag: Flag) -> str:
        """Where a flag is put right."""
        if self.draft.paper and flag.topic in ("attributes", "skills", "growth"):
            return "numbers"
        return flag.topic if flag.topic in self.steps else "review"

    def flags_by_step(self) -> dict[str, list[Flag]]:
        return {step: [flag for flag in self.flags if self.step_for(flag) == step] for step in self.steps}

    def address(self, step: str) -> str:
        return address("characters", self.id, "build", step)

    def check(self, closed: Refusal | None) -> None:
        """Refuse a choice that is closed.

        A paper sheet is taken as it is. Anything else needs the Narrator's override to break a rule.
        """
        if closed and not (self.draft.paper or self.app.waived):
            raise closed

    def save(self, character: Character) -> None:
        self.app.store.put(character if self.in_play else replace(self.draft, character=character))

    def save_draft(self, **changes: Any) -> None:
        self.app.store.put(replace(self.draft, **changes))
