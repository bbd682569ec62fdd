"""After a fight: applying what changed in it to each sheet as that is now, whatever was edited meanwhile."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import HANDS, ActiveCondition, Character, Place, Possession
from vulcania.character.inventory.companions import companions, hurt_companion, set_companion_wounds
from vulcania.character.sheet import Sheet
from vulcania.core.names import plural
from vulcania.engine.state.fight import Combatant

_POSSESSION_FIELDS = [each.name for each in fields(Possession) if each.name != "quantity"]


def lasting(combatant: Combatant, *, fight_over: bool = True) -> list[ActiveCondition]:
    """What is counted in rounds, and what an enemy kept up, ends with the fight. So does lying Prone."""
    return [
        ActiveCondition(condition=active.condition, rounds=active.rounds, minutes=active.minutes)
        for active in combatant.conditions
        if not fight_over
        or (
            active.rounds is None
            and active.until in (None, "removed")
            and active.condition not in ("prone", "surprised")
        )
    ]


def brought_home(combatant: Combatant, party: Sequence[Combatant], now: Sheet, *, fight_over: bool = True) -> Character:
    """`party` holds their companions."""
    before, after, character = combatant.joined, combatant.changed or combatant.joined, now.character
    assert before and after
    full, lost = now.wounds.value, wounds_lost(combatant, now)
    kept = lasting(combatant, fight_over=fight_over)
    gained = [each for each in kept if each not in before.conditions]
    gone = {each.condition for each in (*before.conditions, *gained) if each in gained or each not in kept}
    character = replace(
        with_belongings(character, before, after),
        wounds_lost=lost,
        non_lethal=max(0, min(99, character.non_lethal + combatant.non_lethal - before.non_lethal)),
        conditions=(*(each for each in character.conditions if each.condition not in gone), *gained),
        gears_spent=max(-99, min(99, character.gears_spent - combatant.gears_gained)),
        next_test=character.next_test if combatant.next_test == before.next_test else combatant.next_test,
        next_round=character.next_round if fight_over else combatant.next_round or character.next_round,
    )
    if lost < full:
        character = replace(character, stable=False, dead=False, rounds_dying=0)
    elif combatant.status in ("dying", "stable", "dead"):
        dead = combatant.status == "dead" or (character.dead and not before.dead)
        character = replace(
            character, stable=combatant.status == "stable", dead=dead, rounds_dying=combatant.rounds_dying
        )
    return with_companions(character, now.catalogue, before, [each for each in party if each.master == combatant.id])


def wounds_lost(combatant: Combatant, now: Sheet) -> int:
    """Those of the fight and those of the sheet since, together. More Wounds at full do not raise the fallen."""
    before, character, full = combatant.joined, now.character, now.wounds.value
    assert before
    dead = character.dead if character.dead != before.dead else combatant.status == "dead"
    if dead or (combatant.status in ("dying", "stable") and character.wounds_lost >= before.wounds_lost):
        return full
    lost = min(full, min(character.wounds_lost, full) + combatant.wounds_lost - min(before.wounds_lost, full))
    return max(lost, min(0, combatant.wounds_lost, character.wounds_lost))


def with_belongings(now: Character, before: Character, after: Character) -> Character:
    """With what a fight, which took `before` to `after`, did to their gear, uses and doses."""
    return replace(
        now,
        equipment=tuple(_equipment(before, after, now)),
        used=(*now.used, *(key for key in after.used if key not in (*before.used, *now.used))),
        mutilations=(*now.mutilations, *after.mutilations[len(before.mutilations) :]),
        recent_doses={**now.recent_doses, **dict(after.recent_doses.items() - before.recent_doses.items())},
        drug_doses=dict(Counter(now.drug_doses) + (Counter(after.drug_doses) - Counter(before.drug_doses))),
    )


def _equipment(before: Character, after: Character, now: Character) -> Iterator[Possession]:
    """Counts add up. Where both changed anything else, such as what is in hand, the sheet's edit is the later."""
    earlier, later, owned = ({each.id: each for each in character.equipment} for character in (before, after, now))
    filled = {id: each.place for id, each in owned.items() if id not in earlier or earlier[id].place != each.place}
    for id in {**owned, **later}:
        old, fought, edited = earlier.get(id), later.get(id), owned.get(id)
        each = _merged(old, fought, edited) if old else edited or fought
        if each:
            displaced = id not in filled and _in_the_way(each.place, filled.values())
            yield replace(each, place="carried") if displaced else each


