"""The message that answers a tap."""

from typing import NamedTuple

_READ_AT_A_GLANCE = 90
"""The characters that can be read in the five seconds that a passing toast is up."""


class Toast(NamedTuple):
    text: str
    refused: bool = False
    offer: str = ""
    """The button it carries: "undo" or "override"."""
    step: str = ""
    """The id of the step that its Undo takes back."""
    is_result: bool = False
    """Dice were rolled for it, or it came from another device."""

    @property
    def stays(self) -> bool:
        """Only short news goes by itself."""
        return self.refused or self.is_result or len(self.text) > _READ_AT_A_GLANCE
