"""Starting, stopping and hearing from a simulation."""

import json
import secrets
from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.encounters import Lineup, lineup, party_rank, with_more
from vulcania.catalogue.adversaries import Adversary
from vulcania.core.names import new_id, title
from vulcania.core.refusal import Refusal
from vulcania.core.stored import write
from vulcania.simulation.scenario import Scenario, omitted, starting_fight
from vulcania.simulation.study import Advice, Request
from vulcania.simulation.tally import Tally
from vulcania_web.components.party import required_fighters
from vulcania_web.framework.actions import action, dialog, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.saved_encounters import editable, encounter_of
from vulcania_web.pages.narrator.simulation.run import Run, scenario_of


def _as_it_stands(app: App, id: str) -> tuple[Lineup, Scenario]:
    encounter = encounter_of(app, id)
    sheets = required_fighters(app, encounter.characters)
    against = lineup(encounter, app.catalogue, party_rank(sheets))
    return against, scenario_of(app, encounter, against, sheets)


def _lacking(against: Lineup) -> list[tuple[Adversary, str]]:
    blocks = [block for block, _ in against.groups]
    return [(block, number) for block in blocks for number in omitted(block, blocks)]


def _begin(app: App, scenario: Scenario, known: Tally | None = None) -> None:
    run = replace(app.view(Run), scenario=scenario, job=new_id(), tally=known, advice=None, failure="")
    app.set_view(run)
    request = Request(scenario=scenario, aim=run.aim, seed=secrets.randbits(48), known=known)
    app.command("simulate", job=run.job, request=json.dumps(write(request)))


@action
def start(app: App, id: str) -> None:
    against, scenario = _as_it_stands(app, id)
    starting_fight(scenario, app.catalogue)
    if any(number not in scenario.numbers.get(block.id, {}) for block, number in _lacking(against)):
        app.open(numbers, id=id)
    else:
        _begin(app, scenario)


@dialog
def numbers(app: App, id: str) -> Markup:
    against, scenario = _as_it_stands(app, id)
    fields = [
        (f"{block.id}/{number}", _label(block, number), scenario.numbers.get(block.id, {}).get(number), block)
        for block, number in _lacking(against)
    ]
    return render("pages/narrator/simulation/numbers.html", app=app, id=id, fields=fields)


def _label(block: Adversary, number: str) -> str:
    attacks = {f"attack/{attack.id}": f"{attack.name} Difficulty" for attack in block.attacks}
    return f"{block.name}: {attacks.get(number, title(number))}"


@action
def supply(app: App, id: str, **typed: str) -> None:
    run = app.view(Run)
    given = dict(run.numbers)
    for block, number in _lacking(_as_it_stands(app, id)[0]):
        name, lowest = f"{block.id}/{number}", int(number == "wounds")
        value = whole_number(name, typed.get(name, ""), lowest, 99)
        given[block.id] = {**given.get(block.id, {}), number: value}
    app.set_view(replace(run, numbers=given))
    app.close()
    start(app, id)


@action
def aim_for(app: App, aim: int) -> None:
    run = app.view(Run)
    app.set_view(replace(run, aim=aim))
    if run.scenario:
        _begin(app, run.scenario, run.tally)


@action
def follow(app: App, id: str, adversary: str, more: int) -> None:
    """Make the suggested change. Its fights have been played already, so only the next advice is left to find."""
    advice = app.view(Run).advice
    if not (advice and advice.change and (advice.change.adversary, advice.change.more) == (adversary, more)):
        raise Refusal("That suggestion is out of date. Simulate again.")
    encounter = with_more(editable(app, id), adversary, more)
    app.store.put(encounter)
    _begin(app, _as_it_stands(app, encounter.id)[1], advice.tally)


@action
def stop(app: App, job: str) -> None:
    """Stop the simulation. The page ends its workers as soon as its progress is no longer shown."""
    run = app.view(Run)
    if run.job == job:
        app.set_view(replace(run, job=""))


@action
def hear(app: App, job: str, tally: Tally | None = None, advice: Advice | None = None, failure: str = "") -> None:
    run = app.view(Run)
    if run.job != job:
        return
    if tally:
        app.set_view(replace(run, tally=tally))
        app.announce(f"The party wins {tally.winning.value:.0%} of {tally.fights} fights.")
    else:
        app.set_view(replace(run, job="", advice=advice, failure=failure))
        app.announce("The simulation stopped." if failure else "The suggestion is ready.")
