"""What every piece of content has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from vulcania.catalogue.effects import Effect, Feature
from vulcania.catalogue.vocabulary import Fact
from vulcania.core.names import fold, unused
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Entry(Stored):
    """Anything in the catalogue. Characters refer to `id`, so it never changes. Homebrew has no `page`."""

    id: str
    name: str
    page: int | None = None
    summary: str = ""
    aliases: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()
    when: tuple[Fact, ...] = ()
    """Limits all the features but the grants, as a combat school's weapons do."""

    def __post_init__(self) -> None:
        if len({feature.id for feature in self.features} - {""}) < len(self.features):
            object.__setattr__(self, "features", _identified(self.features))

    def effects(self) -> Iterator[Effect]:
        """Those of all its features, in order."""
        return (effect for feature in self.features for effect in feature.effects)

    def answers_to(self, typed: str) -> bool:
        """Whether this is part of its name or of an alias, however it is typed."""
        return any(fold(typed) in fold(name) for name in (self.name, *self.aliases))


def _identified(features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    """Give an id, made from its name, to each feature that has none or repeats an earlier one's."""
    taken = {feature.id for feature in features}
    by_id: dict[str, Feature] = {}
    for feature in features:
        id = feature.id
        if not id or id in by_id:
            id = unused(fold(feature.name) or "feature", taken, "-")
            taken.add(id)
        by_id[id] = replace(feature, id=id)
    return tuple(by_id.values())
