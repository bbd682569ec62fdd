"""The Growth tab: Rank, Growth Points to spend, where the rules are broken, and the history."""

import secrets
from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.character import growth
from vulcania.character.build import HIGHEST_ATTRIBUTE, INCREASES_AT, Build
from vulcania.character.character import Character
from vulcania.character.creation.surprise import spend_at_random
from vulcania.character.sheet import Sheet
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANK_LIMITS, SKILLS, SKILLS_OF, Attribute, Skill, rank_for
from vulcania_web.components.building.work import HEADINGS, Work
from vulcania_web.framework.actions import action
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
        wealth=things + sum(getattr(art, "price", 0) for art in build.entries.get("arts", ())),
    )


def _next_increase(build: Build, attribute: Attribute) -> int | None:
    if build.attributes[attribute].value >= HIGHEST_ATTRIBUTE:
        return None
    return next((points for points in INCREASES_AT if points > build.bonus_under(attribute)), None)


@action
def award(app: App, id: str, points: int) -> None:
    app.store.put(growth.award(app.sheet(id).character, points))


@action
def grow(app: App, id: str, skill: Skill) -> None:
    """Spend a Growth Point. Only a new Attribute score or Rank is worth a toast."""
    before = app.sheet(id).build
    grown = growth.grow(before, skill, waived=app.waived)
    app.store.put(grown)
    after = app.sheet(id).build
    (app.say if _standing(after) != _standing(before) else app.announce)(f"{grown.history[-1].text}.")


def _standing(build: Build) -> tuple[str, list[int]]:
    return build.rank, [total.value for total in build.attributes.values()]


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


@action
def set_taking_back(app: App, on: bool) -> None:
    app.set_view(replace(app.view(GrowthView), taking_back=on))


@action
def show_earlier(app: App) -> None:
    showing = app.view(GrowthView)
    app.set_view(replace(showing, lines=showing.lines + 4 * LINES_AT_A_TIME))
