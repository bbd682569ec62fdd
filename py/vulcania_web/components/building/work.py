"""What the builder is working on: a draft, or a character in play, whose changes are saved straight to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.character.creation.concepts import concepts, suggested
from vulcania.character.creation.draft import Draft, Part, build_of, draft_flags, money_left, sheet_so_far
from vulcania.character.creation.legality import Flag, flags, topic_of
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.storage.records import Record

NEW, PAPER = "new", "paper"
"""The ids of the two drafts."""

HEADINGS = {
    "concept": "Concept",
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

_GUIDED = ("concept", "origin", "trait", "attributes", "past", "choices", "skills", "shop", "nature", "name", "review")
_FROM_PAPER = ("origin", "trait", "past", "arts", "choices", "numbers", "shop", "nature", "name", "review")
_IN_PLAY = ("origin", "trait", "attributes", "past", "choices", "skills", "nature", "review")


@dataclass(frozen=True)
class LastSheet:
    """A draft's sheet, kept while the draft is unchanged, since the shop remembers its odds by the sheet."""

    draft: Draft | None = None
    catalogue: Catalogue | None = None
    sheet: Sheet | None = None


class Work:
    def __init__(self, app: App, id: str, at: str = "") -> None:
        """`at` is the step on show, which is never skipped."""
        self.app, self.id = app, id
        self.in_play = id not in (NEW, PAPER)
        if self.in_play:
            self.draft = Draft(id=id, character=app.store.need(Character, id))
        else:
            self.draft = app.store.get(Draft, id) or Draft(id=id, paper=id == PAPER)
        self.build = build_of(self.draft, app.catalogue)
        self.character, self.catalogue = self.build.character, self.build.catalogue
        self.concept = concepts().get(self.draft.concept) if self.draft.concept else None
        self.all_steps = _IN_PLAY if self.in_play else _FROM_PAPER if self.draft.paper else _GUIDED
        self.steps = [step for step in self.all_steps if step == at or not self._skips(step)]

    def _skips(self, step: str) -> bool:
        """Whether a step has nothing to ask. After a concept, the review asks for the name and links to the rest."""
        if step == "choices":
            return all(topic_of(choice, self.build) != step for choice in self.build.choices)
        return bool(self.concept) and step in ("nature", "name")

    def follows(self, step: str) -> bool:
        """Whether a step shows what the concept suggests."""
        return bool(self.concept and self.character.origin) and step in get_args(Part) and step not in self.draft.own

    @property
    def record(self) -> Record:
        return self.character if self.in_play else self.draft

    @cached_property
    def sheet(self) -> Sheet:
        if self.in_play:
            return Sheet(self.character, self.catalogue, self.build)
        last = self.app.view(LastSheet)
        if last.sheet and last.draft == self.draft and last.catalogue is self.app.catalogue:
            return last.sheet
        sheet = sheet_so_far(self.draft, self.build)
        self.app.set_view(LastSheet(self.draft, self.app.catalogue, sheet))
        return sheet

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

    def save(self, character: Character, part: Part | None = None) -> None:
        if self.in_play:
            self.app.store.put(character)
        else:
            self.save_draft(part, character=character)

    def save_draft(self, part: Part | None = None, /, **changes: Any) -> None:
        """Save a change. One to a `part` makes it the player's own, and the concept fits the other parts to it."""
        draft = replace(self.draft, **changes)
        if part and self.concept:
            draft = suggested(replace(draft, own=tuple(dict.fromkeys((*draft.own, part)))), self.catalogue)
        self.app.store.put(draft)
