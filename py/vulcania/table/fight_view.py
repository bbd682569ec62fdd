"""A fight as players may know it: who is where and how they seem, with none of an adversary's numbers.

What comes out is a `Fight` like any other, so a phone draws it, and works out its own reach and bonuses, with the same
code as the Narrator's device. Everything in it is copied by name, so a new field stays hidden until it is added here.
"""

import json

from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.effects import Exemption, Feature
from vulcania.character.character import ActiveCondition
from vulcania.core.replacing import replace
from vulcania.engine.state.command import LetStand
from vulcania.engine.state.fight import Combatant, Fight, Progress, SavedScene, SavedTurn, Status
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Given, Script
from vulcania.table.commands import read_command
from vulcania.table.seats import Seat, plays
from vulcania.table.views import log_for, question_for, without_difficulty

ANYONE = Seat(id="anyone")
STAND_IN = 10
"""In place of each of an adversary's numbers, so that a phone can work out its own side of a Test. Never shown."""
_UNTOLD = Given(command=LetStand().text)


def public_fight(scene: Scene, saved: SavedScene) -> Fight:
    """Give what every seat sees of the fight in `scene`, which `as_players_see` has made `saved` of.

    It has no script: `script_for` makes each seat's.
    """
    blocks: dict[str, Adversary] = {}
    combatants = []
    for each in saved.combatants:
        who = scene.fighters.get(each.id)
        if who and each.block and not (each.vehicle_id and each.side == "party"):
            mask = _mask(who.stat_block, who.stats.spread)
            blocks[mask.id] = mask
            combatants.append(_as_seen(each, mask, hurt=who.wounds_lost > 0 or who.non_lethal > 0, status=who.status))
        elif who:
            blocks |= {each.block: scene.blocks[each.block]} if each.block else {}
            combatants.append(replace(each, conditions=tuple(replace(e, difficulty=None) for e in each.conditions)))
    known = {each.id for each in combatants}
    ours = {each.id for each in combatants if not each.block}
    return Fight(
        id=saved.id,
        combatants=tuple(combatants),
        blocks=tuple(blocks.values()),
        progress=_progress(saved.progress, known, ours),
        battlefield=saved.battlefield and _ground(saved.battlefield, known, ours),
        log=log_for(ANYONE, saved.log),
        fresh=_told_of_latest(saved, saved.fresh),
        pages=saved.pages,
    )


def _mask(block: Adversary | None, spread: int) -> Adversary:
    """Make a stat block that says only what kind of thing it is, and how much room it takes."""
    assert block
    swarm = Feature(name="Swarm", effects=(Exemption(rule="swarm", amount=spread),))
    return Adversary(
        id=f"unknown-{block.type}-{block.size}-{spread}",
        name="Adversary",
        type=block.type,
        size=block.size,
        features=(swarm,) * (spread > 1),
        difficulty=STAND_IN,
        dodge=STAND_IN,
        evade=STAND_IN,
    )


def _as_seen(who: Combatant, mask: Adversary, *, hurt: bool, status: Status) -> Combatant:
    return Combatant(
        id=who.id,
        name=who.name,
        side=who.side,
        block=mask.id,
        status=status,
        wounds_lost=int(hurt),
        conditions=tuple(
            ActiveCondition(condition=e.condition, source=e.source, until=e.until) for e in who.conditions
        ),
        engaged=who.engaged,
        postures=who.postures,
    )


def _progress(progress: Progress, known: set[str], ours: set[str]) -> Progress:
    turns = (turn for turn in progress.turns if turn.who in known)
    return Progress(
        phase=progress.phase,
        round=progress.round,
        order=tuple(id for id in progress.order if id in known),
        acted=tuple(id for id in progress.acted if id in known),
        turns=tuple(turn if turn.who in ours else SavedTurn(who=turn.who, extra=turn.extra) for turn in turns),
        dismissed=progress.dismissed,
        rigged=tuple(bomb for bomb in progress.rigged if bomb.source in ours),
        unready=progress.unready,
        underwater=progress.underwater,
        dark=progress.dark,
        weather=progress.weather,
    )


def _ground(field: Battlefield, known: set[str], ours: set[str]) -> Battlefield:
    """Leave out the Bombs that adversaries have laid."""
    zones = tuple(zone for zone in field.zones if zone.kind not in ("timer", "mine") or zone.source in ours)
    return replace(field, zones=zones, positions={id: at for id, at in field.positions.items() if id in known})


def _told_of_latest(saved: SavedScene, count: int) -> int:
    """Count how many of the log's latest lines players are told."""
    return len(log_for(ANYONE, saved.log[max(0, len(saved.log) - count) :]))


def script_for(seat: Seat, saved: SavedScene) -> Script | None:
    """Give the latest rolls with the seat's own offers and question, or whom the table is waiting for."""
    script = saved.script
    if script is None:
        return None
    script = script.turned_to(next((key for key, ask in script.also.items() if plays(saved, seat, ask.who)), ""))
    saved = saved if script is saved.script else replace(saved, script=script)
    thrown = (
        replace(
            each,
            roll=without_difficulty(each.roll),
            offers=tuple(offer for offer in each.offers if plays(saved, seat, each.owner_of(offer))),
        )
        for each in script.thrown
    )
    ask, first = question_for(seat, saved), _from_own_sheet(seat, saved, script.commands[0])
    return Script(
        commands=(first or _UNTOLD,),
        ask=_put_to_player(saved, ask) if ask else script.ask and _waiting(saved, script.ask),
        ask_key=script.ask_key if ask else "",
        unjudged=script.unjudged and first is not None,
        thrown=tuple(thrown),
        lines=_told_of_latest(saved, script.lines),
    )


def _from_own_sheet(seat: Seat, saved: SavedScene, given: Given) -> Given | None:
    raw = json.loads(given.command)
    if not plays(saved, seat, raw.get("who", "")):
        return None
    command = read_command(raw)
    return None if command.is_narrators or isinstance(command, Order) else Given(command=given.command)


def _put_to_player(saved: SavedScene, ask: Ask) -> Ask:
    """Say what a Dodge or an Evade is against."""
    turns, names = saved.progress.turns, {each.id: each.name for each in saved.combatants if each.block}
    if ask.test and ask.test.id in ("dodge", "evade") and turns and turns[-1].who in names:
        whom = "you" if ask.test.name == ask.test.id.title() else "your companion"
        return replace(ask, prompt=f"{names[turns[-1].who]} attacks {whom}. {ask.test.name}.")
    return ask


def _waiting(saved: SavedScene, ask: Ask) -> Ask:
    owner = saved.owner_of(ask.who)
    name = next((each.name for each in saved.combatants if each.id == owner), "the Narrator")
    return Ask(about="whom", prompt=f"Waiting for {name}")
