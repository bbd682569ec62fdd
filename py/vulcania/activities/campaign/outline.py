"""Turning notes that were written elsewhere into acts and scenes, by their headings."""

import re
from dataclasses import replace
from typing import NamedTuple

from vulcania.activities.campaign.adventure import LONGEST_TEXT, MOST_SCENES, Act, Adventure, AdventureScene
from vulcania.core.refusal import Refusal

LONGEST_NOTES = 1_000_000
_NUMBERED = re.compile(
    r"(act|scene) +(?:\d[\d.]*?|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten) *(?:[:.)–—-] *(?!\d)|$)",
    re.IGNORECASE,
)
_PLAIN_LEVELS = {"act": 7, "scene": 8}


class _Section(NamedTuple):
    level: int
    name: str
    says: str
    """Whether its heading calls it an "act" or a "scene"."""
    lines: list[str]


def _sections(notes: str) -> list[_Section]:
    """The notes by heading. The first section holds what comes before any."""
    tidy = re.sub(r"(?m)^[ \t]*[•◦▪●][ \t]*", "- ", notes.lstrip("\ufeff").replace("\xa0", " "))
    sections = [_Section(0, "", "", [])]
    for line in tidy.splitlines():
        marks, lines = re.match(r" {0,3}(#{1,6}) ", line), sections[-1].lines
        name, level = line.strip(" \t#*_"), len(marks[1]) if marks else 0
        if re.fullmatch(r"={3,}|-{3,}", line.strip()) and lines and lines[-1].strip() and not "".join(lines[-2:-1]):
            name, level = lines.pop().strip(), 1 if "=" in line else 2
        numbered = _NUMBERED.match(name) if len(name) < 100 else None
        says = numbered[1].lower() if numbered else ""
        if level or says in _PLAIN_LEVELS:
            name = (name[numbered.end() :] or name * (says == "scene")) if numbered else name
            sections.append(_Section(level or _PLAIN_LEVELS[says], name, says, []))
        else:
            lines.append(line.rstrip())
    return sections


def _scene_level(sections: list[_Section]) -> int:
    """The level of the headings that are scenes. Those above are acts, and those below stay in the text."""
    if said := [each.level for each in sections if each.says == "scene"]:
        return min(said)
    top, *deeper = sorted({each.level for each in sections})
    highest = [each for each in sections if each.level == top]
    are_acts = any(each.says for each in highest) or not any("".join(each.lines) for each in highest)
    return deeper[0] if deeper and are_acts else top


def _scene(name: str, text: str) -> AdventureScene:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"“{name[:60]}” is longer than {LONGEST_TEXT:,} characters. Split it with more headings.")
    return AdventureScene(name=name or "A scene", text=text)


def from_notes(notes: str) -> Adventure:
    """Read notes as an adventure. It has a name only if they open with a title."""
    if len(notes) > LONGEST_NOTES:
        raise Refusal(f"Paste at most {LONGEST_NOTES:,} characters at a time.")
    before, *sections = _sections(notes)
    name, about = "", before.lines
    if len(sections) > 1 and not sections[0].says and all(each.level > sections[0].level for each in sections[1:]):
        name, about = sections[0].name, about + sections.pop(0).lines
    if not sections:
        sections, about = [_Section(1, "Pasted notes", "", about)], []
    level = _scene_level(sections)
    acts: list[tuple[str, list[tuple[str, list[str]]]]] = [("", [])]
    for each in sections:
        if each.says == "act" or (each.level < level and not each.says):
            acts.append((each.name, [(each.name, each.lines)] if "".join(each.lines) else []))
        elif each.says == "scene" or each.level == level or not acts[-1][1]:
            acts[-1][1].append((each.name, each.lines))
        else:
            acts[-1][1][-1][1].extend((f"## {each.name}", *each.lines))
    if sum(len(scenes) for _, scenes in acts) > MOST_SCENES:
        raise Refusal(f"An adventure holds at most {MOST_SCENES} scenes.")
    written = (
        Act(name=act, scenes=tuple(_scene(scene, "\n".join(lines).strip()) for scene, lines in scenes))
        for act, scenes in acts
        if act or scenes
    )
    return Adventure(name=name, text="\n".join(about).strip(), acts=tuple(written))


def extended(adventure: Adventure, more: Adventure) -> Adventure:
    """Add pasted notes at the end. Scenes that come under no act join the last, and blank scenes make way."""
    blank = all(not (each.text or each.beats or each.handouts or each.map) for each in adventure.scenes.values())
    acts, added = [] if blank and len(adventure.scenes) < 2 else [*adventure.acts], [*more.acts]
    if acts and added and not added[0].name:
        acts[-1] = replace(acts[-1], scenes=acts[-1].scenes + added.pop(0).scenes)
    return replace(adventure, text=f"{adventure.text}\n\n{more.text}".strip(), acts=(*acts, *added))
