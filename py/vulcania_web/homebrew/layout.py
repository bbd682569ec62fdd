"""What the forms show of each part of an entry, in which order, and under which words."""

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
    " features | form shots reload proficiency fixed_damage in_melee area",
    Armor: "name summary damage_reduction encumbrance price complexity features",
    Item: "name summary category price consumed worn features | complexity defense toxicity recharge_seconds grade",
    Art: "name summary school type rank price requires features | knowledge weapon when",
    PastExperience: "name summary money origin features",
    Adversary: "name summary rank role difficulty wounds initiative movement dodge evade damage_reduction skills"
    " attacks features | type size money spoiler abilities equipment",
    Attack: "name difficulty range ranged piercing | fixed_damage area",
    Feature: "name summary effects",
    Modifier: "value to | ask usually when",
    Score: "skill value",
    Grant: "of pick options",
    Immunity: "conditions",
    Exemption: "rule amount | when",
    Opportunity: "triggers steps | when",
    Action: "cost once_per test steps | gear range targets area opportunity failure catastrophe when",
    Response: "on steps | test passed when",
    Reminder: "",
    Check: "skill difficulty against",
    Area: "shape size",
}
_STEP_FIELDS = {
    "amount": "damage extra-damage heal overheal last-test push pull move engage attack slots maneuver action"
    " may-attack next-test widen cure zone",
    "condition": "inflict cure worsen zone",
    "rounds": "inflict prolong zone",
    "minutes": "inflict prolong",
    "piercing": "damage",
    "using": "attack may-attack disarm",
    "charging": "attack",
    "zone": "zone",
    "text": "tell",
}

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
}
REPEATABLE = ("equipment", "options")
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


def fields_of(part: object) -> tuple[list[str], list[str]]:
    """The fields to show at once, and those under "More"."""
    if isinstance(part, Step):
        near = ["within"] if part.who.endswith(("-near", "-target", "-line")) else []
        return ["do", "who", *near, *(name for name, deeds in _STEP_FIELDS.items() if part.do in deeds.split())], []
    first, _, more = _FIELDS[type(part)].partition("|")
    return first.split(), more.split()
