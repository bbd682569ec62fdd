"""For a device with a browser or without: a table ready to fight, and pp. 123-124 as taps with real dice."""

from dataclasses import replace

from characters import pregen
from fights import PREGENS, crimson_spider_party
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.catalogue.catalogue import BOOK
from vulcania.engine.state.table_settings import Table
from vulcania_web.storage.preferences import Preferences

# A table that has answered what a first fight would ask.
SETTLED = Table(starting_gears=2, house_bars_everywhere=True)

CRIMSON_SPIDER_RECORDS = (*crimson_spider_party(), Table(starting_gears=2), Preferences(real_dice=True))

# Each row is what is tapped, then what the screen says. A number is the die that is entered.
CRIMSON_SPIDER = (
    (("Brute", "More Brute", "More Brute", "More Brute", "The Assassin", "Start fight"), "Before the fight"),
    (("Roll Initiative", "12", "9", "7"), "Chana 17, Lamia 12, Vas 10"),
    (("More", "Move Up to", "Aim", "Brute 1", "Roll", "6", "Play with house values"), "Brute 1 takes 1 damage"),
    (("End turn", "More", "Sneak up", "Chana", "Roll", "7"), "Chana: Surprised"),
    (("Chana", "Roll", "4"), "Chana takes 3 damage"),
    (("Narrator: Catastrophe", "Anticipate"), "The Assassin moves 2 up"),
    (("End turn", "Brute 2", "Charge", "Roll", "11", "Twin Blades", "Brute 1", "9"), "Brute 1 is out of the fight"),
    (("End turn", "The Assassin", "Roll", "1", "Show all", "Fumble instead"), "Vas: Prone"),
    (("End turn", "Lamia", "Roll", "6"), "= 10 against 10"),
    (("End turn", "Lamia", "Roll", "9", "Lamia's Gear: Opportunity", "Defensive Cross"), "Brute 4 takes 1 damage"),
    (("End turn",), "Round 2"),
)


def against_a_villain(field=None):
    """Three ready-made characters against the Assassin and three Scum, before Initiative."""
    party = [replace(pregen(id), id=id) for id in PREGENS[:3]]
    foes = [BOOK.adversaries[id] for id in ("assassin-expert", *["scum-newbie"] * 3)]
    return with_map(new_fight(BOOK, party, foes, SETTLED), field)
