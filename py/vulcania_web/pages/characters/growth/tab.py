"""The Growth tab: Rank, Growth Points to spend, where the rules are broken, and the history."""

import secrets
from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.character import growth, learning
from vulcania.character.build import HIGHEST_ATTRIBUTE, INCREASES_AT, Build
from vulcania.character.character import Character
from vulcania.character.creation.surprise import spend_at_random
from vulcania.character.sheet import Sheet
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANK_LIMITS, SKILLS, SKILLS_OF, Attribute, Rank, Skill, rank_for
from vulcania_web.components.building import guidance
from vulcania_web.components.building.work import HEADINGS, Work
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

LINES_AT_A_TIME = 15


@dataclass(frozen=True)
class GrowthView:
    taking_back: bool = False
    lines: int = LINES_AT_A_TIME


def tab(app: App, sheet: Sheet) -> Markup:
    build = sheet.build
    things = sum((getattr(entry, "price", 0) or 0) * each.quantity for each, entry in sheet.owned)
    return render(
        "pages/characters/growth/tab.html",
        app=app,
        sheet=sheet,
        work=Work(app, sheet.character.id),
        headings=HEADINGS,
        showing=app.view(GrowthView),
        limits=RANK_LIMITS,
        next_rank=growth.next_rank(build),
        most=RANK_LIMITS[rank_for(build.total_bonus + 1)].points_per_attribute,
        groups=[(attribute, skills, _next_increase(build, attribute)) for attribute, skills in SKILLS_OF.items()],
        closed={skill for skill in SKILLS if growth.growth_closed(build, skill)},
        room={skill: growth.room_to_grow(build, skill) for skill in SKILLS if build.character.growth_points > 1},
        uses=guidance.SKILL_USES,
        weapons=guidance.weapons_by_skill(sheet),
        wealth=things + sum(getattr(art, "price", 0) for art in build.entries.get("arts", ())),
    )


def _next_increase(build: Build, attribute: Attribute) -> int | None:
    if build.attributes[attribute].value >= HIGHEST_ATTRIBUTE:
        return None
    return next((points for points in INCREASES_AT if points > build.bonus_under(attribute)), None)


@action
def award(app: App, id: str, points: int) -> None:
    app.store.put(growth.award(app.sheet(id).character, points))


@dialog
def several(app: App, id: str) -> Markup:
    return render("pages/characters/growth/several.html", id=id)


@action
def award_several(app: App, id: str, points: int) -> None:
    award(app, id, points)
    app.close()


@action
def grow(app: App, id: str, skill: Skill, points: int = 1) -> None:
    """Spend Growth Points on a Skill. A new Attribute score is worth a toast, and a new Rank a dialog."""
    before = build = app.sheet(id).build
    for _ in range(max(1, points)):
        build = Build(growth.grow(build, skill, waived=app.waived), build.catalogue)
    app.store.put(build.character)
    news = " ".join(f"{event.text}." for event in build.character.history[-max(1, points) :])
    (app.say if _scores(build) != _scores(before) and build.rank == before.rank else app.announce)(news)
    if build.rank != before.rank:
        app.open(new_rank, id=id, before=before.rank)


@dialog
def new_rank(app: App, id: str, before: Rank) -> Markup:
    """What the Rank has opened (p. 53)."""
    build = app.sheet(id).build
    opened = learning.opened_between(before, build)
    ready = [art for art in opened if not learning.lacks(build, art)]
    return render(
        "pages/characters/growth/new_rank.html",
        build=build,
        was=RANK_LIMITS[before],
        now=RANK_LIMITS[build.rank],
        ready=ready,
        later=opened[len(ready) :],
    )


def _scores(build: Build) -> list[int]:
    return [total.value for total in build.attributes.values()]


@action
def take_back(app: App, id: str, skill: Skill) -> None:
    app.store.put(growth.take_back(app.store.need(Character, id), skill))


@action
def spend_for_me(app: App, id: str) -> None:
    build = app.sheet(id).build
    grown = spend_at_random(build, secrets.SystemRandom())
    spent = build.character.growth_points - grown.growth_points
    if not spent:
        raise Refusal("Every Skill is at its limit", 219)
    app.store.put(grown)
    app.say(f"Spent {plural(spent, 'Growth Point')}.", undo=True)
    if app.sheet(id).build.rank != build.rank:
        app.open(new_rank, id=id, before=build.rank)


@action
def set_taking_back(app: App, on: bool) -> None:
    app.set_view(replace(app.view(GrowthView), taking_back=on))


@action
def show_earlier(app: App) -> None:
    showing = app.view(GrowthView)
    app.set_view(replace(showing, lines=showing.lines + 4 * LINES_AT_A_TIME))
