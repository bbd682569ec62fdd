"""What the forms show of each part of an entry, in which order, and under which words."""

from dataclasses import fields
from typing import Any

from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.background import Art, PastExperience
from vulcania.catalogue.effects import (
    Action,
    Area,
    Check,
    Exemption,
    Feature,
    Grant,
    Immunity,
    Modifier,
    Opportunity,
    Reminder,
    Response,
    Score,
    Step,
)
from vulcania.catalogue.equipment import Armor, Item, Weapon

# The fields shown at once, then after the bar those under "More".
_FIELDS: dict[type, str] = {
    Weapon: "name summary family skill size price handling defense range complexity ranged piercing two_handed"
    " features | form shots reload proficiency fixed_damage in_melee area when aliases",
    Armor: "name summary damage_reduction encumbrance price complexity features | when aliases",
    Item: "name summary category price consumed worn features | complexity highest_price contains when aliases",
    Art: "name summary school type rank price requires features | knowledge gender weapon when aliases",
    PastExperience: "name summary money origin features | when aliases",
    Adversary: "name summary rank role difficulty wounds initiative movement dodge evade damage_reduction skills"
    " attacks features | type size money spoiler abilities equipment phi_bonus companions when aliases",
    Attack: "name difficulty range ranged piercing | fixed_damage area weapon delivers",
    Feature: "name summary effects",
    Modifier: "value to | ask topics usually when",
    Score: "skill value",
    Grant: "of pick options",
    Immunity: "conditions",
    Exemption: "rule amount | attack when",
    Opportunity: "triggers steps | attack when",
    Action: "cost once_per test steps | gear range targets area opportunity failure catastrophe when",
    Response: "on steps | test passed when",
    Reminder: "",
    Check: "skill difficulty against | plus things about no_gears",
    Area: "shape size",
}
# Under "More", for the categories of item that they mean something to.
_ITEM_FIELDS = {
    "defense": "shield",
    "toxicity": "poison drug",
    "airborne": "poison",
    "recharge_seconds": "gizmo kit",
    "grade": "graft",
    "upgrades": "graft",
    "weapon": "graft",
    "area": "ammunition",
    "link": "remote graft",
    "wounds": "remote",
    "movement": "remote",
    "mends": "spare-bit",
    "same_dose_as": "mutagen",
    "difficulty": "mount vehicle",
    "speed": "mount vehicle",
    "hull": "vehicle",
    "damage_reduction": "vehicle",
}
# For the deeds that read them: at once, then under "More".
_STEP_FIELDS = {
    "amount": "damage extra-damage heal overheal last-test push pull move engage attack slots maneuver action"
    " circle step-back may-attack next-test widen cure zone",
    "condition": "inflict cure worsen zone",
    "rounds": "inflict prolong zone",
    "minutes": "inflict prolong",
    "piercing": "damage",
    "using": "attack may-attack disarm",
    "charging": "attack",
    "zone": "zone",
    "text": "tell",
}
_RARE_STEP_FIELDS = {
    "by": "attack engage",
    "attack": "attack",
    "within": "attack inflict damage",
    "area": "zone inflict damage",
    "until": "inflict",
    "difficulty": "inflict",
    "category": "steal",
}
_NEVER_SHOWN = ("id", "kind", "page", "series", "unknown")

