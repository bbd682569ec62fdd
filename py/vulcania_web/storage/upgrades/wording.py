"""The ids for what format 1 knew only by its words."""

from typing import Any

from vulcania.catalogue.vocabulary import Topic

ACCIDENTS = {"Dead Battery": "failure", "Rollover": "rollover", "Shut Down": "shut-down"}
REINFORCED = {
    "The waiting room": "suspects-the-waiting-room",
    "Boarders in the corridor": "suspects-boarders-in-the-corridor",
}
"""The adventure's encounters that others may join."""

_TOPICS: dict[str, Topic] = {
    "driving a team": "driving-a-team",
    "driving": "driving",
    "piloting": "piloting",
    "climbing": "climbing",
    "concentrating": "concentrating",
    "dealing with a town": "dealing-with-a-town",
    "posing as": "disguise",
    "escaping bonds": "escaping-bonds",
    "first aid": "first-aid",
    "making a bomb": "making-bombs",
    "making a gizmo": "making-gizmos",
    "making a mutagen": "making-mutagens",
    "making a toxin": "making-toxins",
    "long rest": "natural-healing",
    "gizmo": "repairing-gizmos",
    "vehicle": "repairing-vehicles",
    "drug": "resisting-drugs",
    "poison": "resisting-poison",
    "toxin": "resisting-toxins",
    "mutagen": "taking-mutagens",
    "clues": "searching",
    "hidden things": "searching",
    "hardships of travel": "travelling",
}
"""The words that switched a toggle on, wherever they stood in its question."""


def with_topics(old: Any, levels: int = 30) -> Any:
    """Give topics to the toggles and Tests of every entry inside a record. None lies more than `levels` deep.

    A Test about words that no topic covers loses them. Its toggles are still offered, switched off.
    """
    if not (levels and isinstance(old, list | dict)):
        return old
    if isinstance(old, list):
        return [with_topics(each, levels - 1) for each in old]
    new = {name: with_topics(value, levels - 1) for name, value in old.items()}
    if "to" in old and isinstance(old.get("ask"), str) and (topics := _topics_in(old["ask"])):
        new.setdefault("topics", topics)
    if "skill" in old and isinstance(old.get("about"), str) and old["about"] not in _TOPICS.values():
        del new["about"]
        if topics := _topics_in(old["about"]):
            new["about"] = topics[0]
    return new


def _topics_in(words: str) -> list[Topic]:
    return [*{topic: None for sought, topic in _TOPICS.items() if sought in words.casefold()}]
