"""What the Opportunities of weapons, Arrays, grafts, mutations and Arts do, as pp. 13 and 88-157 tell it.

A row is the kit, the roll, the scene (see `scenes`), the choices, and all that they change beyond the bare roll.
"""

from dataclasses import replace

import pytest

from drawn_fights import FOE, DrawnFight, listed
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Opportunity
from vulcania.core.refusal import Refusal

TWO, HYBRID, SHIELD = "scimitar saber", "saber pistol", "saber shield"
DRONE = "magister-omega primus-omega drone graft-"

ON_A_MAP = [
    ("chain", "attack", "A.w", "Wrap", "w unbalanced"),
    ("flail", "attack", "Aw", "Wrap", "w unbalanced"),
    ("whip", "attack", "A..w", "Wrap", "w unbalanced"),
    ("saber algor", "attack", "Aw", "Chill", "w slowed, w slots -2"),
    ("saber caceus", "attack", "Aw", "Fumes", "w disoriented"),
    ("saber nidor", "attack", "Aw", "Ignite", "w burning"),
    ("saber anguis", "attack", "Aw.Xy", "Arc", "x hurt 1"),
    ("saber anguis", "attack", "Aw..x", "Arc", ""),
    ("saber anguis", "attack", "..# Aw#x ..#", "Arc", ""),
    ("knife zahyi", "attack", "Aw.Xy", "Arc", "x hurt 1"),
    ("almarada", "attack", "Aw", "Drain", "w dazed"),
    ("aspis", "attack", "AwXBy", "Full Extension", "x hurt 1, B hurt 1"),
    ("aspis", "attack", "Aw .x", "Full Extension", ""),
    ("crystallus", "attack", "A...w", "Frostbite", "w slowed, w slots -2"),
    ("dilanior", "attack", "BAwx .y", "Gore", "B disoriented, w disoriented, y disoriented"),
    ("kochavash", "attack", "Awxy", "Embers", "w burning, x burning"),
    ("kochavash", "attack", "xAw", "Embers", "w burning"),
    ("magneto", "attack", "Aw", "Snatch", "w weapon taken"),
    ("malleus", "attack", "Aw", "Launch", "w to 5,0"),
    ("malleus", "attack", "Aw..#", "Launch into a Wall", "w to 2,0, w hurt 1"),
    ("malleus", "attack", "Aw..B .x", "Launch into Someone", "w to 2,0, w hurt 1, w prone, B hurt 1, B prone"),
    ("shandian", "attack", "A...w.Xy", "Arc", "x hurt 1"),
    ("uskuir", "attack", "A...w", "Chew", "w lodged-blade"),
    ("acidus", "attack", "A...wx", "Fumes", "w disoriented"),
    ("corrodens", "attack", "A...wxy ....B", "Fumes", "w disoriented, x disoriented, B disoriented"),
    ("aculeus sopor", "attack", "A...w", "Deep Needle", "w hurt 1"),
    ("ignifer", "attack", "A.wBxy", "Ignite", "w burning, x burning, B burning"),
    ("rogus", "attack", "A.w...xy", "Ignite", "w burning, x burning"),
    ("iuppiter", "attack", "A...w . ....X ....y", "Arc", "x hurt 1"),
    ("iovis", "attack", "A........w . ....y....X", "Arc", "x hurt 1"),
    ("mind-blade andromedus", "attack", "A.w", "Trip", "w prone"),
    ("mind-blade serpis", "dodge", "Aw", "Impossible Angle", "w unbalanced"),
    (
        "magister-omega magister-micron-omega primus-micron-omega nanodrones",
        "attack",
        "DA.....w",
        "Bind",
        "w immobilized",
    ),
    (f"{DRONE}tubor graft-ardor", "drone", "AD.w...xy", "Ignite", "w burning, x burning"),
    (f"{DRONE}tubor graft-ardor graft-flambor", "drone", "A.xDwy ...B", "Ignite", "w burning, x burning, B burning"),
    (f"{DRONE}serris graft-faux", "drone", "ADwx", "Mow", "attack x with Drone: Faux"),
    (f"{DRONE}serris graft-faux", "drone", "A.xDw", "Mow", ""),
    ("saber toxic-breath", "attack", "Aw", "Tear Induction", "w blinded"),
    ("saber horns", "attack", "Aw", "Ram", "w to 2,0, w prone"),
    ("saber quill-mane", "dodge", "B..Aw.xy", "Hail of Quills", "B hurt 1, w hurt 1, x hurt 1"),
    ("saber quill-mane", "dodge", "..# wA#x ..#", "Hail of Quills", "w hurt 1"),
    ("ballistics-expert pistol", "attack", "A...w", "Knee Breaker", "w hobbled"),
    ("fusilier rifle", "attack", "A...w..X", "Exit Wound", "x hurt 1"),
    ("fusilier rifle", "attack", "A...wxy", "Exit Wound", "x hurt 1"),
    ("fusilier rifle", "attack", "A...w...y ....x", "Exit Wound", ""),
    ("sniper rifle", "attack", "A...w", "Lightning-fast", "A Maneuvers 1"),
    ("gunslinger pistol", "attack", "A...w", "Killing Spree", "A slots 1"),
    (f"emerald-blades {TWO}", "attack", "xAwy", "Double Slash", "x hurt 1"),
    (f"emerald-blades {TWO}", "attack", "Awx", "Double Slash", ""),
    (f"sapphire-blades {TWO}", "attack", "xAwy", "Twin Blades", "attack x with Saber"),
    (f"sapphire-blades {TWO}", "dodge", "Aw", "Defensive Cross", "w hurt 1"),
    (f"ruby-blades {TWO}", "attack", "xAwy", "Blade Storm, w", "attack w with Scimitar, attack x with Saber"),
    (f"ruby-blades {TWO}", "attack", "Awx", "Blade Storm", "attack w with Scimitar"),
    ("fencer saber", "attack", "Aw", "Blade Dancer", "A to 1,0, w to -1,0"),
    ("swordsman saber", "dodge", "Aw", "Slide", "w unbalanced"),
    (f"swashbuckler {HYBRID}", "attack", "Aw", "Foul Play", "w slowed, w slots -2"),
    (f"buccaneer {HYBRID}", "attack", "xAw . ..y", "Peripheral Vision", "attack y with Pistol"),
    (f"buccaneer {HYBRID}", "evade", "xA...w", "Premonition", "A may move 1, x hurt 1"),
    (f"corsair {HYBRID}", "attack", "Aw", "Stake", "w pinned, A to -1,0, A drops Saber, attack w with Pistol"),
    (f"corsair {HYBRID}", "dodge", "x..Aw", "Living Shield", "w human-shield, attack x with Pistol"),
    (f"corsair {HYBRID}", "dodge", "xAw", "Living Shield, x", "x human-shield, attack w with Pistol"),
    ("disciple", "attack", "Aw", "Roundhouse", "w to 2,0, w unbalanced"),
    ("disciple sensei", "attack", "Aw", "Sweep", "w prone"),
    ("disciple sensei", "dodge", "Aw", "Projection", "w to 1,0, w prone"),
    ("disciple guru", "attack", "A .w", "Storm of Blows", "w to 3,3, w stunned"),
    ("disciple guru", "dodge", "Aw", "Steel Vise", "w clinched"),
    ("reaper claymore", "attack", "yAwx", "Cleave", "x hurt 1"),
    ("reaper claymore", "attack", "Aw.x", "Cleave", ""),
    ("mower claymore", "dodge", "Aw", "Weapon Breaker", "w weapon broken"),
    ("morticians-best-friend claymore", "attack", "BAw.x", "Shockwave", "B to -1,0, B prone, w to 1,0, w prone"),
    ("backstabber dagger", "attack", "Aw", "Anticipate", "A slots 2"),
    ("murderer dagger", "dodge", "Aw", "Artful Dodge", "A may move 3, w surprised"),
    ("assassin dagger", "attack", "xAw", "Double Lunge", "attack w with Dagger"),
    (f"legionary {SHIELD}", "attack", "Aw", "Shove", "w to 1,0, A to 1,0"),
    (f"legionary {SHIELD}", "attack", "Aw#", "Shove", ""),
    (f"decurion {SHIELD}", "dodge", "Aw", "Debilitating Parry", "w disoriented"),
    (f"centurion {SHIELD}", "attack", "Aw", "Slam", "w hurt 1, w dazed"),
    ("doublering tomahawk", "swing", "xAw . ..y", "Be the Moment", "attack y with Tomahawk"),
    (
        "bullseye shuriken",
        "attack",
        "A...w ....x ....y",
        "A Thousand Blades, w, x, y",
        "attack w with Shuriken, attack x with Shuriken, attack y with Shuriken",
    ),
    ("bullseye shuriken", "dodge", "Aw", "Backflip", "A to -1,0, attack w with Shuriken"),
    ("bullseye shuriken", "dodge", "# #Aw", "Backflip", "A to -1,1, attack w with Shuriken"),
    ("bullseye shuriken", "dodge", "# #Aw #", "Backflip", "attack w with Shuriken"),
    ("bomber saber", "bomb", "A...wx.y", "Not in My House", "w hurt 1, x hurt 1"),
    ("mind-blade saber", "dodge", "Aw", "Mind Intrusion", "w disoriented"),
    ("human-subject saber celeritas", "attack", "Aw", "Party Hard", "A celeritas"),
    ("bloodthirst saber", "dodge", "Aw", "All-in", "A hurt 1, attack w with Saber"),
    ("bloodthirst saber", "attack", "Aw", "An Eye for an Eye", "A hurt -1"),
    ("battle-flair saber", "dodge", "Aw.xy", "Deflection", "x hurt 2"),
    ("fire-and-flames pistol", "attack", "A...w ....x", "Fire from the Heavens, x", "attack x with Pistol"),
    ("fire-and-flames ignifer", "attack", "A.wx", "Fire from the Heavens, w", "attack w+x with Ignifer"),
    ("fire-and-flames pistol", "evade", "A...w ....x", "Quick Answer", "attack w with Pistol"),
    ("fire-and-flames scattergun", "evade", "A...wx", "Quick Answer", "attack w+x with Scattergun"),
    ("northern-wrath claymore", "attack", "Aw . . ...x", "Unstoppable", "w prone, w hurt 1, A to 2,2"),
    ("northern-wrath claymore", "attack", "Aw......x", "Unstoppable", "w prone, w hurt 1"),
    ("path-of-harmony saber", "dodge", "Aw", "Merciless", "A Actions 1, A Maneuvers 1"),
    (f"sun-dancer {TWO}", "attack", "x...Aw", "Twilight of Blood", "A to -3,0, attack x with Scimitar"),
]
WITH_NO_MAP = [
    ("aspis", "attack", "Aw.x", "Full Extension, x", "x hurt 1"),
    ("fusilier rifle", "attack", "A..wxy", "Exit Wound, y", "y hurt 1"),
    ("dilanior", "attack", "Aw .B", "Gore, B+w", "w disoriented, B disoriented"),
    ("morticians-best-friend claymore", "attack", "Aw .B", "Shockwave, B+w", "w prone, B prone, A leaves w"),
    ("malleus", "attack", "Aw", "Launch into a Wall", "w hurt 1, A leaves w"),
    ("malleus", "attack", "Aw.x", "Launch into Someone, x", "w hurt 1, w prone, x hurt 1, x prone, A leaves w"),
    ("saber quill-mane", "dodge", "Aw.xy", "Hail of Quills, w+x", "w hurt 1, x hurt 1"),
    ("reaper claymore", "attack", "Aw.x", "Cleave, Nobody", ""),
    (f"legionary {SHIELD}", "attack", "Aw", "Shove", ""),
    (f"buccaneer {HYBRID}", "attack", "xAw.y", "Peripheral Vision", "attack y with Pistol"),
    (f"corsair {HYBRID}", "dodge", "Aw.x", "Living Shield", "w human-shield, attack x with Pistol"),
    (f"corsair {HYBRID}", "dodge", "xAw", "Living Shield, x", "x human-shield, attack w with Pistol"),
    ("fire-and-flames scattergun", "evade", "A...wxy", "Quick Answer, x", "attack w+x with Scattergun"),
    ("bomber saber", "bomb", "A...wx.y", "Not in My House, x", "w hurt 1, x hurt 1"),
    ("murderer dagger", "dodge", "xAw", "Artful Dodge", "w surprised, A leaves x"),
    ("bullseye shuriken", "dodge", "Aw", "Backflip", "A leaves w, attack w with Shuriken"),
    ("northern-wrath claymore", "attack", "Aw.x", "Unstoppable, x", "w prone, w hurt 1, A leaves w, A engages x"),
    (f"sun-dancer {TWO}", "attack", "Aw.x", "Twilight of Blood, x", "A leaves w, A engages x, attack x with Scimitar"),
]
TESTED_APART = {"Itchy Trigger", "Speed of Thought", "Total Synergy", "Shared Mind", "Murder Stroke", "Restoration"}


