"""The step from format 1 for each kind of record that can take it alone. A kind that has none is unchanged.

A step takes the record's fields as plain JSON. It passes on what is of the wrong form, for the reader to name.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from vulcania.core.names import fold
from vulcania_web.storage.upgrades.wording import ACCIDENTS, REINFORCED, with_topics

Fields = dict[str, Any]


def upgraded(kind: str, fields: Fields) -> Fields:
    """Give the fields of a format 1 record as format 2 has them."""
    fields = with_topics(fields)
    return STEPS[kind](fields) if kind in STEPS else fields


def feature_key(old: Any) -> Any:
    """Put a feature's id where a key had its name: "totem-hat/Totem Hat/0" becomes "totem-hat/totem-hat/0"."""
    if not isinstance(old, str) or "/" not in old:
        return old
    parts = old.split("/")
    named = -2 if len(parts) > 2 and parts[-1].isdecimal() else -1
    parts[named] = fold(parts[named])
    return "/".join(parts)


def _character(old: Fields) -> Fields:
    used = old.get("used")
    return old | {"used": [*map(feature_key, used)]} if isinstance(used, list) else old


def _draft(old: Fields) -> Fields:
    character = old.get("character")
    return old | {"character": _character(character)} if isinstance(character, dict) else old


def _encounter(old: Fields) -> Fields:
    original = REINFORCED.get(str(old.get("name")))
    return old | {"copy_of": original} if original else old


def _vehicle(old: Fields) -> Fields:
    accident = ACCIDENTS.get(str(old.get("stopped_by")))
    return old | {"stopped_by": accident} if accident else old


def _sky_battle(old: Fields) -> Fields:
    """The latest roll stands, and is in the log already. An Opportunity that it had left can still be spent."""
    new = {name: value for name, value in old.items() if name != "latest"}
    with suppress(LookupError, TypeError, AttributeError):
        latest = old["latest"]
        die, fate = latest["roll"]["die"], latest["roll"].get("fate")
        ours = latest["before"][0]["side"] == "players"
        open_to_it = fate == "upgraded" or (die >= 11 and not fate) if ours else die == 1 or fate == "worsened"
        hit = re.search(r"(\d) damage( \+1)?[a-z ]* −(\d\d?) Damage Reduction", latest["text"])
        if hit and open_to_it and not (latest.get("seized") or latest["text"].endswith("It is wrecked.")):
            new["opening"] = {"order": latest["order"], "stopped": min(int(hit[1]) + bool(hit[2]), int(hit[3]))}
    return new


STEPS: dict[str, Callable[[Fields], Fields]] = {
    "character": _character,
    "draft": _draft,
    "encounter": _encounter,
    "vehicle": _vehicle,
    "sky-battle": _sky_battle,
}
