"""The steps of a spirit quest, in order, and the encounters on the way (pp. 29-31)."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from typing import Literal

from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.total import Total
from vulcania_magazine.quests import tables
from vulcania_magazine.quests.quest import HOURS_PER_ENCOUNTER, Contest, Quarry, Quest, Stage, Verdict

Standing = Literal["allied", "neither", "enemy"]

STANDINGS: Mapping[Standing, int] = {"allied": 20, "neither": 0, "enemy": -20}
PER_RUNE, HOLY_TIME, RESEARCH = 5, 20, 20

_AFTER: Mapping[tuple[Stage, Verdict], tuple[Stage, str]] = {
    ("lore", "critical"): ("search", "The right place is found."),
    ("lore", "success"): ("search", "The right place is found."),
    ("lore", "failure"): ("lore", "No place is found. The research may help a later try."),
    ("lore", "fumble"): ("lore", "The time is wasted, or the shaman walks into trouble."),
    ("search", "critical"): ("attitude", "The spirit is found."),
    ("search", "success"): ("attitude", "The spirit is found."),
    ("search", "failure"): ("search", "No sign of the spirit yet."),
    ("search", "fumble"): ("search", "No sign of the spirit yet."),
    ("negotiation", "critical"): ("request", "The spirit agrees, and may offer to be an ally."),
    ("negotiation", "success"): ("request", "The spirit will help, at a price."),
    ("negotiation", "failure"): ("done", "The spirit refuses."),
    ("negotiation", "fumble"): ("done", "The spirit turns hostile."),
}


def lore_modifiers(
    *,
    place: int = 0,
    time: int = 0,
    holy: bool = False,
    shared: int = 0,
    opposed: int = 0,
    standing: Standing = "neither",
    research: bool = False,
) -> Total:
    """The table of p. 29. `shared` and `opposed` count runes."""
    return (
        Total()
        .plus("Place", place)
        .plus("Fitting time", time)
        .plus("Holy time", HOLY_TIME * holy)
        .plus("Shared runes", PER_RUNE * shared)
        .plus("Opposed runes", -PER_RUNE * opposed)
        .plus(f"{standing.title()} spirit", STANDINGS[standing])
        .plus("Earlier research", RESEARCH * research)
    )


def roll_lore(quest: Quest, lore: int, augment: int, modifiers: Total, dice: Dice) -> Quest:
    _require(quest, "lore")
    chance = Total(terms=Total().plus("Lore", lore).plus("Augmented", augment).terms + modifiers.terms)
    return replace(quest, lore=lore, contest=_contest("Lore", chance, None, dice))


def search(quest: Quest, spirit_walking: int, persistence: int, dice: Dice) -> Quest:
    """Search for the spirit. One try takes 1d4 hours, against half the spirit's Persistence."""
    _require(quest, "search")
    hours = dice.roll("The hours of searching", 4)
    chance = Total().plus("Spirit Walking", spirit_walking)
    return quest.noting(
        f"The search takes {plural(hours, 'hour')}.",
        hours=quest.hours + hours,
        spirit_walking=spirit_walking,
        spirit=replace(quest.spirit, persistence=persistence),
        contest=_contest("Spirit Walking", chance, ceil(persistence / 2), dice),
    )


def roll_attitude(quest: Quest, stance: tables.Stance, dice: Dice) -> Quest:
    _require(quest, "attitude")
    roll = dice.roll("The spirit's attitude", 100)
    row = tables.look_up(tables.attitudes(stance), roll)
    text = f"Attitude, {roll} on the {stance} column: {row.name}."
    return quest.noting(text, stage="negotiation", attitude=row.name, goodwill=row.influence)


def negotiate(quest: Quest, influence: int, augment: int, persistence: int, dice: Dice) -> Quest:
    _require(quest, "negotiation")
    chance = Total().plus("Influence", influence).plus("Augmented", augment).plus(quest.attitude, quest.goodwill)
    spirit = replace(quest.spirit, persistence=persistence)
    return replace(quest, influence=influence, spirit=spirit, contest=_contest("Influence", chance, persistence, dice))