def outcome(scene, choices):
    return scene.settled(*choices.split(", ")).since(scene.settled("Something else"))


@pytest.mark.parametrize(("kit", "roll", "text", "choices", "expected"), ON_A_MAP)
def test_on_a_map(kit, roll, text, choices, expected):
    assert outcome(DrawnFight(kit, text).lucky(roll), choices) == listed(expected)


@pytest.mark.parametrize(("kit", "roll", "text", "choices", "expected"), WITH_NO_MAP)
def test_with_no_map(kit, roll, text, choices, expected):
    assert outcome(DrawnFight(kit, text, mapped=False).lucky(roll), choices) == listed(expected)


def test_every_opportunity_has_a_case():
    features = (f for kind in ("weapons", "items", "arts", "mutations") for e in BOOK.shelf(kind) for f in e.features)
    names = {f.name for f in features if any(isinstance(effect, Opportunity) for effect in f.effects)}
    assert names - {row[3].split(", ")[0] for row in ON_A_MAP} == TESTED_APART


@pytest.mark.parametrize(
    ("weapon", "label", "condition"), [("rogus", "Ignite", "burning"), ("corrodens", "Fumes", "disoriented")]
)
def test_what_falls_on_the_whole_area_reaches_even_those_whom_the_shot_missed(weapon, label, condition):
    scene = DrawnFight(weapon, "A...wx", x={"evade": 30}).lucky("attack")
    assert outcome(scene, label) == [f"w {condition}", f"x {condition}"]


