"""How this device likes things."""

from dataclasses import dataclass
from typing import Literal

from vulcania.core.stored import Stored

Theme = Literal["auto", "light", "dark"]


@dataclass(frozen=True, kw_only=True)
class Preferences(Stored):
    id: str = "preferences"
    theme: Theme = "auto"
    real_dice: bool = False
    """Every roll asks for the number on a real die."""
    received_packs: tuple[str, ...] = ()
    """The ids of the packs that came from another device, whose next update replaces what is changed in them here."""
