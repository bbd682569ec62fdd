"""A small adventure of a Narrator's own, with the records that it names."""

from vulcania.activities.campaign.adventure import Act, Adventure, AdventureScene, Event, Handout, Link
from vulcania.activities.campaign.people import Person
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.prepared import Map
from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.pack import Entries, Pack

QUAY = """> Fog rolls down the **quay**.

Madame Vesper waits by the Tavern. Insight 12 shows that she lies. She offers $600.

Secret: an Alchem Fire guards the way to Gerola.

Fight: Madame Vesper + 3 Scum

Loot: $250, 2 Pistols, a brass key"""

SABER = Attack(id="saber", name="Saber", difficulty=11, weapon="saber")
BLOCK = Adversary(
    id="duellist", name="Salon Duellist", rank="newbie", role="villain", difficulty=10, initiative=12, dodge=10,
    evade=10, movement=4, wounds=6, attacks=(SABER,),
)  # fmt: skip
PACK = Pack(id="villains", name="My adversaries", entries=Entries(adversaries=(BLOCK,)))
VESPER = Person(id="vesper", name="Madame Vesper", trade="Forger", secret="Cannot read", block="duellist")
HEIST = Adventure(
    id="heist",
    name="The Heist",
    acts=(
        Act(
            name="Arrival",
            scenes=(
                AdventureScene(
                    id="quay",
                    name="The quay",
                    text=QUAY,
                    handouts=(Handout(id="letter", name="A letter", text="Come *alone*."),),
                    links=(Link(name="Madame Vesper", kind="person", to="vesper"),),
                ),
                AdventureScene(id="vault", name="The vault", text="Two guards doze. Stealth 9."),
            ),
        ),
    ),
    events=(Event(id="theft", day=2, text="The vault is emptied."),),
)
RECORDS = (HEIST, VESPER, PACK)
NEWER = {
    "adventure": (HEIST, VESPER, PACK),
    "handout": HEIST.scenes["quay"].handouts,
    "person": (VESPER, PACK),
    "map": (Map(battlefield=Battlefield(rows=("." * 12,) * 9)),),
}
"""A file's records, for the kinds that format 1 did not have."""