def test_an_overloaded_ignifer_sets_fire_to_its_doubled_cone():
    scene = DrawnFight("ignifer", "A.w.....xy").attack("main", "a1", dice=[12])
    assert outcome(scene, "Ignite") == ["w burning", "x burning"]


@pytest.mark.parametrize(
    ("text", "abilities", "launch"),
    [
        ("Aw", (), "Launch"),
        ("Aw.....#", (), "Launch"),
        ("Aw.#", (), "Launch into a Wall"),
        ("Aw.x", (), "Launch into Someone"),
        ("Aw.#", ("braced",), "Launch"),
    ],
)
def test_the_map_decides_how_a_launch_ends(text, abilities, launch):
    offered = DrawnFight("malleus", text, w={"abilities": abilities}).lucky("attack").offered
    assert [label for label in offered if label.startswith("Launch")] == [launch]


def test_an_exit_wound_follows_a_killing_shot():
    assert outcome(DrawnFight("fusilier rifle", "A...w.x", w={"wounds": 1}).lucky("attack"), "Exit Wound") == [
        "x hurt 1"
    ]


@pytest.mark.parametrize(("gun", "expected"), [("rifle", ["x hurt 1"]), ("scattergun", [])])
def test_an_exit_wound_ignores_armor_only_if_the_gun_pierces(gun, expected):
    scene = DrawnFight(f"fusilier {gun}", "A..w.X", mapped=False).lucky("attack")
    assert outcome(scene, "Exit Wound, x") == expected


