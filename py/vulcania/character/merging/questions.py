"""What only a person can know about two copies of a character, and the character that their answers make."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from vulcania.character.character import Character
from vulcania.character.merging.amounts import GOODS, GROWTH, MONEY, POINTS, WOUNDS
from vulcania.character.merging.cells import (
    WITHHELD,
    Cells,
    cells_of,
    field_of,
    fields_of,
    has_seen,
    lines_of,
    rooted,
    text_of,
    versions_of,
)
from vulcania.character.merging.joining import carried_by, counted_once, merged, settled
from vulcania.core.replacing import replace
from vulcania.core.stored import read

# What changes from minute to minute is not worth a question: one copy's stands, the same on every device.
_WORTH_ASKING = frozenset(
    ("name", "origin", "trait", "past_experience", "attribute_points", "skill_points", "corrections", "choices")
) | {"personality", "vice", "gender", "appearance", "story", "notes", "portrait"}


class Twice(NamedTuple):
    """Both devices changed an amount the same way, which may be one event noted twice. Answer "same" or "both"."""

    key: str
    mine: int
    theirs: int

    @property
    def shared(self) -> int:
        return min(self.mine, self.theirs, key=abs)


class Either(NamedTuple):
    """The copies have different values, as JSON, or None for none. Answer "mine", "theirs" or, for a text, "both"."""

    key: str
    mine: Any
    theirs: Any


class Answered(NamedTuple):
    taken_in: Character
    """The copy that answers start from. It counts as no device's change."""
    chosen: Character
    """That with the values that were chosen, which are this device's own change."""


def questions(mine: Character, theirs: Character) -> list[Twice | Either]:
    """What to ask before merging. With no shared history, that is every value in which they differ."""
    if merged(mine, theirs) is None:
        here, there = _values(mine), _values(theirs)
        differing = (key for key in here | there if here.get(key) != there.get(key) and not key.endswith("[]"))
        return [Either(key, here.get(key), there.get(key)) for key in differing]
    mine, theirs = rooted(mine), rooted(theirs)
    return [*_noted_twice(mine, theirs), *_set_on_both(mine, theirs)]


def usual_answer(question: Twice | Either) -> str:
    """The answer that loses least."""
    if isinstance(question, Twice):
        return "same" if question.mine == question.theirs else "both"
    return "mine" if question.theirs is None else "both" if can_keep_both(question) else "theirs"


def can_keep_both(question: Either) -> bool:
    return question.key in ("notes", "story", "appearance") and None not in (question.mine, question.theirs)


def answered(mine: Character, theirs: Character, answers: Mapping[str, str]) -> Answered:
    """Merge with these answers, by the key of each question. One that is left out gets its usual answer."""
    both = merged(mine, theirs)
    chosen: Cells = {}
    for question in questions(mine, theirs):
        answer = answers.get(question.key) or usual_answer(question)
        if isinstance(question, Either):
            chosen[question.key] = _picked(question, answer)
        elif both and answer == "same":
            both = counted_once(both, question.key, question.shared)
    if both:
        return Answered(both, _with_values(both, chosen) if chosen else both)
    # The copy goes on in one of the two lineages, so that its next meeting with that side needs no questions.
    base, other = (theirs, mine) if theirs.lineage.root or not mine.lineage.root else (mine, theirs)
    if merged(base, base) is None or base.lineage.root == other.lineage.root:
        base, other = mine, theirs
    lines = (*base.history, *(Counter(other.history) - Counter(base.history)).elements())
    history = tuple(sorted(lines, key=lambda each: each.date))
    return Answered(base, replace(_with_values(base, chosen), history=history, homebrew=carried_by(theirs, mine)))


def _picked(question: Either, answer: str) -> Any:
    if answer == "both" and can_keep_both(question):
        here, there = question.mine.splitlines(), question.theirs.splitlines()
        first, second = sorted((here, there))
        return "\n".join((*first, *(line for line in second if line not in first)))
    return question.mine if answer == "mine" else question.theirs


