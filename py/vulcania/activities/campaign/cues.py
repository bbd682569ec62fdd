"""Reading a scene's text: its passages, and the Tests, money, names, fights and loot in them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from vulcania.activities.calls.calls import Call
from vulcania.activities.campaign.adventure import AdventureScene, Handout
from vulcania.activities.campaign.encounters import MOST_IN_A_GROUP
from vulcania.activities.campaign.names import WORD, Known, Names
from vulcania.core.skills import RANKS, SKILL_ALIASES, SKILLS
from vulcania.core.stored import read

Sort = Literal["text", "read aloud", "secret", "fight", "loot", "handout"]

_LABELS: dict[str, Sort] = {
    **dict.fromkeys(("secret", "secrets"), "secret"),
    **dict.fromkeys(("fight", "encounter"), "fight"),
    **dict.fromkeys(("loot", "treasure"), "loot"),
    "read aloud": "read aloud",
    "handout": "handout",
}
_LABEL = re.compile(rf" {{0,3}}(?:[-*] )?(\*\*|__|)({'|'.join(_LABELS)})(?:\1:|:\1) *", re.IGNORECASE | re.ASCII)
_SKILL = "|".join((*SKILLS, *SKILL_ALIASES, "evade"))
_TEST = re.compile(
    rf"\b(hidden )?((?:{_SKILL})(?:(?: ?/ ?|,? or |, )(?:{_SKILL})){{0,5}})(?: test)?:?"
    r"(?: vs\.?| versus| against| at)?(?: difficulty| dc)? (\d\d?)\b(?![.,]\d)",
    re.IGNORECASE | re.ASCII,
)
_SUM = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
_MONEY = re.compile(rf"\$ ?{_SUM}(?![.,]?\d)|(?<![\w.,$]){_SUM} ?\$(?! ?\d)", re.ASCII)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = rf"(?<![\w$.,])([1-9]\d{{0,2}}|{'|'.join(_NUMBERS)})(?: ?[x×])? "
_LEADING = re.compile(rf"(?:{_COUNT})?(?:\b({'|'.join(RANKS[:-1])}) )?$", re.IGNORECASE | re.ASCII)
_JOINED = re.compile(r" ?(?:[+&,]|,? and|with|plus) ?(?:an? |the |his |her |their )?", re.IGNORECASE)
_LOWEST_DIFFICULTY = 6
"""Below it, a Skill in small letters is a plain word, as in "they charm 3 guards"."""
GOODS = ("weapons", "armors", "items")


class Passage(NamedTuple):
    sort: Sort
    text: str


class Cue(NamedTuple):
    """A stretch of a line that can be tapped: a Test to `call`, some `money`, or something `known`."""

    start: int
    end: int
    call: Call | None = None
    money: int = 0
    known: Known | None = None
    number: int = 0
    """The number written before a name, if any."""
    rank: str = ""


class Find(NamedTuple):
    """A thing among the loot. `item` is its id in the catalogue's equipment, or "" for a thing that has only a name."""

    name: str
    item: str = ""
    quantity: int = 1


class Loot(NamedTuple):
    money: int = 0
    things: tuple[Find, ...] = ()


@lru_cache(maxsize=64)
def passages(text: str) -> tuple[Passage, ...]:
    """Split a text at blank lines, at headings, around quotations, and at labels such as "Secret:"."""
    found: list[tuple[Sort, list[str]]] = []
    ended = True
    for line in text.splitlines():
        bare = line.lstrip()
        if not bare:
            ended = ended or any(found[-1][1])
            continue
        if ":" in line and (label := _LABEL.match(line)):
            found.append((_LABELS[label[2].lower()], [line[label.end() :]]))
        elif bare[0] == ">":
            if ended or found[-1][0] not in ("read aloud", "handout"):
                found.append(("read aloud", []))
            found[-1][1].append(bare[1:].removeprefix(" "))
        elif ended or bare[0] == "#" or (found[-1][0] in ("fight", "loot") and found[-1][1][0] and bare[0] not in "-*"):
            found.append(("text", [line]))
        else:
            found[-1][1].append(line)
        ended = False
    return tuple(Passage(sort, "\n".join(lines).strip()) for sort, lines in found)


def _number(written: str | None) -> int:
    return 0 if not written else int(written) if written.isdecimal() else _NUMBERS.index(written.lower()) + 1


def _tests(line: str) -> Iterator[Cue]:
    for test in _TEST.finditer(line):
        if test[2][0].isupper() or int(test[3]) >= _LOWEST_DIFFICULTY:
            skills = re.findall(_SKILL, test[2].lower())
            call = {"skills": skills, "difficulty": int(test[3]), "hidden": bool(test[1])}
            yield Cue(*test.span(), call=read(call, Call))


