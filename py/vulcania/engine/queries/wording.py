"""A step in words, for a table that carries it out by hand."""

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Step
from vulcania.catalogue.vocabulary import StepKind, Who
from vulcania.dice.total import signed

_WHO: dict[Who, str] = {
    "target": "The target",
    "self": "You",
    "another": "Another enemy",
    "enemy": "An enemy",
    "enemy-apart": "An enemy not in melee with you",
    "nearest-apart": "The nearest enemy not in melee with you",
    "ally": "An ally",
    "allies": "Your allies",
    "allies-engaged": "Allies in melee",
    "allies-unengaged": "Allies not in melee",
    "around-target": "Enemies around the target",
    "behind-target": "Anyone behind the target",
    "next-in-line": "The next in line behind the target",
    "nearest-to-target": "Whoever is nearest the target",
    "enemies-near": "Enemies",
    "everyone-near": "Everyone else",
    "area": "Everyone in the area",
    "enemies-in-area": "Enemies in the area",
    "struck": "Everyone hit",
    "companions": "Each companion",
    "companion": "A companion",
}
_DEEDS: dict[StepKind, str] = {
    "damage": "{who}: {amount} damage{piercing}",
    "extra-damage": "{signed} damage",
    "heal": "{who}: {amount} healed",
    "overheal": "{who}: {amount} healed, even past the maximum",
    "stabilize": "{who}: out of danger",
    "last-test": "{signed} to the Test",
    "return-bomb": "The Bomb goes off on its thrower",
    "inflict": "{who}: {condition}{time}",
    "prolong": "It lasts longer{time}",
    "cure": "{who}: rid of {condition}",
    "worsen": "{who}: {condition} worsens",
    "push": "{who}: pushed {amount} cubitus",
    "pull": "{who}: pulled up to {amount} cubitus",
    "move": "{who}: a free move of {distance}",
    "circle": "{who}: you may circle them for {distance}",
    "step-back": "{who}: you step {amount} cubitus away from them",
    "swap": "{who}: swaps places with you",
    "engage": "{who}: can be reached with a free move of {distance}",
    "redirect": "{who}: one of them is hit instead",
    "drain": "You heal the Wounds that the hit took",
    "steal": "{who}: loses one carried item to you",
    "attack": "{who}: {amount} more attack{plural}",
    "may-attack": "{who}: may make {amount} attack{plural}",
    "must-attack": "{who}: must attack in this turn",
    "slots": "{who}: {signed} places in the Initiative order",
    "maneuver": "{who}: {signed} Maneuver",
    "action": "{who}: {signed} Action",
    "disarm": "{who}: disarmed",
    "seize-weapon": "{who}: you take their weapon",
    "break-weapon": "{who}: their weapon breaks",
    "next-test": "{who}: {signed} to the {test}",
    "zone": "The area is left with {zone}{time}",
    "widen": "The area grows by {amount}",
    "recharge": "A gizmo is back to pressure",
    "unjam": "The jam is cleared",
    "take-mutagen": "{who}: a Mutagen as a Free Action",
    "inject": "{who}: injected with the dose",
    "synthesize": "One dose is ready, for a few minutes",
    "rig": "The Bomb waits for its timer or its trigger",
    "maim": "{who}: loses a limb",
    "implant": "{who}: the Spare Bit is fitted and works",
    "die": "{who}: dead",
    "gain-gear": "{who}: {signed} Gear of Fate",
}


def describe(catalogue: Catalogue, step: Step) -> str:
    if step.do == "tell":
        return step.text
    condition = catalogue.conditions.get(step.condition)
    count, unit = (step.rounds, "round") if step.rounds else (step.minutes, "minute")
    words = _DEEDS[step.do].format(
        who=_WHO[step.who] + (f" within {step.within}" if step.within and not step.until else ""),
        amount=step.amount,
        signed=signed(step.amount),
        plural="s" * (step.amount != 1),
        piercing=", ignoring armor" * step.piercing,
        condition=condition.name if condition else "one negative condition" if step.amount else "negative conditions",
        time=f", for {count} {unit}{'s' * (count != 1)}" if count else "",
        test="first Test of the next round" if step.rounds else "next Test",
        distance=f"{step.amount} cubitus" if step.amount else "the whole Movement",
        zone=f"{signed(step.amount)} cover" if step.zone == "cover" else step.zone,
    )
    return f"{words}."
