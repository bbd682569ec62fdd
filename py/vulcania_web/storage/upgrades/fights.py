"""The fight's step from format 1, in which a fight kept its own copy of each character until it ended."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import Any

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.core.edits import Edit, edits_between
from vulcania.core.stored import read
from vulcania.dice.log import Line
from vulcania.engine.state.command import Command
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.script import Given, RecordedRoll, Script
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.commands import read_command
from vulcania_web.storage.upgrades import fighters
from vulcania_web.storage.upgrades.scripts import Decided, given_again
from vulcania_web.storage.upgrades.steps import Fields, feature_key, upgraded
from vulcania_web.storage.upgrades.wording import REINFORCED, with_topics

Find = Callable[[str, str], Any]

_COPIED = {each.name for each in fields(fighters.Copy)} - {"unknown"}
_OF_CHARACTERS = ("rounds_dying", "gears", "gears_gained", "next_round")
_OWES_LUCK = "owes-luck"
_USING = {
    "attack": "arm", "reload": "arm", "cover-fire": "arm", "use": "power", "test": "skill", "flip": "toggle",
    "draw": "possession", "stow": "possession", "drop": "possession", "inflict": "condition", "cure": "condition",
    "surprise": "side", "set-status": "status", "set-number": "number", "set-scene": "setting",
    "set-weather": "weather",
}  # fmt: skip
"""What an order's `using` named, by its verb."""
_TAKEN_BACK = "The order that was waiting on a choice is taken back, as it no longer plays out in the same way."


def upgraded_fight(old: Fields, find: Find, catalogue: Catalogue) -> list[Any]:
    """Give the fight, then the characters and vehicles that it has changed or that only it had a copy of.

    `find(kind, id)` gives a record that is kept with the fight, or None.
    """
    old = with_topics(old) | {"encounter": REINFORCED.get(str(old.get("name")), "")}
    state = _state(old, find, catalogue)
    if script := old.get("script"):
        state = _with_script(state, _state(_rewound(old, script), find, catalogue), script)
    return [state.saved, *state.characters.values(), *state.vehicles.values()]


def _state(old: Fields, find: Find, catalogue: Catalogue) -> State:
    """Convert all but the script. A fight that is over has already changed its characters and vehicles."""
    listed, progress = old.get("combatants", []), dict(old.get("progress", {}))
    turns = progress.get("turns", ())
    progress["turns"] = [turn | {"extra": bool(turn.get("extra")), "reason": turn.get("extra", "")} for turn in turns]
    over, narrator_gears = progress.get("phase") == "over", progress.pop("narrator_gears", 0)
    combatants = [_combatant(each, find) | _caught_unaware(each, old) for each in listed]
    fight = read(old | {"combatants": combatants, "progress": progress, "script": None}, Fight)
    characters, vehicles, gears = {}, {}, []
    changes: list[Edit] = []
    dismissed: list[str] = []
    for each, combatant in zip(listed, fight.combatants, strict=True):
        if id := combatant.character_id:
            copy = _copy(each)
            harm = {c["companion"]: c.get("wounds_lost", 0) for c in listed if c.get("master") == combatant.id}
            fought = fighters.as_fought(copy, harm, catalogue)
            dismissed += (f"{id}-{c}".replace(" ", "_") for c in fighters.left_out(fought, [*harm], catalogue))
            narrator_gears -= 1 + copy.gears_spent
            gears.append(copy.gears + copy.gears_spent)
            if over:
                changes += edits_between(f"character:{id}", copy.joined, fighters.after_the_fight(fought))
            else:
                now: Character = find("character", id) or copy.joined
                characters[id] = fighters.with_the_fight(now, copy.joined, fought, catalogue)
                changes += edits_between(f"character:{id}", now, characters[id])
        elif (id := combatant.vehicle_id) and not over:
            vehicle = find("vehicle", id)
            vehicles[id] = replace(vehicle, damage=max(vehicle.damage, each.get("wounds_lost", 0)))
            changes += edits_between(f"vehicle:{id}", vehicle, vehicles[id])
    going = replace(fight.progress, extra_gears=narrator_gears, dismissed=tuple(dismissed))
    return State(
        catalogue=catalogue,
        settings=find("table", "table") or Table(starting_gears=max(0, min([*gears, 20]))),
        saved=replace(fight, progress=going, changes=tuple(changes)),
        characters=characters,
        vehicles=vehicles,
    )


