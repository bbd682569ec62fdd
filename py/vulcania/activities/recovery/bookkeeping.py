"""What the commands have in common that only record what has happened to a character."""

from abc import ABC
from dataclasses import dataclass

from vulcania.engine.state.activity import Activity


@dataclass(frozen=True, kw_only=True)
class Bookkeeping(Activity, ABC):
    """Their player may give it at any time: out of turn, while a question waits, and when they are down."""

    @property
    def is_narrators(self) -> bool:
        return False

    @property
    def corrects(self) -> bool:
        return True

    @property
    def acts(self) -> bool:
        return False
