"""A field's bounds hold wherever its record is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import pytest

from vulcania.core.bounds import Between, OutOfRange
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored, read

Die = Annotated[int, Between(1, 12)]


@dataclass(frozen=True, kw_only=True)
class Cup(Stored):
    die: Die = 1
    spare: Die | None = None
    earlier: tuple[Die, ...] = ()
    by_skill: Mapping[Literal["luck"], Die] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class LoadedCup(Cup):
    weight: Annotated[int, Between(0, 3)] = 0

    def __post_init__(self):
        if self.die == self.spare:
            raise ValueError("should have two different dice")


@pytest.mark.parametrize("shape", [Cup, LoadedCup])
@pytest.mark.parametrize(
    ("name", "holding", "named"),
    [
        ("die", int, "die"),
        ("spare", int, "spare"),
        ("earlier", lambda n: [5, n], "earlier"),
        ("by_skill", lambda n: {"luck": n}, "luck"),
    ],
)
def test_construction_and_the_reader_keep_to_the_bounds(shape, name, holding, named):
    assert read({name: holding(12)}, shape) != shape()
    for number in (0, 13):
        message = f"“{named}” at {number}, outside 1 to 12"
        with pytest.raises(OutOfRange, match=message):
            replace(shape(), **{name: holding(number)})
        with pytest.raises(Refusal, match=message):
            read({name: holding(number)}, shape)


def test_a_subclass_adds_bounds_and_checks_of_its_own():
    with pytest.raises(OutOfRange, match="weight"):
        LoadedCup(weight=4)
    with pytest.raises(ValueError, match="two different dice"):
        LoadedCup(die=4, spare=4)
