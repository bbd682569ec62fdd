"""What every piece of content has."""

from dataclasses import dataclass

from vulcania.catalogue.effects import Feature
from vulcania.catalogue.vocabulary import Fact
from vulcania.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Entry(Stored):
    """Characters refer to `id`, so it never changes. Homebrew has no `page`."""

    id: str
    name: str
    page: int | None = None
    summary: str = ""
    aliases: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()
    when: tuple[Fact, ...] = ()
    """Limits all the features but the grants, as a combat school's weapons do."""