LABELS = {
    "summary": "What it is or does",
    "family": "Kind of weapon",
    "price": "Price ($)",
    "money": "Money ($)",
    "range": "Range or reach",
    "two_handed": "Two-handed",
    "form": "Counts for Arts as",
    "proficiency": "Needs Proficiency",
    "fixed_damage": "Fixed damage",
    "in_melee": "In melee, counts as",
    "consumed": "Used up by its action",
    "airborne": "Breathed, so a mask keeps it out",
    "worn": "Works only when worn",
    "recharge_seconds": "Recharge (seconds)",
    "requires": "Needs these Arts",
    "knowledge": "Needs Knowledge",
    "weapon": "Lets you attack as",
    "origin": "Only for this Origin",
    "spoiler": "Keep out of the compendium",
    "when": "Only when",
    "value": "By",
    "to": "Applies to",
    "ask": "Make it a toggle, named",
    "topics": "It starts on for Tests about",
    "usually": "The toggle starts on",
    "of": "Gives",
    "pick": "Choose how many (0: all)",
    "options": "From",
    "conditions": "Immune to",
    "triggers": "After a roll to",
    "steps": "What happens",
    "cost": "Takes",
    "once_per": "Only once per",
    "gear": "Costs a Gear of Fate",
    "opportunity": "Also, on an Opportunity",
    "failure": "On a Failure",
    "catastrophe": "On a Catastrophic Failure",
    "passed": "If the Test is passed",
    "against": "Or against their",
    "on": "Happens on",
    "who": "To",
    "rounds": "Rounds (0: as usual)",
    "text": "What to tell the table",
    "aliases": "Also called, one to a line",
    "highest_price": "Highest price ($)",
    "gender": "Only for this gender",
    "upgrades": "Fitted over",
    "link": "Range is measured in",
    "mends": "Mends this mutilation",
    "speed": "Speed (Kc/h)",
    "phi_bonus": "Bonus to a Phi Markonist",
    "delivers": "Delivers one of",
    "attack": "Only this attack",
    "plus": "Difficulty rises with",
    "things": "Kinds of thing it works on",
    "about": "The Test is about",
    "no_gears": "Allows no Gear of Fate",
    "by": "Done by",
    "until": "Lasts until",
    "within": "Within (cubitus)",
}
# Where a field means something else.
OWN_LABELS = {
    (Attack, "weapon"): "Counts as this weapon",
    (Item, "weapon"): "Attacks as",
    (Step, "category"): "Takes only this sort of item",
    (Step, "attack"): "With this attack",
    (Step, "difficulty"): "Difficulty to shake it off",
}
# The fields that hold ids, and the shelf those are on.
SHELVES = {
    "proficiency": "proficiencies",
    "in_melee": "weapons",
    "weapon": "weapons",
    "requires": "arts",
    "knowledge": "knowledges",
    "origin": "origins",
    "abilities": "abilities",
    "equipment": "equipment",
    "condition": "conditions",
    "conditions": "conditions",
    "upgrades": "items",
    "contains": "equipment",
    "delivers": "items",
    "mends": "mutilations",
    "same_dose_as": "items",
    "companions": "adversaries",
}
# The categories that a field of item ids offers.
CATEGORIES = {"upgrades": ("graft",), "same_dose_as": ("mutagen",), "delivers": ("bomb", "mutagen", "toxin", "poison")}
REPEATABLE = ("contains", "equipment", "options")
SIGNED = ("handling", "defense", "value", "amount")

# What each kind starts as, from scratch.
BLANKS: dict[str, Any] = {
    "weapons": Weapon(id="", name="New weapon", family="sword", skill="athletics", size="medium", price=100),
    "armors": Armor(id="", name="New armor", damage_reduction=1, encumbrance=1, price=200),
    "items": Item(id="", name="New item", category="kit", price=10),
    "arts": Art(id="", name="New Art", type="professional", school="Homebrew", price=700),
    "past_experiences": PastExperience(id="", name="New Past Experience", money=100),
    "adversaries": Adversary(
        id="", name="New adversary", rank="newbie", role="add", difficulty=9, initiative=9, dodge=9, evade=9,
        movement=4, wounds=2,
    ),
}  # fmt: skip
HURT = Step(do="damage", amount=1)
EFFECTS: dict[str, tuple[str, Any]] = {
    "modifier": ("A bonus or penalty", Modifier(to=("attack",), value=1)),
    "opportunity": ("An Opportunity", Opportunity(triggers=("melee-attack",), steps=(HURT,))),
    "action": ("Something to do", Action(steps=(Step(do="heal", who="self", amount=1),))),
    "grant": ("Skill points, Arts or gear", Grant(of="skill-points", options=())),
    "immunity": ("An immunity", Immunity(conditions=())),
    "response": ("Something that happens by itself", Response(on="hit", steps=(HURT,))),
    "rule": ("An exception to a rule", Exemption(rule="free-draw")),
    "score": ("A lasting change to a Skill", Score(skill="athletics", value=1)),
    "reminder": ("Only a reminder", Reminder()),
}


def is_filled(part: Any, name: str) -> bool:
    """Whether a field is filled. It differs from what the field holds when left out."""
    default = next(each.default for each in fields(part) if each.name == name)
    return getattr(part, name) not in (default, {})


def fields_of(part: Any) -> tuple[list[str], list[str]]:
    """The fields to show at once, and those under "More", which include any other that is filled."""
    if isinstance(part, Step):
        near = ["within"] if part.who.endswith(("-near", "-target", "-line")) else []
        first, more = ["do", "who", *near, *_for(part.do, _STEP_FIELDS)], _for(part.do, _RARE_STEP_FIELDS)
    else:
        first, _, more = (words.split() for words in _FIELDS[type(part)].partition("|"))
    if isinstance(part, Item):
        more = [*_for(part.category, _ITEM_FIELDS), *more]
    more += [each.name for each in fields(part) if each.name not in _NEVER_SHOWN and is_filled(part, each.name)]
    return first, [name for name in dict.fromkeys(more) if name not in first]


def _for(word: str, words_by_field: dict[str, str]) -> list[str]:
    return [name for name, words in words_by_field.items() if word in words.split()]
