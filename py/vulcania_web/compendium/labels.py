"""The few words that place an entry or a feature."""

from vulcania.catalogue.effects import Action, Feature, Opportunity
from vulcania.catalogue.entry import Entry
from vulcania.names import title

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