@pytest.mark.parametrize(("piercing", "expected"), [(True, ["x hurt 1"]), (False, [])])
def test_premonitions_shot_ignores_armor_only_if_it_pierces(piercing, expected):
    gun = replace(FOE.attacks[1], piercing=piercing)
    scene = DrawnFight(f"buccaneer {HYBRID}", "A..w.X", mapped=False, w={"attacks": (gun,)})
    assert outcome(scene.lucky("evade"), "Premonition") == expected


def test_a_living_shield_is_the_closest_enemy_and_not_the_attacker_at_the_end_of_a_chain():
    scene = DrawnFight(f"corsair {HYBRID}", "xA.w", w={"attacks": (replace(FOE.attacks[0], range=2),)})
    assert outcome(scene.lucky("dodge"), "Living Shield") == ["attack w with Pistol", "x human-shield"]


def test_an_artful_dodge_has_to_end_beside_the_attacker():
    scene = DrawnFight("murderer dagger", "Aw").lucky("dodge").settled("Artful Dodge")
    x, y = scene.fight.battlefield.positions["a1"]
    with pytest.raises(Refusal, match="has to end beside w"):
        scene.do("move", at=(x + 2, y))
    assert scene.do("move", at=(x + 1, y)).fight.battlefield.positions["a"] == (x + 1, y)


