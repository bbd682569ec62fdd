"""Conditions with something inside: an unstable charge (pp. 85-86), and the dose in an Aculeus (p. 152).

A filled one has the id "container/item", and is worked out from the two entries.
"""

from dataclasses import replace

from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action, Area, Check, Feature, Response, Step
from vulcania.catalogue.equipment import Item

CHARGE, DOSE = "unstable-charge", "synthesized-dose"
BOTTLE = Area(shape="square", size=2)


def holding(container: str, item: str) -> str:
    """The id of a condition with this inside it. Any other condition stays as it is."""
    return f"{container}/{item}" if item and container in (CHARGE, DOSE) else container


def contents(condition: str, container: str) -> str:
    """The item inside this condition, if it is that container."""
    kind, _, item = condition.partition("/")
    return item if kind == container else ""


def filled(container: Condition, item: Item) -> Condition | None:
    action = next((effect for effect in item.effects() if isinstance(effect, Action)), None)
    if action is None or container.id not in (CHARGE, DOSE):
        return None
    id = holding(container.id, item.id)
    features = container.features if container.id == DOSE else _charge(id, item, action)
    return replace(container, id=id, name=f"{container.name}: {item.name}", features=features)


def _charge(id: str, item: Item, action: Action) -> tuple[Feature, ...]:
    throw = action if item.category == "bomb" else _bottled(action)
    gone = Step(do="cure", who="self", condition=id)
    thrown = replace(
        throw, steps=(gone, *throw.steps), failure=(gone, *throw.failure), catastrophe=(gone, *throw.catastrophe)
    )
    summary = item.features[0].summary if item.category == "bomb" else f"{item.name} over area 2, for 1 round."
    late = Response(on="expiry", steps=(Step(do="tell", text="It goes off in its maker's hands."), *throw.catastrophe))
    return (
        Feature(id="throw-it", name="Throw It", summary=summary, effects=(thrown,)),
        Feature(id="too-late", name="Too Late", effects=(late,)),
    )


def _bottled(dose: Action) -> Action:
    """The Action of throwing a charge.

    Thrown as a Bomb is. Whatever it inflicts lasts 1 round, and nobody Tests against it.
    """
    steps = [replace(step, rounds=int(step.do == "inflict"), minutes=0) for step in dose.steps if step.do != "tell"]
    return Action(
        test=Check(skill="insight", difficulty=8, plus="targets"),
        area=BOTTLE,
        steps=tuple(replace(step, who="area") for step in steps),
        catastrophe=(
            *(replace(step, who="self") for step in steps),
            *(replace(step, who="everyone-near", within=1) for step in steps),
        ),
    )
