"""Carrying out a guest's request on the host: in which scene, with which dice, and whether it comes too late."""

import hashlib
import json
from typing import Any

from vulcania.activities.calls.calling import Calling, answering
from vulcania.activities.recovery.fate import MoveGear
from vulcania.activities.sheet.uses import Dosed, GiveDose, Use, is_resisted
from vulcania.activities.skies.battle import SkyBattle
from vulcania.activities.skies.commands import scene_for
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania.dice.dice import RealDice
from vulcania.engine.play import preview
from vulcania.engine.state.command import Command, SpendGear
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.table.commands import COMMANDS, read_command
from vulcania.table.permissions import FOLLOW_UPS, require_permitted
from vulcania.table.seats import Seat, plays, require_allowed
from vulcania.table.views import log_for, passes_time, without_their_difficulty
from vulcania_web.components import playing
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.framework.app import App
from vulcania_web.live import open_rolls
from vulcania_web.live.deeds import DEEDS, use_offer
from vulcania_web.live.messages import Odds, Reply, Request, kind_in
from vulcania_web.storage.parsing import parse
from vulcania_web.storage.seating import Seating

_NOT_THEIRS = "That is for someone else at the table to decide."


def read_request(text: str) -> Any:
    """Read a command or a deed."""
    raw = parse(text)
    kind = kind_in(raw, {**COMMANDS, **DEEDS})
    return read(raw, DEEDS[kind].shape) if kind in DEEDS else read_command(raw)


def moment_of(app: App, scene: str) -> str:
    """Fingerprint what a command in this scene takes for granted, such as whose turn it is and what is left of it."""
    facts: object = None
    if fight := app.store.get(Fight, scene):
        facts = (fight.progress.phase, fight.progress.round, fight.progress.turns)
    elif battle := app.store.get(SkyBattle, scene):
        facts = (battle.round, battle.battlefield.positions, [ship.progress for ship in battle.ships])
    elif scene.startswith(answering("").id):
        calling = app.store.one(Calling)
        facts = (calling.call.name, calling.call.skills, calling.skill, calling.together)
    return hashlib.sha1(f"{app.store.one(Seating).salt}{facts}".encode()).hexdigest()[:10] if facts else ""


def carried_out(app: App, seat: Seat, request: Request, asked: Any) -> Reply:
    """Do what a seat has asked, or raise as an action would."""
    if not seat.characters:
        raise Refusal("A screen only watches.")
    if not isinstance(asked, Command):
        DEEDS[asked.kind].carry_out(app, seat, asked)
        return Reply(number=request.number)
    if request.moment != moment_of(app, request.scene):
        raise Refusal("The table has moved on since you tapped. Look again.")
    saved = _scene(app, seat, request.scene, asked)
    _require_consent(app, seat, saved, asked)
    if _costs_a_gear(app, seat, asked):
        starting_gears(app)
    as_questions = isinstance(saved, Fight) and bool(request.scene)
    app.attempt.source = _Thrown(request.dice) if request.real_dice and not as_questions else app.fair_dice
    if request.scene:
        real = as_questions and (request.real_dice if _is_theirs(saved, seat, asked) else app.preferences.real_dice)
        applied = playing.give(app, saved, asked, seat=seat, real_dice=real)
    else:
        applied = playing.give_for(app, asked, seat=seat)
    events, retracted = applied.events, applied.retracted
    if saved.id in seat.characters:
        open_rolls.tell(app, events, applied.state.saved)
    if saved.id not in seat.characters:
        events, retracted = log_for(seat, events), log_for(seat, retracted)
    elif passes_time(applied.state.saved):
        events, retracted = without_their_difficulty(events), without_their_difficulty(retracted)
    return Reply(number=request.number, scene=saved.id, events=events, retracted=retracted)


def _require_consent(app: App, seat: Seat, saved: SavedScene, command: Command) -> None:
    """Outside a fight, a dose passes between two phones only if one holds it out and the other takes it."""
    if isinstance(command, Dosed) and command.giver:
        use_offer(app, command)
    elif isinstance(command, GiveDose) and not isinstance(saved, Fight):
        dose, elsewhere = app.sheet(command.who).catalogue.items.get(command.item), {*app.live.own_dice}
        if dose and is_resisted(dose) and command.friend in elsewhere - {*seat.characters}:
            raise Refusal("They roll for that on their own phone. Offer it again.")


def _costs_a_gear(app: App, seat: Seat, command: Command) -> bool:
    if isinstance(command, Use) and command.who in seat.characters:
        return command.held(app.sheet(command.who)).effect.gear
    return isinstance(command, SpendGear) or (isinstance(command, MoveGear) and not command.gained)


def _scene(app: App, seat: Seat, id: str, command: Command) -> SavedScene:
    """Find the scene that a seat names, if it may play there."""
    follows = command.kind in (*FOLLOW_UPS, "amend")
    if not id and command.who in seat.characters and not follows:
        return playing.scene_of(app, command.who)
    if id in seat.characters and follows:
        return playing.stored(app, SavedScene(id=id))
    if (fight := app.store.get(Fight, id)) and not {*seat.characters}.isdisjoint(fight.character_ids):
        return fight
    if (battle := app.store.get(SkyBattle, id)) and not {*seat.characters}.isdisjoint(battle.people):
        return playing.stored(app, scene_for(id))
    for character in seat.characters:
        if id == answering(character).id and command.who in ("", character) and app.store.one(Calling).announced:
            return playing.stored(app, answering(character)) if follows else answering(character)
    raise Refusal(_NOT_THEIRS)


def _is_theirs(saved: SavedScene, seat: Seat, command: Command) -> bool:
    """Whether the seat began what this command goes on with, so that its dice are theirs to throw."""
    if command.kind in FOLLOW_UPS and saved.script:
        return plays(saved, seat, read_command(json.loads(saved.script.commands[0].command)).who)
    return True


class _Thrown(RealDice):
    def roll(self, purpose: str, sides: int = 12) -> int:
        if (number := super().roll(purpose, sides)) > sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}.")
        return number


def odds_of(app: App, seat: Seat, odds: Odds, command: Any) -> int | None:
    """Give a command's chance in twelfths, if the Narrator shows odds and the seat could give it."""
    if not (app.store.one(Seating).odds_shown and isinstance(command, Command)):
        return None
    try:
        state = playing.state_of(app, _scene(app, seat, odds.scene, command), command.people)
        require_allowed(state.saved, seat, command, waived=False)
        require_permitted(state, seat, command)
    except Refusal:
        return None
    test = preview(state, command).test
    return int(test.chance * 12) if test and test.chance is not None else None
