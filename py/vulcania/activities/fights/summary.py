"""What a fight has cost, and taking that back."""

from contextlib import suppress

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.core.edits import made_again
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.state import State


def without_the_fight(state: State) -> State:
    """Take back what the fight did to its characters and vehicles, and keep what was done to them elsewhere."""
    changes = state.saved.changes if isinstance(state.saved, Fight) else ()
    for record in dict.fromkeys(each.record for each in changes):
        with suppress(Refusal):
            state = state.without([each for each in changes if each.record == record])
    return state


def cost_to(state: State, id: str) -> list[str]:
    """Say what the fight cost a character, whatever has been healed or mended since."""
    before, after = without_the_fight(state).characters[id], state.characters[id]
    with suppress(Refusal):
        after = made_again(f"character:{id}", before, state.saved.changes if isinstance(state.saved, Fight) else ())
    return costs(before, after, state.catalogue)


def costs(before: Character, after: Character, catalogue: Catalogue) -> list[str]:
    """Say in phrases what a fight cost a character."""
    catalogue = catalogue.with_homebrew(after.homebrew)

    def name(kind: str, id: str) -> str:
        entry = catalogue.equipment.get(id) if kind == "equipment" else catalogue.shelf(kind).get(id)
        return str(entry.name) if entry else id

    hurt, gears = after.wounds_lost - before.wounds_lost, before.gears_spent - after.gears_spent
    found = [
        f"{plural(abs(hurt), 'Wound')} {'lost' if hurt > 0 else 'healed'}" * bool(hurt),
        f"{plural(abs(gears), 'Gear')} {'gained' if gears > 0 else 'spent'}" * bool(gears),
        f"{after.non_lethal} non-lethal damage" * bool(after.non_lethal),
        *(name("conditions", each.condition) for each in after.conditions),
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