def _noted_twice(mine: Character, theirs: Character) -> Iterator[Twice]:
    here, there = _unshared(mine, theirs), _unshared(theirs, mine)
    paid_here, paid_there = _payments(mine, theirs), _payments(theirs, mine)
    paid = sum((paid_here & paid_there).elements()) or here[MONEY] * (here[MONEY] == there[MONEY])
    if paid > 0 and mine.lineage.doubled.get(MONEY) == theirs.lineage.doubled.get(MONEY):
        yield Twice(MONEY, paid, paid)
    if here[POINTS] > 0 and there[POINTS] > 0:
        yield Twice(POINTS, here[POINTS], there[POINTS])
    if here[WOUNDS] * there[WOUNDS] > 0:
        yield Twice(WOUNDS, here[WOUNDS], there[WOUNDS])
    for used in sorted(name for name in -here & -there if name.startswith(GOODS)):
        yield Twice(used, here[used], there[used])


def _unshared(one: Character, other: Character) -> Counter[str]:
    """What one copy has added that the other has not heard of. Growth Points count whether spent or not."""
    added = Counter(one.lineage.excused) - Counter(other.lineage.excused)
    added.subtract(Counter(one.lineage.doubled) - Counter(other.lineage.doubled))
    for name, writer in one.lineage.writers.items():
        known = other.lineage.writers.get(name)
        if known is None or known.count < writer.count:
            added.update(writer.added)
            added.subtract(known.added if known else {})
    added[POINTS] += sum(points for name, points in added.items() if name.startswith(GROWTH))
    return added


def _payments(one: Character, other: Character) -> Counter[int]:
    lines = zip(lines_of(one), one.history, strict=True)
    return Counter(line.money for mark, line in lines if line.money > 0 and not has_seen(other.lineage, mark))


def _set_on_both(mine: Character, theirs: Character) -> Iterator[Either]:
    here, there = _unheard(mine, theirs), _unheard(theirs, mine)
    for key in sorted(here.keys() & there.keys()):
        if here[key] != there[key] and field_of(key) in _WORTH_ASKING:
            yield Either(key, here[key], there[key])


def _unheard(one: Character, other: Character) -> Cells:
    """The values that one copy shows and the other has not heard of, or was not shown."""
    shown, known = cells_of(one), other.lineage
    return {
        key: shown[key]
        for key, texts in versions_of(one).items()
        for mark, text in texts.items()
        if key in shown and text == text_of(shown[key])
        if not has_seen(known, mark) or known.aside.get(key, {}).get(mark) == WITHHELD
    }


def _values(character: Character) -> Cells:
    """The cells and amounts that a person chooses between. A possession or an animal is one value."""
    cells = cells_of(character)
    fields = fields_of(cells)
    values = {key: value for key, value in cells.items() if not key.partition("/")[0].partition("[]")[2]}
    values |= {f"{name}[]/{each['id']}": each for name in ("equipment", "animals") for each in fields.get(name, ())}
    values |= {f"conditions[]/{each['condition']}": each for each in fields.get("conditions", ())}
    amounts: Cells = {MONEY: character.money, POINTS: character.growth_points, WOUNDS: character.wounds_lost}
    return amounts | {GROWTH + skill: points for skill, points in character.growth.items()} | values


def _with_values(character: Character, chosen: Cells) -> Character:
    values = {key: value for key, value in (_values(character) | chosen).items() if value is not None}
    fields = fields_of(values)
    for name, what in (("equipment", "item"), ("animals", "creature")):
        fields[name] = [each[what] for each in fields.get(name, ())]
    fields["equipment"] = settled(fields["equipment"], {})
    new = read(fields | {"id": character.id}, Character)
    return replace(new, history=character.history, homebrew=character.homebrew, lineage=character.lineage)
