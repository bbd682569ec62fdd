"""What the roll panel adds in a fight that is run on paper: ways to attack, and damage dealt and taken."""

from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.sheet import tiles
from vulcania.activities.sheet.on_paper import PaperAttack, PaperDefence, on_a_kill
from vulcania.activities.sheet.tests import companion_of
from vulcania.character.inventory import ammunition
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.engine.queries import facts
from vulcania.engine.rules import equipment, readiness
from vulcania.engine.state.arms import UNARMED, Arm
from vulcania.engine.state.command import Command
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Way
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Script
from vulcania_web.components import playing
from vulcania_web.components.sheet import harm
from vulcania_web.components.sheet.labels import weapon_state
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import environment

IN_MELEE = "/melee"
"""Ends the id of a gun that is swung."""


class Parts(NamedTuple):
    """What the panel shows among its settings and under its result, and its name for the Difficulty."""

    before: Markup
    after: Markup
    against: str
    settled: bool
    """Damage or a kill has been made of the roll, so no Gear of Fate can change it."""


def parts(app: App, command: Command, roll: Roll | None, script: Script | None) -> Parts | None:
    if not (isinstance(command, PaperAttack | PaperDefence) or (script and script.dealt)):
        return None
    macros = environment.get_template("components/roll/combat.html").module
    if not isinstance(command, PaperAttack | PaperDefence):  # an Action that attacks, such as No Remorse (p. 100)
        after = macros.dealt(command, roll, script and script.dealt, [])  # type: ignore[attr-defined]
        return Parts(Markup(), after, "", False)
    scene = playing.scene_for(app, command.who)
    who, sheet = scene[command.who], app.sheet(command.who)
    guarded = "defensive" in who.postures
    if isinstance(command, PaperDefence):
        hit = roll and not roll.success and not command.hit
        controls = harm.controls(app, command.who, "components.roll.combat_actions.take") if hit else ""
        before, after = macros.stance(guarded), macros.taken(roll, controls)  # type: ignore[attr-defined]
        return Parts(before, after, "Their attack", bool(command.hit))
    dealt = script and script.dealt
    kills = on_a_kill(sheet) if script and dealt and dealt.lethal and not (script.ask or command.companion) else []
    after = macros.dealt(command, roll, dealt, [] if command.killed else kills)  # type: ignore[attr-defined]
    try:
        who = companion_of(scene, who, command.companion) if command.companion else who
        arm = tiles.arm_of(who, command.arm)
    except Refusal:  # thrown away, blown up or killed by the roll
        return Parts(Markup(), after, "", command.killed)
    weapon = readiness.owned(who, tiles.arm_of(who, arm.possession)) if arm.possession else None
    doses = equipment.brewed(who) if readiness.injects(who, arm) else []
    before = macros.attack(  # type: ignore[attr-defined]
        command,
        weapon=weapon,
        state=weapon_state(sheet, weapon) if weapon else "",
        dose=doses and app.catalogue.items[doses[0]],
        ways=_ways(scene, who, arm),
        swings=f"{arm.possession}{IN_MELEE}" in who.stats.arms,
        covers=command.cover_fire or _lays_cover_fire(who, arm),
        guarded=None if command.companion else guarded,
    )
    against = "Their Discipline" if command.cover_fire else "Their Evade" if arm.ranged else "Their Dodge"
    return Parts(before, after, against, command.killed)


def _ways(scene: Scene, who: Fighter, arm: Arm) -> list[Way]:
    """List what only the player can tell of an attack."""
    if not arm.ranged:
        return ["charge"] if who.master or arm.id == UNARMED or arm.weapon is None else ["charge", "non-lethal"]
    unload = facts.rule(scene, who, "may-unload", arm=arm)
    unloads = unload and (readiness.shots_left(who, arm) or 0) >= unload.amount
    return ["aim", "close", "blind", "unload"] if unloads else ["aim", "close", "blind"]


def _lays_cover_fire(who: Fighter, arm: Arm) -> bool:
    return arm.ranged and (readiness.shots_left(who, arm) or 0) >= ammunition.COVER_FIRE_SHOTS