def _combatant(old: Fields, find: Find) -> Fields:
    """Leave out what its character or vehicle now holds. A vehicle that is not at hand stays a stat block."""
    new = {name: value for name, value in old.items() if name not in _OF_CHARACTERS}
    new |= _unpacked(new.pop("used", ()))
    numbers = old.get("numbers", {})
    new["numbers"] = {name: value for name, value in numbers.items() if not name.startswith("plus/")}
    new["adjustments"] = {name.removeprefix("plus/"): numbers[name] for name in numbers if name not in new["numbers"]}
    new["reloading"], _, since = old.get("reloading", "").rpartition("/")
    new["reloading_since"] = int(since or 0)
    new["flipped"] = [*map(feature_key, old.get("flipped", ()))]
    if old.get("joined"):
        return {name: new[name] for name in new.keys() - _COPIED} | {"character_id": old["joined"]["id"]}
    new["conditions"] = new.pop("marks", [])
    kind, _, id = old.get("block", "").partition("-")
    if kind == "vehicle" and find(kind, id):
        new["vehicle_id"] = id
    held_elsewhere = ("status", "wounds_lost") if old.get("master") or "vehicle_id" in new else ()
    return {name: value for name, value in new.items() if name not in held_elsewhere}


def _caught_unaware(combatant: Fields, fight: Fields) -> Fields:
    """Between the surprise Actions and Initiative, only the log of format 1 says who was surprised."""
    if fight.get("progress", {}).get("phase", "opening") not in ("opening", "surprise"):
        return {}
    told = any(line.get("text") == f"{combatant.get('name')}: Surprised." for line in fight.get("log", ()))
    return {"postures": [*combatant.get("postures", ()), "caught-unaware"]} if told else {}


def _unpacked(used: Iterable[str]) -> Fields:
    """Give each thing that `used` packed into a string its own field."""
    new: Fields = {"uses": [], "faced": [], "items_spent": {}, "shots_fired": {}}
    for key in used:
        match key.split("/"):
            case ["arrived" | "controlled"]:
                new[key] = True
            case ["round", "initiative", total]:
                new["initiative"] = int(total)
            case ["spent" | "shot" as what, *id]:
                counts = new["items_spent" if what == "spent" else "shots_fired"]
                counts["/".join(id)] = counts.get("/".join(id), 0) + 1
            case ["near", source, *feature]:
                new["faced"].append({"source": source, "feature": feature_key("/".join(feature))})
            case ["target", *feature, target] if len(feature) > 1:
                new["uses"].append({"power": feature_key("/".join(feature)), "target": target})
            case [per, *feature] if feature:
                new["uses"].append({"power": feature_key("/".join(feature)), "this_round": per == "round"})
    return new


def _copy(old: Fields) -> fighters.Copy:
    copied = {name: old[name] for name in _COPIED & old.keys()}
    sheets = {name: upgraded("character", old[name]) for name in ("joined", "changed") if old.get(name)}
    return read(copied | sheets | {"owes_luck": _OWES_LUCK in old.get("used", ())}, fighters.Copy)


def _rewound(old: Fields, script: Fields) -> Fields:
    """Give the fight as it was before its latest order."""
    combatants = {each["id"]: each for each in (*old.get("combatants", ()), *script.get("combatants", ()))}
    log = old.get("log", [])
    return old | {
        "combatants": [*combatants.values()],
        "progress": script.get("progress", {}),
        "battlefield": script.get("battlefield") or old.get("battlefield"),
        "log": log[: len(log) - old.get("fresh", 0)],
        "fresh": 0,
    }


def _with_script(after: State, before: State, old: Fields) -> State:
    """Open the waiting choice or the Gears on offer again. A result that the table has seen stands as it was."""
    command, thrown = _order(old["order"]), old.get("thrown", ())
    decided = {
        "waived": old.get("waived", False),
        "dice": old.get("dice", {}),
        "answers": [
            feature_key(answer) for answer in (old["order"].get("reaction"), *old.get("answers", {}).values()) if answer
        ],
        "gears": [[*map(feature_key, old.get("fates", {}).get(each["key"], ()))] for each in thrown],
    }
    is_open = old.get("ask") or any(each.get("offers") for each in thrown)
    again = given_again(before, command, read(decided, Decided)) if is_open else None
    if old.get("ask"):
        return again or before.with_saved(log=(*before.saved.log, Line(text=_TAKEN_BACK, override=True)), fresh=1)
    seen = tuple(read({"key": each["key"], "roll": each["roll"]}, RecordedRoll) for each in thrown)
    script = again and again.saved.script
    if script and not script.ask and [each.roll.die for each in script.thrown] == [each.roll.die for each in seen]:
        script = replace(script, edits=(*after.scene_edits_since(before), *after.edits_since(before)))
    else:
        script = Script(commands=(Given(command=command.text),), thrown=seen)
    return after.with_saved(script=replace(script, lines=after.saved.fresh))


def _order(old: Fields) -> Command:
    new = {_USING.get(old["do"]) if name == "using" else name: value for name, value in old.items()}
    keys = {name: feature_key(new[name]) for name in ("power", "toggle") if name in new}
    return read_command(
        {name: value for name, value in new.items() if name and name != "reaction"} | keys | {"kind": "order"}
    )
