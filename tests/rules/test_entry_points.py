"""Whichever page it is done from, the same deed on the same dice leaves the same character."""

from dataclasses import replace
from itertools import pairwise

import pytest

import entry_points as by
from characters import possessions
from fights import hero
from vulcania.activities.sheet.uses import usable
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Grant, Modifier
from vulcania.catalogue.held_doses import holding
from vulcania.character.character import ActiveCondition, Possession
from vulcania.character.sheet import Sheet
from vulcania.core.skills import SKILLS
from vulcania.engine.rules.dosing import DOSES

FACES = (1, 2, 9, 12)
"""A Catastrophic Failure, a Failure, a Success and an Opportunity."""
KINDS = (
    "weapons", "armors", "items", "conditions", "arts", "traits", "mutations", "mutilations", "origins",
    "past_experiences", "knowledges",
)  # fmt: skip
ENTRIES = [(kind, entry) for kind in KINDS for entry in BOOK.shelf(kind)]
ANN = hero(
    "Ann",
    {"machete": "main-hand", "bombard": "carried", "salamander-and-snail-brew": "carried"},
    wounds_lost=2,
    arts=(),
)
SPARE_BIT = next(each.id for each in BOOK.items if each.mends)
BO = hero("Bo", {SPARE_BIT: "carried"}, wounds_lost=2)


HANDS = (
    {}, {"scimitar": "main-hand"}, {"malleus": "both-hands"}, {"claymore": "both-hands"}, {"pistol": "main-hand"},
    {"scimitar": "main-hand", "shield": "off-hand"}, {"chakraam": "main-hand"},
)  # fmt: skip


def taught(ann, *subjects):
    """Ann with an Art or a Past Experience that grants each Knowledge or Proficiency."""
    for subject in subjects:
        for teacher in (*BOOK.arts, *BOOK.past_experiences, *BOOK.origins):
            grant = next((each for each in teacher.effects() if isinstance(each, Grant) and subject in each.options), 0)
            if grant:
                ann = replace(ann, choices={**ann.choices, f"{teacher.id}/{grant.id}": (subject,)})
                field = "origin" if teacher.id in BOOK.origins else "past_experience"
                ann = replace(
                    ann, **{"arts": (*ann.arts, teacher.id)} if teacher.id in BOOK.arts else {field: teacher.id}
                )
                break
    return ann


def outfits(ann):
    """Ann as she is, then with other things in hand, then with more learning."""
    yield ann
    for hands in HANDS:
        yield replace(ann, equipment=(*possessions(hands), *ann.equipment[1:]))
    yield taught(ann, "academic-markonism", "academic-engineering", "driving")
    jammed = Possession(id="pistol", item="pistol", jammed=True)
    spent = Possession(id="gizmo", item=next(each.id for each in BOOK.items if each.recharge_seconds), recharging=30)
    swarm = Possession(id="swarm", item="nanodrones")
    yield replace(ann, equipment=(*ann.equipment, jammed, spent, swarm), arts=(*ann.arts, "magister-micron-omega"))


def required(entry):
    """The Arts that come before an Art."""
    return [
        id
        for first in getattr(entry, "requires", ())
        if first in BOOK.arts
        for id in (first, *required(BOOK.arts[first]))
    ]


def having(kind, entry):
    """Ann with this entry in force."""
    if kind == "weapons" and entry.form == "graft":
        part = next(each for each in BOOK.items if each.weapon == entry.id)
        graft = Possession(id=entry.id, item=part.id, fitted_to="drone")
        return replace(ANN, equipment=(Possession(id="drone", item="drone"), graft), arts=("magister-omega",))
    if kind == "weapons":
        held = Possession(id=entry.id, item=entry.id, place="both-hands" if entry.two_handed else "main-hand")
        return replace(ANN, equipment=(held, *ANN.equipment[1:]))
    if kind in ("armors", "items"):
        place = "worn" if kind == "armors" or entry.worn else "carried"
        others = (each for each in ANN.equipment if each.item != entry.id)
        return replace(ANN, equipment=(*others, Possession(id=entry.id, item=entry.id, place=place)))
    if kind == "conditions":
        return replace(ANN, conditions=(ActiveCondition(condition=holding(entry.id, "potio")),))
    if kind == "knowledges":
        return taught(ANN, entry.id)
    if entry.id == "quick-draw":
        return replace(ANN, trait=entry.id, equipment=possessions({"pistol": "carried", "machete": "main-hand"}))
    if kind in ("arts", "mutations", "mutilations"):
        return replace(ANN, **{kind: (entry.id, *required(entry))})
    return replace(ANN, **{kind.removesuffix("s"): entry.id})


def deeds(kind, entry):
    """Each thing that the entry lets Ann do or bears on: its name, the ways to it, and the dice to try."""
    ann = having(kind, entry)
    sheet = Sheet(ann, BOOK)
    assert any(entry.id in each.entry.id for each in sheet.in_force.sources) or kind in ("weapons", "items")
    if kind == "weapons":
        yield "attack", by.attacking(ann, BO, entry.id, "drone" * (entry.form == "graft")), FACES
    if kind == "weapons" and any(
        step.do == "inject" for each in entry.effects() for step in getattr(each, "steps", ())
    ):
        toxin = Possession(id="sopor", item="sopor")
        yield "loaded", by.attacking(replace(ann, equipment=(*ann.equipment, toxin)), BO, entry.id), FACES
    for held in usable(sheet.in_force):
        if held.source.entry.id.partition("/")[0] == entry.id:
            able = next((each for each in outfits(ann) if by.is_offered(each, BO, held)), ann)
            yield held.key, by.using(able, BO, held), FACES if held.effect.test else (9,)
            if kind == "items" and entry.category in DOSES:
                yield "dose", by.dosing(ann, BO, held), FACES
    if kind == "conditions":
        yield "onset", by.suffering(ANN, BO, entry.id, 0), (2,)
        yield "three rounds", by.suffering(ANN, BO, entry.id, 3), (2,)
    effects = [*entry.effects()]
    for skill in sorted({to for each in effects if isinstance(each, Modifier) for to in each.to} & {*SKILLS})[:1]:
        yield skill, by.trying(ann, BO, skill), (9,)
    if kind != "weapons" and any(each.kind != "action" for each in effects):
        yield "machete", by.attacking(ann, BO, "machete"), (9, 12)
        yield "Dodge", by.dodging(ann, BO), (2, 9, 12)
        yield "Initiative", by.opening(ann), (9,)
        yield "last Wound", by.hurting(replace(ann, wounds_lost=sheet.wounds.value - 1), BO), (2,)


def differences(ways, face):
    """With no Opportunity taken, and on a 12 with each in turn."""
    for taken in ((), *zip(by.opportunities(ways) if face == 12 else ())):
        outcomes = ((name, by.outcome(*way, face, *taken)) for name, way in ways.items())
        for (name, one), (other_name, other) in pairwise(outcomes):
            for key in one.keys() & other.keys():
                if one[key] != other[key]:
                    yield f"{taken} {key}: {one[key]} by {name}, but {other[key]} by {other_name}"


@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "entry"), ENTRIES, ids=[f"{kind}/{entry.id}" for kind, entry in ENTRIES])
def test_every_entry_point_gives_the_same_character(kind, entry):
    assert not [
        f"{deed}, on a {face}: {difference}"
        for deed, ways, faces in deeds(kind, entry)
        for face in faces
        for difference in differences(ways, face)
    ]
