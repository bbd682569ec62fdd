"""Reading a Narrator's text and notes, and making up people and stat blocks."""

from random import Random
from statistics import median_low

import pytest

from vulcania.activities.campaign import villains
from vulcania.activities.campaign.adventure import AdventureScene
from vulcania.activities.campaign.cues import Find, Loot, bands, cues, handouts_of, loot_in, passages
from vulcania.activities.campaign.names import Known, Names, caret_after
from vulcania.activities.campaign.outline import from_notes
from vulcania.activities.campaign.people import someone, tables
from vulcania.activities.campaign.world import islenations
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS

NAMES = Names(
    (each.name, each)
    for each in (
        Known("person", "v", "Dr. Zoë Vesper", True, "duellist"),
        *(Known("adversaries", name, name, block=name) for name in ("Scum", "Guard", "Mercenary", "Wolf")),
        *(Known("weapons", name.lower(), name) for name in ("Pistol", "Heavy Pistol")),
    )
)


def tapped(line):
    return [line[cue.start : cue.end] for cue in cues(line, NAMES)]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Insight 12, or charm/Cunning versus Difficulty 10.", ["Insight 12", "charm/Cunning versus Difficulty 10"]),
        ("They charm 3 guards", ["3 guards"]),
        ("Stealth 10 Guards miss them", ["Stealth 10", "Guards"]),
        ("Luck 100, Senses 1.5", []),
        ("$1,000, 600 $ and $20. Not $2.50", ["$1,000", "600 $", "$20"]),
        ("two mercenaries, 3x Wolves and 2 × Expert Scum", ["two mercenaries", "3x Wolves", "2 × Expert Scum"]),
        ("They guard a Heavy Pistol. It is heavy. Pistol", ["Heavy Pistol", "Pistol"]),
        ("dr zoe vesper's hat", ["dr zoe vesper"]),
    ],
)
def test_what_can_be_tapped(line, found):
    assert tapped(line) == found


def test_adversaries_who_are_joined_fight_together():
    line = "Dr. Zoë Vesper + 3 Scum and a Guard wait. A Wolf howls. Later come 2 Guards."
    found = [[(cue.known.name, cue.number) for cue in band] for band in bands(line, NAMES)]
    assert found == [[("Dr. Zoë Vesper", 0), ("Scum", 3), ("Guard", 0)], [("Guard", 2)]]


def test_loot_is_added_up():
    text = (
        "He has $5.\n\n**Loot:** $1,200, 2 pistols and a key to the Pistol case\n- $50\n- a ring worth $300\nThen $9."
    )
    things = (Find("Pistol", "pistol", 2), Find("key to the Pistol case"), Find("ring worth $300"))
    assert loot_in([text], NAMES) == Loot(1250, things)


def test_a_secret_ends_what_the_players_hear_or_read():
    text = "> Hello\nthere\nSECRET: a lie\n\nHandout: A note\nCome.\nSecret: forged"
    assert [each.sort for each in passages(text)] == ["read aloud", "secret", "handout", "secret"]
    assert [(each.name, each.text) for each in handouts_of(AdventureScene(name="", text=text))] == [("A note", "Come.")]


@pytest.mark.parametrize(("old", "new", "caret"), [("ab cd", "abx cd", 3), ("hel", "hell", 4), ("abc d", "ab d", 2)])
def test_the_caret_follows_the_edit(old, new, caret):
    assert caret_after(old, new) == caret


@pytest.mark.parametrize(
    "notes",
    [
        "# Rust\n## In\n### Docks\nWet.\n### Roofs\n## Out\n### Tram",
        "\ufeffRust\r\n====\r\n\r\nACT I: In\r\nScene 1.1 - Docks\r\nWet.\r\n"
        "**Scene 2: Roofs**\r\nAct two. Out\r\nScene 3) Tram",
        "# Rust\n## Act 1: In\n## Scene 1: Docks\nWet.\n## Scene 2: Roofs\n## Act 2: Out\n## Scene 3: Tram",
    ],
)
def test_headings_become_acts_and_scenes(notes):
    adventure = from_notes(notes)
    assert adventure.name == "Rust"
    assert [(act.name, [(each.name, each.text) for each in act.scenes]) for act in adventure.acts] == [
        ("In", [("Docks", "Wet."), ("Roofs", "")]),
        ("Out", [("Tram", "")]),
    ]


def test_no_word_of_the_notes_is_lost():
    adventure = from_notes("First.\n# Docks\n• Wet\n## If they run\nChase.\n# Roofs\nScene 4 is optional.")
    assert adventure.text == "First."
    texts = [each.text for each in adventure.scenes.values()]
    assert texts == ["- Wet\n## If they run\nChase.", "Scene 4 is optional."]
    assert [each.text for each in from_notes("Only this.").scenes.values()] == ["Only this."]
    with pytest.raises(Refusal, match="at most 500 scenes"):
        from_notes("# A\nb\n" * 501)


def test_a_name_suits_its_islenation_and_is_never_taken():
    assert tables().given.keys() == islenations().keys()
    chance, taken = Random(1), set()
    for _ in range(200):
        person = someone(chance, "ketniv", taken)
        assert person.name not in taken and person.name.split()[0] in tables().given["ketniv"]
        taken.add(person.name)


@pytest.mark.parametrize("role", ["add", "antagonist", "villain"])
def test_a_new_block_has_the_middle_numbers_of_the_books_and_an_attack(role):
    for rank in RANKS[:-1]:
        peers = [each for each in BOOK.adversaries if (each.rank, each.role, each.type) == (rank, role, "enemy")]
        block = villains.with_attack(villains.new_block("Jo", rank, role), *villains.first_attack(rank, role))
        assert block.wounds == median_low(each.wounds for each in peers)
        assert block.dodge == median_low(each.dodge for each in peers)
        assert block.attacks[0].difficulty and villains.with_suggested(block) == block
