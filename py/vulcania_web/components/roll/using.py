"""The Actions of Arts, traits, things and conditions, as rows to tap."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.sheet.asking import does, for_a_friend
from vulcania.activities.sheet.kills import on_a_kill
from vulcania.activities.sheet.uses import Given, Unjam, Use, administer, dosed_by, usable
from vulcania.catalogue.effects import Action
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Equipment
from vulcania.catalogue.in_force import Held
from vulcania.character.inventory import ammunition, injectors, stacks
from vulcania.character.inventory.companions import Companion, companions
from vulcania.character.sheet import Sheet
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.components.roll.panel import attempt
from vulcania_web.components.sheet import friends
from vulcania_web.components.sheet.time import conclude
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.labels import feature_tags, feature_text
from vulcania_web.framework.templates import render, tap_on

_HERE = "components.roll.using"


class UseRow(NamedTuple):
    name: str
    source: str
    tags: list[str]
    summary: str
    tap: Markup


def _tags(sheet: Sheet, held: Held[Action]) -> list[str]:
    """What it takes, with what training or a belt of injectors makes of an Action (pp. 77, 87, 168)."""
    tags, category = feature_tags(held.feature), getattr(held.source.entry, "category", "")
    if tags[0] == "Action" and category == "gizmo" and sheet.has_rule("uses-gizmos"):
        tags[0] = "Free" if sheet.has_rule("free-gizmos") else "Maneuver"
    if category == "mutagen" and injectors.worn_with(sheet.character, held.source.entry.id):
        tags[0] = "Free"
    charging = any(each.id == held.source.possession and each.recharging for each in sheet.character.equipment)
    return tags + ["Used"] * (held.key in sheet.character.used) + ["No pressure"] * (charging and category != "remote")


def _rows(sheet: Sheet, actions: Iterable[Held[Action]], companion: str = "") -> list[UseRow]:
    rows = {}
    for held in actions:
        rows[held.key] = UseRow(
            name=held.feature.name,
            source=held.source.entry.name,
            tags=_tags(sheet, held),
            summary=feature_text(held.feature),
            tap=tap_on(
                f"{_HERE}.use",
                id=sheet.character.id,
                key=held.key,
                possession=held.source.possession,
                companion=companion,
            ),
        )
    return [*rows.values()]


def uses_of(sheet: Sheet, possession: str) -> list[UseRow]:
    return _rows(sheet, (held for held in usable(sheet.in_force) if held.source.possession == possession))


def uses_of_entry(sheet: Sheet, entry: Entry) -> list[UseRow]:
    return _rows(sheet, (held for held in usable(sheet.in_force) if held.source.entry is entry))


def uses_through(sheet: Sheet, companion: Companion) -> list[UseRow]:
    return [] if companion.kind == "animal" else _rows(sheet, usable(companion.in_force), companion.id)


@dialog
def show(app: App, id: str) -> Markup:
    """Everything that the character can do besides a plain Test, with what is for a fight first."""
    sheet = app.sheet(id)
    actions, conditions = usable(sheet.in_force), sheet.conditions
    knowledges = sheet.build.entries.get("knowledges", [])

    def heading(held: Held[Action]) -> str:
        entry = held.source.entry
        if entry in conditions:
            return "Conditions"
        return "Gear" if isinstance(entry, Equipment) else "Knowledge" if entry in knowledges else "Arts and traits"

    groups = [
        (name, _rows(sheet, (held for held in actions if heading(held) == name)))
        for name in ("Conditions", "Arts and traits", "Gear", "Knowledge")
    ]
    groups[3:3] = [(each.name, uses_through(sheet, each)) for each in companions(sheet)]
    return render("components/roll/actions.html", id=id, groups=groups, on_a_kill=on_a_kill(sheet))


@action
def use(
    app: App,
    id: str,
    key: str,
    possession: str,
    companion: str,
    friend: str | None = None,
    amount: int | None = None,
    item: str = "",
    waived: bool = False,
) -> None:
    """Use an Action.

    The later arguments answer the questions that some Actions first ask. An override holds through them.
    """
    sheet, waived = app.sheet(id), waived or app.waived
    task = Use(key, possession, companion, amount, item, waived=waived, friend=friends.sheet_of(app, friend))
    held = task.held(sheet)
    if held.effect.gear:
        task = replace(task, starting_gears=starting_gears(app))
    task.require_possible(sheet)
    answers = {"id": id, "key": key, "possession": possession, "companion": companion, "waived": waived}
    injects = does(held, "inject")
    if friend is None and for_a_friend(held) and (injects or friends.others(app, id)):
        app.open(friends.choose, title=held.feature.name, calling=f"{_HERE}.use", arguments=answers, yourself=injects)
        return
    question = task.question(sheet)
    if question and len(question.items) == 1:
        task, question = replace(task, item=question.items[0][0]), None
    if question:
        answered = {**answers, "friend": friend or "", "amount": amount, "item": item}
        app.open(lambda _: render("components/roll/asking.html", held=held, question=question, answers=answered))
        return
    if injects and friend and not task.is_rolled(sheet):
        dose = dosed_by(sheet, sheet.catalogue.items[task.item])
        giver = None if friend == id else sheet
        start(app, friend, Given(dose, lambda giver, dice: task.perform(giver, None, dice), giver))
    else:
        start(app, id, task)


def start(app: App, id: str, task: Use | Given) -> None:
    sheet = app.sheet(id)
    if task.is_rolled(sheet):
        attempt(app, id, task)
    else:
        app.dialogs = []
        conclude(app, task.perform(sheet, None, app.dice))


@action
def give(app: App, id: str, possession: str, friend: str | None = None) -> None:
    """Give a dose to a friend. A friend on this device goes on to roll for it, and until then it stays in stock."""
    sheet = app.sheet(id)
    dose = sheet.catalogue.items[sheet.character.possession(possession).item]
    if friend is None and friends.others(app, id):
        app.open(
            friends.choose, title=dose.name, calling=f"{_HERE}.give", arguments={"id": id, "possession": possession}
        )
        return
    if friend:
        start(app, friend, Given(dosed_by(sheet, dose), lambda giver, _: administer(giver, possession), sheet))
    else:
        app.dialogs = []
        conclude(app, administer(sheet, possession))


@action
def load_dose(app: App, id: str, possession: str, item: str) -> None:
    app.store.put(injectors.load(app.sheet(id), possession, item))


@action
def unload_dose(app: App, id: str, possession: str, item: str) -> None:
    app.store.put(stacks.unload(app.sheet(id).character, possession, item))


@action
def reload(app: App, id: str, possession: str) -> None:
    app.store.put(ammunition.reload(app.sheet(id).character, possession))
    app.announce("Ready again.")


@action
def unjam(app: App, id: str, possession: str) -> None:
    attempt(app, id, Unjam(possession))
