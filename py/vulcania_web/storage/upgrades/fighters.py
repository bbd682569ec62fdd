"""Moving what a format 1 fight did to a character out of its combatant, and into the character."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import HANDS, ActiveCondition, Character, Place, Possession
from vulcania.character.inventory.companions import companions, controlled_at_once, hurt_companion
from vulcania.character.sheet import Sheet
from vulcania.core.edits import without_change
from vulcania.core.stored import Stored
from vulcania.engine.state.fight import Status


@dataclass(frozen=True, kw_only=True)
class Copy(Stored):
    """What a format 1 combatant held of its character."""

    joined: Character
    """The sheet as the fight last saw it."""
    changed: Character | None = None
    """The same with their belongings as the fight had left them."""
    status: Status = "standing"
    wounds_lost: int = 0
    non_lethal: int = 0
    rounds_dying: int = 0
    marks: tuple[ActiveCondition, ...] = ()
    gears: int = 0
    gears_gained: int = 0
    next_test: int = 0
    next_round: int = 0
    owes_luck: bool = False

    @property
    def gears_spent(self) -> int:
        return max(-99, min(99, self.joined.gears_spent - self.gears_gained))


def as_fought(copy: Copy, harm: Mapping[str, int], catalogue: Catalogue) -> Character:
    """Give the character as the fight had them. `harm` has the Wounds lost by each of their companions in it."""
    down = copy.status in ("dying", "stable", "dead")
    character = replace(
        copy.changed or copy.joined,
        wounds_lost=copy.wounds_lost,
        non_lethal=min(copy.non_lethal, 99),
        stable=copy.status == "stable",
        dead=copy.status == "dead",
        luck_tested=down and not copy.owes_luck,
        rounds_dying=copy.rounds_dying * down,
        conditions=copy.marks,
        gears_spent=copy.gears_spent,
        next_test=copy.next_test,
        next_round=copy.next_round or copy.joined.next_round,
    )
    for each in companions(Sheet(character, catalogue)) if harm else ():
        if (hurt := harm.get(each.id, each.wounds_lost) - each.wounds_lost) and not each.repairing:
            character = hurt_companion(Sheet(character, catalogue), each, hurt)
    return character


def left_out(fought: Character, present: Sequence[str], catalogue: Catalogue) -> Iterator[str]:
    """List the companions who could fight for them and are not `present`, so were taken out by the Narrator."""
    sheet = Sheet(fought, catalogue)
    for each in companions(sheet):
        if each.id not in present and controlled_at_once(sheet, each.kind) and each.wounds_left != 0:
            yield each.id


def after_the_fight(fought: Character) -> Character:
    """End what lasts only as long as a fight."""
    lasting = (
        each
        for each in fought.conditions
        if each.rounds is None and each.until in (None, "removed") and each.condition not in ("prone", "surprised")
    )
    return replace(fought, conditions=tuple(lasting))


def with_the_fight(now: Character, joined: Character, fought: Character, catalogue: Catalogue) -> Character:
    """Add what the fight did to the sheet as it is `now`. Counts add up; otherwise the sheet's edit is the later."""
    both: Character = without_change(now, fought, joined)
    full = Sheet(now, catalogue).wounds.value
    lost = min(full, min(now.wounds_lost, full) + fought.wounds_lost - min(joined.wounds_lost, full))
    fell = fought.wounds_lost >= Sheet(joined, catalogue).wounds.value and now.wounds_lost >= joined.wounds_lost
    lost = full if both.dead or fell else max(lost, min(0, fought.wounds_lost, now.wounds_lost))
    both = replace(
        both,
        wounds_lost=lost,
        non_lethal=max(0, min(99, now.non_lethal + fought.non_lethal - joined.non_lethal)),
        gears_spent=max(-99, min(99, now.gears_spent + fought.gears_spent - joined.gears_spent)),
        next_test=fought.next_test if now.next_test == joined.next_test else now.next_test,
        equipment=tuple(_equipment(joined, fought, now)),
    )
    return both if lost == full else replace(both, stable=False, luck_tested=False, rounds_dying=0)


def _equipment(joined: Character, fought: Character, now: Character) -> Iterator[Possession]:
    earlier, later, owned = ({each.id: each for each in version.equipment} for version in (joined, fought, now))
    moved = {id: each.place for id, each in owned.items() if id not in earlier or earlier[id].place != each.place}
    for id in {**owned, **later}:
        each = _merged(earlier[id], later.get(id), owned.get(id)) if id in earlier else owned.get(id) or later[id]
        if each:
            displaced = id not in moved and any(_share_a_hand(each.place, place) for place in moved.values())
            yield replace(each, place="carried") if displaced else each


def _merged(old: Possession, fought: Possession | None, edited: Possession | None) -> Possession | None:
    if old in (fought, edited):
        return edited if old == fought else fought
    quantity = sum(each.quantity for each in (fought, edited) if each) - old.quantity
    if quantity <= 0:
        return None
    fought, edited = fought or old, edited or old
    edits = {f.name: getattr(edited, f.name) for f in fields(old) if getattr(edited, f.name) != getattr(old, f.name)}
    for count in ("shots_fired", "wounds_lost"):
        if edits.get(count):
            edits[count] = max(0, min(edits[count] + getattr(fought, count) - getattr(old, count), 999))
    edits["quantity"] = min(quantity, 9_999)
    return replace(fought, **edits)


def _share_a_hand(one: Place, other: Place) -> bool:
    return one in HANDS and other in HANDS and (one == other or "both-hands" in (one, other))
