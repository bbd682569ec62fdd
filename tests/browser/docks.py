"""One character against 2 or 40 dockers, or one on a map, for the simulator."""

from dataclasses import replace

from browser.steps import stored
from characters import pregen
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack

SMALL, LARGE = "#/narrator/encounters/2", "#/narrator/encounters/40"
MAPPED = "#/narrator/encounters/mapped"


def docks():
    """The adversary and the revolver's bar come from a pack."""
    pack = Entries(
        adversaries=(replace(BOOK.adversaries["brute-newbie"], id="docker", name="Docker"),),
        bars=(Bar(id="revolver", name="Revolver", damage=(2,) * 12),),
    )
    records = [
        Pack(id="ours", name="Ours", entries=pack),
        replace(pregen("aziz-jabhar"), id="aziz"),
        *(
            Encounter(id=str(n), name="Docks", rank="newbie", groups=(Group(adversary="docker", count=n),))
            for n in (2, 40)
        ),
        Encounter(id="mapped", name="Tavern", rank="newbie", groups=(Group(adversary="docker"),), map="starter-tavern"),
    ]
    return stored(*records)
