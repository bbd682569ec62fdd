"""What any turn allows (pp. 111-115), with one character's own numbers."""

from typing import NamedTuple

from vulcania.activities.sheet import tiles
from vulcania.catalogue.vocabulary import Cost
from vulcania.character.inventory import ammunition
from vulcania.engine.queries import facts
from vulcania.engine.rules import action_costs, attacks, damage, moving, paper
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


class Damage(NamedTuple):
    """What a plain hit deals on the lowest die and the highest, before the foe's Damage Reduction."""

    least: int
    most: int
    house: bool


class TurnOption(NamedTuple):
    name: str
    cost: Cost
    effect: str
    rule: str
    """The id of the entry that explains it."""
    test: str = ""
    """The Skill or defence that it rolls."""


def damage_of(scene: Scene, who: Fighter, weapon: str) -> Damage | None:
    """Work out a weapon's damage in these hands. None for one that only delivers something."""
    blow, ends = tiles.plain_blow(who, weapon), []
    attacks.load(blow)
    bar = damage.bar_of(blow)
    with paper.foe(scene) as foe:
        for die in () if blow.payload else (1, 12):
            blow.die = die
            ends.append(max(0, sum(value for _, value in damage.parts(scene, blow, foe, bar))))
    return Damage(min(ends), max(ends), bool(bar and bar.house)) if any(ends) else None


def hindrance(who: Fighter) -> str:
    """Say how a condition cuts their turn short, if one does."""
    no_actions, no_maneuvers = (action_costs.hindered_by(who, rule) for rule in ("no-actions", "no-maneuvers"))
    if no_actions and no_maneuvers:
        return f"{no_actions}: no Action and no Maneuver."
    if no_actions or no_maneuvers:
        return f"{no_actions}: no Action." if no_actions else f"{no_maneuvers}: no Maneuver."
    either = action_costs.hindered_by(who, "action-or-maneuver")
    return f"{either}: an Action or a Maneuver, not both." if either else ""


def turn_options(scene: Scene, who: Fighter) -> list[TurnOption]:
    """List all but attacks and the Actions of Arts and things. What needs a gun is only for those who have one."""
    speed, weapons = moving.speed(scene, who), who.sheet.weapons
    shoots = any(tiles.arm_of(who, each.possession.id).ranged for each in weapons)
    covers = any((ammunition.capacity(each) or 0) >= 3 and each.entry.form != "thrown" for each in weapons)
    charge = f"Rush 3 to {speed + moving.CHARGE_BONUS} cubitus in a line, then strike for +1 damage."
    options = [
        TurnOption("Use a Skill", "action", "Anything quick that takes a Test.", "using-a-skill"),
        TurnOption("Grapple", "action", "Brawl, to leave a foe Immobilized.", "grappling"),
        TurnOption("Anticipate", "action", "Two places earlier in the order, from next round.", "anticipating"),
        TurnOption("Second Maneuver", "action", "Take a Maneuver in place of your Action.", "second-maneuver"),
        TurnOption("Move", "maneuver", f"Up to {speed} cubitus.", "moving"),
        shoots and TurnOption("Aim", "maneuver", "+1 to your shot, or no risk to a friend in melee.", "aiming"),
        TurnOption("Disengage", "maneuver", f"Leave melee unhurt, and move up to {speed}.", "disengaging"),
        TurnOption("Draw or stow a weapon", "maneuver", f"And move up to {speed // 2}.", "drawing-a-weapon"),
        TurnOption("Defensive Stance", "maneuver", "In melee, take and deal only 1 damage a hit.", "defensive-stance"),
        TurnOption("Stand up or drop Prone", "maneuver", "In melee it takes an Agility Test.", "standing-up"),
        TurnOption("Prepare an Action", "maneuver", "Name what sets it off later this round.", "preparing-an-action"),
        TurnOption("Delay", "maneuver", "Take a later place in the order, for good.", "delaying"),
        TurnOption("Charge", "round", charge, "charging"),
        TurnOption("Run", "round", f"{2 * speed} cubitus, at +2 to Evade and −2 to Dodge.", "running"),
        covers and TurnOption("Cover Fire", "round", "Three shots and Aggression drive foes to cover.", "cover-fire"),
        *(_reloading(scene, who, each.possession.id) for each in weapons),
        TurnOption("Dodge", "reaction", "Roll it when you are attacked in melee.", "dodge", "dodge"),
        TurnOption("Evade", "reaction", "Roll it when you are shot at.", "evade", "evade"),
    ]
    return [*dict.fromkeys(each for each in options if each)]


def _reloading(scene: Scene, who: Fighter, weapon: str) -> TurnOption | None:
    arm = tiles.arm_of(who, weapon)
    if not (arm.weapon and (time := arm.weapon.reload)):
        return None
    name = f"Reload the {arm.name}"
    if time == "two-rounds" and facts.rule(scene, who, "quick-reload", arm=arm):
        return TurnOption(name, "action", "Quickly, by your training.", "reloading")
    effect = "It takes two rounds running." if time == "two-rounds" else "It is ready again."
    return TurnOption(name, "maneuver" if time == "maneuver" else "round", effect, "reloading")
