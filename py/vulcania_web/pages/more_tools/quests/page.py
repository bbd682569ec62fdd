"""A quest's page: the step it has reached, the spirit plane, and its log."""

from dataclasses import replace

from markupsafe import Markup

from vulcania_magazine.quests import steps
from vulcania_magazine.quests.quest import Quest, Verdict
from vulcania_magazine.quests.tables import Region, Stance
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_count
from vulcania_web.pages.more_tools.index import advance

HIGHEST_SKILL = 999
STEPS = ("Lore", "Search", "Attitude", "Negotiate", "Request")
STEP_OF = {"lore": 0, "search": 1, "attitude": 2, "negotiation": 3, "request": 4, "bargain": 4, "done": 5}


def page(app: App, id: str) -> Markup:
    quest = app.store.need(Quest, id)
    return render("pages/more_tools/quests/page.html", app=app, quest=quest, steps=STEPS, reached=STEP_OF[quest.stage])


@action
def roll_lore(
    app: App,
    id: str,
    lore: str,
    augment: str,
    place: int,
    time: int,
    shared: int,
    opposed: int,
    standing: steps.Standing,
    holy: bool,
    research: bool = False,
) -> None:
    modifiers = steps.lore_modifiers(
        place=place, time=time, holy=holy, shared=shared, opposed=opposed, standing=standing, research=research
    )
    chosen = {"place": place, "time": time, "shared": shared, "opposed": opposed, "holy": int(holy)}
    entries = {"augment": augment, "standing": standing} | {name: str(value) for name, value in chosen.items()}
    quest = replace(app.store.need(Quest, id), lore_entries=entries)
    _rolled(app, steps.roll_lore(quest, _skill("lore", lore), _bonus(augment), modifiers, app.dice))


@action
def search(app: App, id: str, spirit_walking: str, persistence: str) -> None:
    skills = _skill("spirit_walking", spirit_walking), _skill("persistence", persistence)
    _rolled(app, steps.search(app.store.need(Quest, id), *skills, app.dice))


@action
def roll_attitude(app: App, id: str, stance: Stance) -> None:
    advance(app, steps.roll_attitude(app.store.need(Quest, id), stance, app.dice))


@action
def negotiate(app: App, id: str, influence: str, augment: str, persistence: str) -> None:
    skills = _skill("influence", influence), _bonus(augment), _skill("persistence", persistence)
    _rolled(app, steps.negotiate(app.store.need(Quest, id), *skills, app.dice))


@action
def judge(app: App, id: str, verdict: Verdict) -> None:
    advance(app, steps.judge(app.store.need(Quest, id), verdict))


@action
def roll_request(app: App, id: str, add_intensity: bool) -> None:
    advance(app, steps.roll_request(app.store.need(Quest, id), app.dice, add_intensity=add_intensity))


@action
def conclude(app: App, id: str, result: str) -> None:
    advance(app, steps.conclude(app.store.need(Quest, id), result))


@action
def search_again(app: App, id: str) -> None:
    advance(app, steps.search_again(app.store.need(Quest, id)))


@action
def wander(app: App, id: str) -> None:
    advance(app, steps.wander(app.store.need(Quest, id), app.dice))


@action
def approach(app: App, id: str) -> None:
    advance(app, steps.approach(app.store.need(Quest, id)))


@action
def travel(app: App, id: str, region: Region) -> None:
    app.store.put(replace(app.store.need(Quest, id), region=region))


def _rolled(app: App, quest: Quest) -> None:
    advance(app, quest)
    app.announce(str(quest.contest))


def _skill(field: str, typed: str) -> int:
    return read_count(field, typed, 1, HIGHEST_SKILL)


def _bonus(typed: str) -> int:
    return read_count("augment", typed, 0, HIGHEST_SKILL)
