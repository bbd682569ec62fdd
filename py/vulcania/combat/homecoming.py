"""After a fight: applying what changed in it to each sheet as that is now, whatever was edited meanwhile."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from vulcania.belongings.companions import companions, hurt_companion, set_companion_wounds
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import HANDS, Affliction, Character, Place, Possession
from vulcania.character.sheet import Sheet
from vulcania.combat.fight import Combatant

_POSSESSION_FIELDS = [each.name for each in fields(Possession) if each.name != "quantity"]


def lasting(combatant: Combatant, *, fight_over: bool = True) -> list[Affliction]:
    """What is counted in rounds, and what an enemy kept up, ends with the fight. So does lying Prone."""
    return [
        Affliction(condition=mark.condition, rounds=mark.rounds, minutes=mark.minutes)
        for mark in combatant.marks
        if not fight_over
        or (mark.rounds is None and mark.until in (None, "removed") and mark.condition not in ("prone", "surprised"))
    ]


def brought_home(combatant: Combatant, party: Sequence[Combatant], now: Sheet, *, fight_over: bool = True) -> Character:
    """`party` holds their companions."""
    before, after, character = combatant.joined, combatant.changed or combatant.joined, now.character
    assert before and after
    full = now.wounds.value
    lost = min(full, character.wounds_lost + combatant.wounds_lost - min(before.wounds_lost, full))
    lost = max(lost, min(0, combatant.wounds_lost, character.wounds_lost))
    if combatant.wounds_lost > before.wounds_lost and combatant.status in ("dying", "stable", "dead"):
        lost = full  # a fall in the fight stands, whatever the sheet gained meanwhile
    kept = lasting(combatant, fight_over=fight_over)
    gained = [each for each in kept if each not in before.conditions]
    gone = {each.condition for each in (*before.conditions, *gained) if each in gained or each not in kept}
    character = replace(
        character,
        wounds_lost=lost,
        non_lethal=max(0, min(99, character.non_lethal + combatant.non_lethal - before.non_lethal)),
        conditions=(*(each for each in character.conditions if each.condition not in gone), *gained),
        gears_spent=max(-99, min(99, character.gears_spent - combatant.gears_gained)),
        next_test=character.next_test if combatant.next_test == before.next_test else combatant.next_test,
        equipment=tuple(_equipment(before, after, character)),
        used=(*character.used, *(key for key in after.used if key not in (*before.used, *character.used))),
        mutilations=(*character.mutilations, *after.mutilations[len(before.mutilations) :]),
        recent_doses={**character.recent_doses, **dict(after.recent_doses.items() - before.recent_doses.items())},
        drug_doses=dict(Counter(character.drug_doses) + (Counter(after.drug_doses) - Counter(before.drug_doses))),
    )
    if lost < full:
        character = replace(character, stable=False, dead=False, rounds_dying=0)
    elif combatant.status in ("dying", "stable", "dead"):
        dead = combatant.status == "dead" or (character.dead and not before.dead)
        character = replace(
            character, stable=combatant.status == "stable", dead=dead, rounds_dying=combatant.rounds_dying
        )
    return _with_companions(character, now.catalogue, before, [each for each in party if each.master == combatant.id])


def _equipment(before: Character, after: Character, now: Character) -> Iterator[Possession]:
    earlier, later = ({each.id: each for each in character.equipment} for character in (before, after))
    drawn = {
        new.place
        for id, new in later.items()
        if new.place in HANDS and (id not in earlier or earlier[id].place != new.place)
    }
    for owned in now.equipment:
        old, new = earlier.get(owned.id), later.get(owned.id)
        displaced = _in_the_way(owned.place, drawn) and not (new and new.place == owned.place)
        each = replace(owned, place="carried") if displaced else owned
        if old is None or old == new:
            yield each
        elif (quantity := each.quantity - old.quantity + (new.quantity if new else 0)) > 0:
            changed = {
                name: getattr(new, name)
                for name in _POSSESSION_FIELDS
                if new and getattr(new, name) != getattr(old, name)
            }
            yield replace(each, quantity=min(quantity, 9_999), **changed)
    yield from (each for id, each in later.items() if id not in earlier)


def _in_the_way(place: Place, drawn: set[Place]) -> bool:
    """A hand that was filled on the sheet gives way to what was drawn in the fight."""
    return place in HANDS and any(place == hand or "both-hands" in (place, hand) for hand in drawn)


def _with_companions(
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
        f"{abs(hurt)} Wound{'s' * (abs(hurt) != 1)} {'lost' if hurt > 0 else 'healed'}" * bool(hurt),
        f"{abs(gears)} Gear{'s' * (abs(gears) != 1)} {'gained' if gears > 0 else 'spent'}" * bool(gears),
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