def judge(quest: Quest, verdict: Verdict) -> Quest:
    """The Narrator reads the waiting roll by the core book."""
    if quest.contest is None:
        raise Refusal("No roll is waiting.")
    stage, text = _AFTER[quest.stage, verdict]
    return quest.noting(
        f"{quest.contest}. {verdict.title()}. {text}",
        override=quest.contest.likely not in (None, "success" if verdict in ("critical", "success") else "failure"),
        stage=stage,
        contest=None,
        researched=quest.researched or (quest.stage, verdict) == ("lore", "failure"),
        ally=(quest.stage, verdict) == ("negotiation", "critical"),
        result=text if stage == "done" else "",
    )


def roll_request(quest: Quest, dice: Dice, *, add_intensity: bool) -> Quest:
    """What the spirit wants and how hard that is. Bartering rolls both afresh."""
    _require(quest, "request", "bargain")
    requests, owed = list[str](), 1
    while len(requests) < owed:
        roll = dice.roll("The spirit's request", 10)
        if roll > len(tables.REQUESTS):
            owed += 1
        else:
            requests.append(tables.REQUESTS[roll - 1])
    roll = dice.roll("The difficulty of the request", 10) + quest.spirit.intensity * add_intensity
    difficulty = tables.DIFFICULTIES[min(roll, len(tables.DIFFICULTIES)) - 1]
    text = f"The spirit asks: {'. '.join(requests)}. Difficulty {roll}: {difficulty}."
    return quest.noting(text, stage="bargain", requests=tuple(requests), difficulty=difficulty)


def conclude(quest: Quest, result: str) -> Quest:
    return quest.noting(result, stage="done", contest=None, result=result)


def wander(quest: Quest, dice: Dice) -> Quest:
    """The encounter of the next four hours. A row that leads deeper is rolled again in that region."""
    roll = dice.roll(f"An encounter in the {quest.region} region", 100)
    row = tables.look_up(tables.encounters(quest.region), roll)
    text = f"Encounter, {roll} in the {quest.region} region: {row.name}"
    if row.leads_to:
        return wander(quest.noting(f"{text}.", region=row.leads_to), dice)
    count = quest.encounters + 1
    quest = replace(quest, encounters=count, hours=max(quest.hours, count * HOURS_PER_ENCOUNTER))
    if not row.spirit:
        return quest.noting(f"{text}.", sighting=f"{text}.", met=None)
    sides, added = tables.INTENSITY_DICE[quest.region]
    intensity = row.least_intensity or dice.roll("The spirit's Intensity", sides) + added
    text += f", Intensity {intensity}{' or more' * bool(row.least_intensity)}."
    return quest.noting(text, sighting=text, met=Quarry(name=row.name, intensity=intensity))


def approach(quest: Quest) -> Quest:
    """Deal with the spirit just met, in place of the one sought."""
    if quest.met is None:
        raise Refusal("No spirit is near.")
    text = f"The shaman approaches: {quest.met.name}."
    return _afresh(quest).noting(text, spirit=quest.met, met=None, sighting="", stage="attitude")


def search_again(quest: Quest) -> Quest:
    return _afresh(quest).noting("The shaman searches on.", stage="search")


def _afresh(quest: Quest) -> Quest:
    return replace(quest, attitude="", goodwill=0, ally=False, requests=(), difficulty="", result="", contest=None)


def _contest(skill: str, chance: Total, resistance: int | None, dice: Dice) -> Contest:
    roll = dice.roll(f"The shaman's {skill}", 100)
    spirit_roll = 0 if resistance is None else dice.roll("The spirit's Persistence", 100)
    return Contest(skill=skill, chance=chance, roll=roll, resistance=resistance, spirit_roll=spirit_roll)


def _require(quest: Quest, *stages: Stage) -> None:
    if quest.stage not in stages or quest.contest:
        raise Refusal("The quest is at another step.")
