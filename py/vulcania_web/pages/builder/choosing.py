"""The builder's taps. Each is saved at once."""

import secrets
from dataclasses import dataclass, replace
from typing import Literal

from vulcania.activities.campaign.party import toggled
from vulcania.character import choosing
from vulcania.character.build import HIGHEST_ATTRIBUTE
from vulcania.character.character import Number
from vulcania.character.creation import choices
from vulcania.character.creation.concepts import suggested
from vulcania.character.creation.draft import HIGHEST_WRITTEN, build_of, finished
from vulcania.character.creation.surprise import random_draft, random_name
from vulcania.core.refusal import Refusal
from vulcania.core.skills import ATTRIBUTES, Attribute, Rank, Skill
from vulcania.core.stored import read
from vulcania_web.components.building.work import NEW, Work
from vulcania_web.framework.actions import FieldRefusal, action, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address

MOST_UNSPENT = 500


@dataclass(frozen=True)
class PastView:
    role: str = ""


@action
def show_role(app: App, role: str) -> None:
    app.set_view(PastView(role))


@action
def choose(
    app: App, id: str, field: Literal["origin", "trait", "past_experience", "personality", "vice"], value: str
) -> None:
    work = Work(app, id)
    if field == "past_experience":
        work.check(choices.past_closed(work.build, work.catalogue.past_experiences[value]))
    if field == "trait":
        work.check(choices.trait_closed(work.build, value))
    if field == "vice" and value:
        work.check(choices.vice_closed(work.build, work.catalogue.vices[value]))
    character = choosing.choose(work.character, work.catalogue, **{field: value})
    if field == "origin" and work.concept:
        own = tuple(part for part in work.draft.own if part != "trait" or character.trait)
        app.store.put(suggested(replace(work.draft, character=character, own=own), work.catalogue))
        app.go(work.address("trait"))
    else:
        work.save(character, "trait" if field == "trait" else "past" if field == "past_experience" else None)


@action
def pick(app: App, id: str, key: str, option: str) -> None:
    work = Work(app, id)
    character = choosing.pick(work.build, key, option)
    if work.concept:
        app.store.put(suggested(replace(work.draft, character=character), work.catalogue, picks=False))
    else:
        work.save(character)


@action
def attribute_point(app: App, id: str, attribute: Attribute, by: int) -> None:
    work = Work(app, id)
    if by > 0:
        if work.build.born_with(attribute).value >= HIGHEST_ATTRIBUTE:
            raise Refusal(f"No Attribute goes above {HIGHEST_ATTRIBUTE}", 19)
        work.check(choices.attribute_closed(work.build, attribute))
    points = choosing.shifted(work.character.attribute_points, attribute, by)
    work.save(replace(work.character, attribute_points=points), "attributes")


@action
def skill_point(app: App, id: str, skill: Skill, by: int) -> None:
    work = Work(app, id)
    if by > 0:
        work.check(choices.skill_closed(choices.as_created(work.build), skill))
    work.save(replace(work.character, skill_points=choosing.shifted(work.character.skill_points, skill, by)), "skills")


@action
def drop_corrections(app: App, id: str) -> None:
    work = Work(app, id)
    work.save(replace(work.character, corrections={}))


@action
def know_art(app: App, id: str, art: str, known: bool) -> None:
    work = Work(app, id)
    work.save(choosing.with_art(work.build, art, known=known))


@action
def write_number(app: App, id: str, **typed: str) -> None:
    """Enter an Attribute score or a Skill Bonus from the paper sheet. An emptied field is one that was not written."""
    work = Work(app, id)
    written = dict(work.draft.written)
    for field, text in typed.items():
        name: Number = read(field, Number)  # type: ignore[arg-type]
        if text.strip():
            written[name] = whole_number(field, text, 0, HIGHEST_ATTRIBUTE if name in ATTRIBUTES else HIGHEST_WRITTEN)
        else:
            written.pop(name, None)
    work.save_draft(written=written)


@action
def write_unspent(app: App, id: str, unspent: int | None) -> None:
    if not 0 <= (unspent or 0) <= MOST_UNSPENT:
        raise FieldRefusal("unspent", f"Type 0 to {MOST_UNSPENT}.")
    work = Work(app, id)
    work.save(replace(work.draft.character, growth_points=unspent or 0))


@action
def write_lasting(app: App, id: str, table: Literal["mutilations", "mutations"], entry: str) -> None:
    """Tick or untick a mutilation or a mutation that the paper sheet lists."""
    work = Work(app, id)
    character = work.draft.character
    work.save(replace(character, **{table: toggled(getattr(character, table), entry)}))  # type: ignore[arg-type]


@action
def resume(app: App, id: str) -> None:
    """Go back to a draft, at the first step that has something left to do."""
    work = Work(app, id)
    app.go(work.address(next((step for step, flags in work.flags_by_step().items() if flags), "review")))


@action
def write(app: App, id: str, **texts: str) -> None:
    work = Work(app, id)
    work.save(choosing.choose(work.character, work.catalogue, **texts))


@action
def suggest_name(app: App, id: str) -> None:
    work = Work(app, id)
    app.mistyped.note(app.route, "name", None)
    work.save(replace(work.character, name=random_name(work.character.origin, secrets.SystemRandom())))


@action
def set_rank(app: App, id: str, rank: Rank) -> None:
    Work(app, id).save_draft(rank=rank)


@action
def start_over(app: App, id: str) -> None:
    work = Work(app, id)
    app.store.delete(work.draft)
    app.mistyped.forget_under(work.address(""))
    app.go(work.address(work.steps[0]))
    app.say("Started over.", undo=True)


@action
def finish(app: App, id: str) -> None:
    work = Work(app, id)
    if route := app.mistyped.first_under(work.address("")):
        app.go(route)
        app.refuse("Not ready yet: put the marked field right.")
        return
    if work.concept and work.character.origin and not work.character.name.strip():
        app.field_errors = {"name": "Type a name, or tap Suggest."}
        app.refuse("Not ready yet: the name is missing.")
        return
    character = finished(work.draft, work.build)
    if work.flags:
        work.check(choosing.broken_rule(f"Not ready yet: {work.flags[0].text.rstrip('.')}.", None))
    app.store.put(character)
    app.store.delete(work.draft)
    app.go(address("characters", character.id, *["growth"] * bool(character.growth_points)))


@action
def surprise(app: App) -> None:
    draft = random_draft(NEW, app.catalogue, secrets.SystemRandom())
    character = finished(draft, build_of(draft, app.catalogue))
    app.store.put(character)
    app.go(address("characters", character.id))
