"""Which damage bar a card shows."""

from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.bars import DamageBar, attack_bar, bar_for, has_bar
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item, Weapon


def bar_of(catalogue: Catalogue, entry: Entry, attack: Attack | None = None) -> DamageBar | None:
    """The bar of a weapon, a Bomb or an adversary's attack, if it has one."""
    if isinstance(entry, Adversary) and attack:
        return attack_bar(catalogue, entry, attack) if has_bar(attack) else None
    rolled = has_bar(entry) if isinstance(entry, Weapon) else isinstance(entry, Item) and entry.area is not None
    return bar_for(catalogue, entry.id) if rolled and entry.id in catalogue.equipment else None
