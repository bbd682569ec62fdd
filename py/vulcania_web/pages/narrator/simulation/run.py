"""The latest simulation, and how the encounter's page shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from vulcania.activities.campaign.encounters import Lineup
from vulcania.catalogue.adversaries import Encounter
from vulcania.character.sheet import Sheet
from vulcania.simulation.margins import FIGHTS, chance, mean
from vulcania.simulation.scenario import Scenario
from vulcania.simulation.study import Advice
from vulcania.simulation.tally import Tally
from vulcania.simulation.trial import MOST_ROUNDS
from vulcania_web.components.map.choosing import map_by_id
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

AIMS = {95: "Safe", 80: "Tense", 50: "Coin toss"}
MOST_COLUMNS = 10


@dataclass(frozen=True)
class Run:
    """The latest simulation.

    `job` names the worker, while one is at work. `numbers` and `aim` carry over to the next run.
    """

    scenario: Scenario | None = None
    job: str = ""
    tally: Tally | None = None
    advice: Advice | None = None
    failure: str = ""
    aim: int = 80
    numbers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)


def scenario_of(app: App, encounter: Encounter, lineup: Lineup, sheets: Sequence[Sheet]) -> Scenario:
    given, prepared = app.view(Run).numbers, map_by_id(app, encounter.map)
    return Scenario(
        characters=tuple(sheet.character for sheet in sheets),
        groups=lineup.as_groups,
        packs=app.catalogue.packs,
        numbers={block.id: given[block.id] for block, _ in lineup.groups if block.id in given},
        battlefield=prepared.battlefield if prepared else None,
        gears=app.table.starting_gears,
    )


def panel(app: App, encounter: Encounter, lineup: Lineup, sheets: Sequence[Sheet]) -> Markup:
    """Draw the simulation's panel.

    A result is shown only while the encounter, the party and the packs are as they were when it was asked for.
    """
    if not (sheets and lineup.groups):
        return Markup()
    run, scenario = app.view(Run), scenario_of(app, encounter, lineup, sheets)
    if run.scenario != scenario:
        run = Run(aim=run.aim)
    return render(
        "pages/narrator/simulation/panel.html",
        app=app,
        id=encounter.id,
        run=run,
        sheets=sheets,
        supplied=[block.name for block, _ in lineup.groups if block.id in scenario.numbers],
        aims=AIMS,
        fights=FIGHTS,
        most_rounds=MOST_ROUNDS,
        chance=chance,
        mean=mean,
        columns=columns,
    )


def columns(counts: Sequence[int]) -> list[tuple[str, int]]:
    """A histogram from its first filled column, with a long tail gathered into the last."""
    first = next(n for n, times in enumerate(counts) if times)
    last = first + MOST_COLUMNS - 1
    if len(counts) <= last + 1:
        return [(str(n), counts[n]) for n in range(first, len(counts))]
    return [*((str(n), counts[n]) for n in range(first, last)), (f"{last}+", sum(counts[last:]))]
