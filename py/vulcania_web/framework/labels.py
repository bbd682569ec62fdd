"""The few words that place an entry or a feature."""

from vulcania.catalogue.effects import (
    Action,
    Effect,
    Exemption,
    Feature,
    Grant,
    Immunity,
    Modifier,
    Opportunity,
    Reminder,
    Score,
    Step,
)
from vulcania.catalogue.entry import Entry
from vulcania.core.names import title
from vulcania.dice.total import signed

_IRREGULAR = {"proficiencies": "Proficiency", "personalities": "Personality", "abilities": "Ability",
              "adversaries": "Adversary", "bars": "Damage bar"}  # fmt: skip
_PLACED_BY = {
    "rules": ("topic",),
    "weapons": ("family",),
    "items": ("category",),
    "arts": ("school",),
    "adversaries": ("rank", "role", "size"),
    "encounters": ("rank",),
}
_COSTS = {"free": "Free", "round": "Whole round"}


def singular(kind: str) -> str:
    return _IRREGULAR.get(kind) or title(kind.replace("_", " ").removesuffix("s"))


def caption(kind: str, entry: Entry) -> str:
    """Such as "Weapon · Sword" or "Adversary · Expert · Villain"."""
    words = (getattr(entry, name, None) for name in _PLACED_BY.get(kind, ()))
    return " · ".join([singular(kind), *(title(word) if word.islower() else word for word in words if word)])


def feature_tags(feature: Feature) -> list[str]:
    """What it takes to use a feature."""
    tags = []
    for effect in feature.effects:
        if isinstance(effect, Opportunity):
            tags.append(f"Opportunity: {', '.join(effect.triggers).replace('-', ' ')}")
        elif isinstance(effect, Action):
            tags.append(_COSTS.get(effect.cost) or title(effect.cost))
            tags += ["Gear of Fate"] * effect.gear + [f"Once per {effect.once_per}"] * bool(effect.once_per)
    return list(dict.fromkeys(tags))


def feature_text(feature: Feature) -> str:
    """Its summary or, for homebrew without one, its effects in words."""
    return feature.summary or " ".join(f"{text}." for effect in feature.effects if (text := _in_words(effect)))


def _in_words(effect: Effect) -> str:
    match effect:
        case Reminder():
            return ""
        case Score():
            return f"{signed(effect.value)} to the {title(effect.skill)} score"
        case Immunity():
            return f"Immune to {_listed(effect.conditions) or 'nothing yet'}"
        case Grant():
            return f"Gives {f'{effect.pick} of ' * bool(effect.pick)}{_listed(effect.options) or 'nothing yet'}"
        case Modifier():
            text = f"{signed(effect.value)} to {_listed(effect.to)}{f' ({effect.ask})' * bool(effect.ask)}"
        case Exemption():
            text = f"{title(effect.rule)} {effect.amount or ''}".strip()
        case _:
            text = "; ".join(map(_step_in_words, effect.steps))
    return text + f", only when: {_listed(effect.when).lower()}" * bool(effect.when)


def _step_in_words(step: Step) -> str:
    what = step.text if step.do == "tell" else f"{title(step.do)} {title(step.condition) or step.amount or ''}"
    return f"{what.strip()} ({title(step.who).lower()})"


def _listed(words: tuple[str, ...]) -> str:
    return ", ".join(map(title, words))