def _merged(old: Possession, fought: Possession | None, edited: Possession | None) -> Possession | None:
    if old in (fought, edited):
        return edited if old == fought else fought
    quantity = sum(each.quantity for each in (fought, edited) if each) - old.quantity
    if quantity <= 0:
        return None
    fought, edited = fought or old, edited or old
    shots = edited.shots_fired + fought.shots_fired - old.shots_fired
    edits = {name: getattr(edited, name) for name in _POSSESSION_FIELDS if getattr(edited, name) != getattr(old, name)}
    if edits.get("shots_fired"):
        edits["shots_fired"] = max(0, min(shots, 9_999))
    return replace(fought, quantity=min(quantity, 9_999), **edits)


def _in_the_way(place: Place, filled: Iterable[Place]) -> bool:
    hands = [hand for hand in filled if hand in HANDS]
    return place in HANDS and any(place == hand or "both-hands" in (place, hand) for hand in hands)


def with_companions(
    character: Character, catalogue: Catalogue, before: Character, fought: Sequence[Combatant]
) -> Character:
    earlier = {each.id: each for each in companions(Sheet(before, catalogue))} if fought else {}
    for combatant in fought:
        sheet = Sheet(character, catalogue)
        own = next((each for each in companions(sheet) if each.id == combatant.companion), None)
        if own and own.id in earlier and (hurt := combatant.wounds_lost - earlier[own.id].wounds_lost):
            if own.kind == "swarm":
                character = hurt_companion(sheet, own, hurt) if not own.repairing else character
            else:
                character = set_companion_wounds(sheet, own, (own.wounds_left or 0) - hurt)
    return character


def summary(combatant: Combatant, catalogue: Catalogue) -> list[str]:
    """What the fight cost a character, in phrases."""
    before, after = combatant.joined, combatant.changed or combatant.joined
    assert before and after
    catalogue = catalogue.with_homebrew(before.homebrew)

    def name(kind: str, id: str) -> str:
        entry = catalogue.equipment.get(id) if kind == "equipment" else catalogue.shelf(kind).get(id)
        return str(entry.name) if entry else id

    hurt, gears = combatant.wounds_lost - before.wounds_lost, combatant.gears_gained
    found = [
        f"{plural(abs(hurt), 'Wound')} {'lost' if hurt > 0 else 'healed'}" * bool(hurt),
        f"{plural(abs(gears), 'Gear')} {'gained' if gears > 0 else 'spent'}" * bool(gears),
        f"{combatant.non_lethal} non-lethal damage" * bool(combatant.non_lethal),
        *(name("conditions", each.condition) for each in lasting(combatant)),
        *(name("mutilations", id) for id in after.mutilations[len(before.mutilations) :]),
    ]
    later = {each.id: each for each in after.equipment}
    for old in before.equipment:
        new, thing = later.pop(old.id, None), name("equipment", old.item)
        used, shots = old.quantity - (new.quantity if new else 0), (new.shots_fired - old.shots_fired if new else 0)
        found += [f"{thing}: {used} used" * (used > 0), f"{thing}: {shots} fired" * (shots > 0)]
        found += [
            f"{thing} {state}" for state in ("jammed", "broken") if new and getattr(new, state) > getattr(old, state)
        ]
    return [*filter(None, found), *(f"{name('equipment', each.item)} gained" for each in later.values())]
