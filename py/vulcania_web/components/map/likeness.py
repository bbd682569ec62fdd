"""What stands for a combatant on their token: a character's portrait or cameo, or an adversary's engraving."""

from typing import NamedTuple

from vulcania.catalogue.adversaries import Adversary
from vulcania.engine.state.fighter import Fighter
from vulcania_web.framework.engravings import icon_name
from vulcania_web.framework.faces import parts


class Likeness(NamedTuple):
    icons: tuple[str, ...]
    """From the bottom one up."""
    is_face: bool = False
    origin: str = ""
    portrait: str = ""


def likeness(who: Fighter, *, secret: bool) -> Likeness:
    """With `secret`, an adversary shows only its type, which is all that a player's device is told."""
    if block := who.stat_block:
        return Likeness((icon_name(Adversary(id="unknown", name="Adversary", type=block.type) if secret else block),))
    if who.companion:
        return Likeness(("game-vintage-robot",))
    person = who.character
    return Likeness(parts(person.name, person.origin, person.gender), True, person.origin, person.portrait)