def test_murder_stroke_needs_an_earlier_wound():
    assert "Murder Stroke" not in DrawnFight("master-of-arms saber", "Aw").lucky("attack").offered
    scene = DrawnFight("master-of-arms saber", "Aw").do("set-wounds", who="a1", amount=19)
    assert outcome(scene.lucky("attack"), "Murder Stroke") == ["w hurt 2"]


def test_an_eye_for_an_eye_needs_damage_that_gets_through():
    scene = DrawnFight("bloodthirst saber", "Aw").do("set-number", who="a1", number="damage_reduction", amount=5)
    assert "An Eye for an Eye" not in scene.lucky("attack").offered


def test_premonition_needs_the_shot_to_miss():
    scene = DrawnFight(f"buccaneer {HYBRID}", "xA...w").do("set-number", who="a1", number="attack/pistol", amount=30)
    assert "Premonition" not in scene.lucky("evade").offered


def test_a_living_shield_takes_the_next_shot():
    scene = DrawnFight(f"corsair {HYBRID}", "x..Aw").lucky("dodge").settled("Living Shield").end()
    scene.attack("pistol", "a", ways=("aim",))
    assert (scene["a"].wounds_lost, scene["a1"].wounds_lost > 0) == (0, True)


def test_restoration_readies_a_spent_gizmo():
    scene = DrawnFight("war-machine brachium", "A...w").use("Open the Valve").lucky("evade")
    spent = [
        scene.settled(label)["a"].character.possession("main").recharging for label in ("Take Cover", "Restoration")
    ]
    assert spent == [300, 0]


@pytest.mark.parametrize(
    ("kit", "text", "label", "expected"),
    [
        ("veteran-gunslinger pistol", "A...w", "Itchy Trigger", "attack w with Pistol"),
        ("magister-omega drone", "AD..w", "Speed of Thought", "D Actions 1"),
    ],
)
def test_on_initiative(kit, text, label, expected):
    assert DrawnFight(kit, text, initiative=11).settled(label).since(DrawnFight(kit, text)) == [expected]