def _named(line: str, names: Names, any_case: bool) -> Iterator[Cue]:
    """A name in small letters counts after a number, or where it is a person's whole name of several words."""
    for start, end, known in names.found_in(line):
        counted = known.kind in ("adversaries", *GOODS)
        leading = _LEADING.search(line, max(0, start - 20), start) if counted else None
        count, rank = (_number(leading[1]), (leading[2] or "").lower()) if leading else (0, "")
        written = line[start:end]
        if known.kind != "skill" and (any_case or count or not written.islower() or (known.own and " " in written)):
            yield Cue(leading.start() if leading else start, end, None, 0, known, min(count, MOST_IN_A_GROUP), rank)


@lru_cache(maxsize=512)
def cues(line: str, names: Names, any_case: bool = False) -> tuple[Cue, ...]:
    """All that can be tapped in a line, in order. Of two that overlap, the earlier is kept."""
    sums = _MONEY.finditer(line) if "$" in line else ()
    money = (Cue(*each.span(), money=int((each[1] or each[2]).replace(",", ""))) for each in sums)
    found: list[Cue] = []
    for cue in sorted((*_tests(line), *money, *_named(line, names, any_case)), key=lambda each: each.start):
        if not found or cue.start >= found[-1].end:
            found.append(cue)
        elif cue.known and cue.end > found[-1].end and found[-1].call:
            # The number before the name was the Difficulty.
            found.append(cue._replace(start=found[-1].end + 1, number=0))
    return tuple(found)


def bands(line: str, names: Names, sort: Sort = "text") -> list[tuple[Cue, ...]]:
    """The groups of adversaries in a line, such as "Madame Vesper + 3 Scum".

    A group has a number or a plus sign in it, unless the line is labelled as a fight, when all in it fight together.
    """
    foes = [cue for cue in cues(line, names, sort == "fight") if cue.known and cue.known.block]
    if sort == "fight":
        return [tuple(foes)] if foes else []
    runs: list[list[Cue]] = []
    for cue in foes:
        if runs and _JOINED.fullmatch(line, runs[-1][-1].end, cue.start):
            runs[-1].append(cue)
        else:
            runs.append([cue])
    return [tuple(run) for run in runs if any(cue.number for cue in run) or "+" in line[run[0].start : run[-1].end]]


def misspelt_foes(line: str, names: Names) -> list[tuple[str, Known]]:
    """Each word of a fight's line that names nothing, and the adversary that it may be a slip for."""
    found = cues(line, names, True)
    words = (each for each in WORD.finditer(line) if not any(cue.start <= each.start() < cue.end for cue in found))
    return [(word[0], foe) for word in words if len(word[0]) > 3 and (foe := names.foe_meant_by(word[0]))]


def lines_of(texts: Iterable[str]) -> Iterator[tuple[Sort, str]]:
    """Each line with the sort of its passage, and without its marks of emphasis."""
    for text in texts:
        for sort, passage in passages(text):
            yield from ((sort, line) for line in passage.replace("*", "").splitlines())


def cues_in(texts: Iterable[str], names: Names) -> Iterator[tuple[str, Cue]]:
    """Each cue with the words that make it."""
    for sort, line in lines_of(texts):
        yield from ((line[cue.start : cue.end], cue) for cue in cues(line, names, sort in ("fight", "loot")))


def loot_in(texts: Iterable[str], names: Names) -> Loot:
    """Add up the lines labelled "Loot:". Commas and plus signs part one thing from the next."""
    money, things = 0, []
    for line in (line for sort, line in lines_of(texts) if sort == "loot"):
        found = cues(line, names, True)
        marks = (each for each in re.finditer(r"[,;+]| and (?=an? |\d|\$|[A-Z])", line))
        cuts = [each for each in marks if not any(cue.start <= each.start() < cue.end for cue in found)]
        for start, end in zip((0, *(c.end() for c in cuts)), (*(c.start() for c in cuts), len(line)), strict=True):
            words = line[start:end].strip(" -.")
            inside = [cue for cue in found if start <= cue.start < end]
            sums = [cue.money for cue in inside if cue.money and not line[: cue.start].endswith(("worth ", "("))]
            money += sum(sums)
            if words and not sums:
                things.append(_find(words, names))
    return Loot(money, tuple(things))


def _find(words: str, names: Names) -> Find:
    """A thing is the catalogue's only if that is all its name, so "a key to the Pistol case" is no Pistol."""
    leading = re.match(rf"{_COUNT}|(?:an?|the) ", words, re.IGNORECASE | re.ASCII)
    name, quantity = (words[leading.end() :], _number(leading[1]) or 1) if leading else (words, 1)
    known = names.get(name)
    return Find(known.name, known.id, quantity) if known and known.kind in GOODS else Find(name, "", quantity)


def handouts_of(scene: AdventureScene) -> list[Handout]:
    """Those that were added to a scene, then the passages labelled "Handout:", each named by its first line."""
    written = (each.text.partition("\n") for text in scene.texts for each in passages(text) if each.sort == "handout")
    named = ((name, words) for name, _, words in written if name)
    return [*scene.handouts, *(Handout(id=f"{scene.id}-{n}", name=a, text=b) for n, (a, b) in enumerate(named, 1))]
