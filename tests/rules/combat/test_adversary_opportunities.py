"""What every Add, Antagonist and Villain does with its Opportunities and powers, as pp. 298-345 tell it.

Each case is played on a map by every block that has the feature. `w` is that block, `x` its ally or companion, and
`A` to `C` are characters. A natural 1 opens the Opportunity; every later die is a 10, which avoids any further blow.
A condition with no number lasts one round (p. 118), and "!" marks one that lasts until something ends it.
"""

import re
from copy import copy
from dataclasses import replace
from functools import cache

import pytest

from drawn_fights import listed
from fights import LooseTable, Table, hero
from vulcania.activities.fights.fight_setup import with_map
from vulcania.battlefield.field import blank
from vulcania.battlefield.grid import distance
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Opportunity

BLOCKS = [block for block in BOOK.adversaries if 298 <= block.page <= 345]
IDS = {"w": "a1", "x": "a2", "A": "a", "B": "b", "C": "c"}
SCENES = {
    "brawl": {"w": (5, 5), "x": (3, 5), "A": (6, 5), "B": (6, 6), "C": (15, 15)},
    "file": {"w": (5, 5), "x": (0, 15), "A": (6, 5), "B": (7, 5), "C": (8, 5)},
    "spread": {"w": (5, 5), "x": (0, 15), "A": (6, 5), "B": (6, 8), "C": (15, 15)},
    "wall": {"w": (5, 9), "x": (0, 15), "A": (6, 9), "B": (15, 1), "C": (15, 15)},
    "flanked": {"w": (5, 5), "x": (5, 4), "A": (6, 5), "B": (15, 1), "C": (15, 15)},
    "range": {"w": (5, 5), "x": (5, 4), "A": (8, 5), "B": (9, 5), "C": (15, 15)},
    "afar": {"w": (5, 5), "x": (0, 15), "A": (13, 5), "B": (13, 6), "C": (15, 15)},
    "pressed": {"w": (5, 5), "x": (0, 15), "A": (8, 5), "B": (5, 6), "C": (15, 15)},
}
WALL = (9, 9)
HANDS = {"machete": "main-hand", "pistol": "off-hand", "potio": "carried"}

# The feature, what sets it off ("trigger" or "trigger attack"), the scene, and all that it changes.
OPPORTUNITIES = [
    ("Make Way", "melee", "brawl", "w moved 1, A moved 1"),
    ("Dance of the Blade", "melee", "brawl", "w moved 1, A moved 1"),
    ("Cleave", "melee", "brawl", "B hurt 1"),
    ("Cleave", "melee", "spread", ""),
    ("Double Slash", "melee", "brawl", "B hurt 1"),
    ("Dirty Trick", "melee", "brawl", "A slowed, A slots -2"),
    ("Painful Slash", "melee", "brawl", "A disoriented"),
    ("Hemorrhaging Bite", "melee", "brawl", "A bleeding!"),
    ("Velvet Hands", "melee", "brawl", "w may move 5, A lost potio"),
    ("Roundhouse Kick", "melee", "brawl", "A moved 2, A unbalanced"),
    ("Unbearable Stench", "melee", "brawl", "A dazed"),
    ("Bash/armored-infantry", "melee", "brawl", "A moved 2, A unbalanced"),
    ("Bash/telepath", "melee", "brawl", "A hurt 1"),
    ("Blinding Breath", "melee", "brawl", "A blinded"),
    ("Horns", "melee", "brawl", "A moved 2, A prone!"),
    ("Quill Mane", "melee", "brawl", "x hurt 1, A hurt 1, B hurt 1"),
    ("Reptile Tail", "melee", "brawl", "A unbalanced"),
    ("Tear Gas", "melee", "brawl", "A dazed"),
    ("Shockwave", "melee", "brawl", "A moved 1, A prone!, B moved 1, B prone!"),
    ("Peripheral Vision/guard", "melee", "brawl", "w shoots B"),
    ("Peripheral Vision/officer", "melee", "spread", "w shoots B"),
    ("Nightmare (Opportunity)", "melee", "brawl", "A frightened"),
    ("In the Zone", "melee", "brawl", "w shoots B"),
    ("Anticipate", "melee", "brawl", "w slots 2"),
    ("Hail of Blows", "melee", "brawl", "A moved 3, A stunned"),
    ("Disarm", "melee", "brawl", "A dropped machete"),
    ("Magnet", "melee", "brawl", "A dropped machete, A dropped pistol"),
    ("An Eye for an Eye", "melee", "brawl", "w hurt -1"),
    ("Bladestorm", "melee", "brawl", "w strikes A, w strikes B"),
    ("Gash", "melee", "brawl", "w may move 4, A disoriented"),
    ("Cleanse the Impure", "melee", "brawl", "A burning!"),
    ("Drone", "melee", "brawl", "x may act"),
    ("Double Lunge", "melee", "brawl", "w strikes A"),
    ("Bleed Out", "melee", "brawl", "A dazed"),
    ("Slap-Fu", "melee", "flanked", "x strikes A"),
    ("Stock-strike", "melee", "brawl", "A dazed"),
    ("Relentless", "melee", "spread", "w moved 2, A hurt 1, A prone!"),
    ("Human Cannonball", "melee malleus", "brawl", "A moved 5"),
    ("Human Cannonball (into a wall)", "melee malleus", "wall", "A hurt 1, A moved 2"),
    ("Human Cannonball (into a friend)", "melee malleus", "file", "A hurt 1, A prone!, B hurt 1, B prone!"),
    ("Twilight of Blood", "melee", "spread", "w moved 2, w strikes B"),
    ("Foil", "melee", "brawl", "A infested!"),
    ("Noose", "melee", "brawl", "A pinned"),
    ("Taunt", "melee", "brawl", "B moved 2, B dazed"),
    ("Skewer", "melee", "file", "B hurt 1, C hurt 1"),
    ("Skewer", "melee", "brawl", ""),
    ("Hamstring", "ranged", "range", "A hamstrung"),
    ("Piercing Shot", "ranged", "range", "B hurt 1"),
    ("Piercing Shot", "ranged", "afar", ""),
    ("Freeze", "ranged", "range", "A slowed, A slots -2"),
    ("Discharge", "ranged iuppiter", "range", "B hurt 1"),
    ("Electrical Discharge", "ranged", "range", "B hurt 1"),
    ("Tear-fumes", "ranged corrodens", "range", "A disoriented, B disoriented"),
    ("Human Torch", "ranged rogus", "range", "A burning!"),
    ("Roaring Thunder", "ranged", "range", "A frightened, B frightened"),
    ("Prey-chewer", "ranged", "range", "A lodged-blade!"),
    ("Hot Lead", "ranged", "range", "w shoots A"),
    ("Trip", "dodge", "brawl", "A unbalanced"),
    ("Slip Away", "dodge", "brawl", "A unbalanced"),
    ("Escape", "dodge", "brawl", "w may move 6"),
    ("Scenic Escape", "dodge", "brawl", "w may move 10"),
    ("Jump and Gun", "dodge", "brawl", "w may move 10, w may shoot"),
    ("Hightail", "dodge", "brawl", "w may move 3"),
    ("Vanish", "dodge", "brawl", "A outflanked"),
    ("Projection", "dodge", "brawl", "A moved 1, A prone!"),
    ("Sweep", "dodge", "brawl", "A prone!"),
    ("Defensive Cross", "dodge", "brawl", "A hurt 1"),
    ("Headbutt", "dodge", "brawl", "A disoriented"),
    ("Debilitating Parry", "dodge", "brawl", "A dazed"),
    ("Invisibility", "dodge", "brawl", "A unseeing"),
    ("Backflip", "dodge", "brawl", "w shoots A"),
    ("Holy Pyre", "dodge", "brawl", "w out, A hurt 2, B hurt 2"),
    ("Holy Pyre", "evade", "afar", "w out, w moved 3"),
    ("Choke", "dodge", "brawl", "w may move 2, A dazed"),
    ("All In", "dodge", "brawl", "w hurt 1, w strikes A"),
    ("Riposte", "dodge", "brawl", "A hurt 1, A dazed"),
    ("Help", "dodge", "brawl", "x moved 2"),
    ("Help", "dodge", "spread", ""),
    ("Let Fly!", "dodge", "brawl", "A hurt 1, A moved 6, A prone!"),
    ("Let Fly! (into a friend)", "dodge", "file", "A hurt 1, A prone!, B hurt 1, B prone!"),
    ("Toxic Spurt", "dodge", "brawl", "A may move 3"),  # Gradus, the first of its toxins (p. 173)
    ("Smoke Screen", "dodge", "brawl", "w may move 5, w may attack, smoke"),
    ("Guard Gorilla", "dodge", "brawl", "x moved 2, A moved 1"),
    ("Grapple", "dodge", "brawl", "A hurt 1, A unbalanced, B hurt 1, B unbalanced"),
    ("Deflection", "dodge", "brawl", "B hurt 2"),
    ("Recharge/war-machine", "dodge", "brawl", ""),  # the book gives its Ignis no pressure to spend
    ("Relocate", "evade", "range", "w may move {movement}"),
    ("Out of Sight, Out of Heart", "evade", "range", "w may move {movement}"),
    ("Always Ready", "evade", "range", "w shoots A"),
    ("That's the Way It's Done", "evade", "pressed", "w shoots A, w shoots B"),
    ("Protection", "evade", "range", "x shoots A"),
    ("Iron Teeth", "evade", "range", "A frightened!"),
    ("Spite", "evade", "range", "A frightened"),
    ("Wanna Chat?", "evade", "afar", "A moved 7"),
    ("Take Off", "evade", "range", "w hovering"),
]
# The same with no map, where those side by side are in melee. The fourth column answers the app's questions.
WITH_NO_MAP = [
    ("Help", "dodge", "spread", ["a2"], "x engages A"),
    ("Help", "dodge", "spread", ["nobody"], ""),
    ("Slap-Fu", "melee", "flanked", [], "x strikes A"),
    ("Slap-Fu", "melee", "spread", ["nobody"], ""),
    ("Cleave", "melee", "spread", ["nobody"], ""),
    ("Horns", "melee", "brawl", [], "A prone!, w leaves A"),
    ("Escape", "dodge", "brawl", [], "w leaves A, w leaves B"),
    ("Relentless", "melee", "spread", ["b"], "A hurt 1, A prone!, w leaves A, w engages B"),
    ("Skewer", "melee", "file", ["b c"], "B hurt 1, C hurt 1"),
    ("Holy Pyre", "dodge", "brawl", ["a b"], "w out, A hurt 2, B hurt 2"),
    ("Wanna Chat?", "evade", "afar", [], "w engages A"),
]
TESTED_APART = {"Recharge", "Persistent Toxin", "Juice Up", "Premonition", "Not in My House"}

# The block, its power, the targets, the Difficulty that each of them fails, and all that it changes.
POWERS = [
    ("telepath-newbie", "Illusion", "A", 10, "A disoriented"),
    ("telepath-expert", "Illusion", "A", 12, "A disoriented"),
    ("telepath-veteran", "Illusion", "AB", 12, "A disoriented, B disoriented"),
    ("telepath-expert", "Raptus", "A", 11, "B hurt 1"),
    ("telepath-veteran", "Raptus", "A", 13, "B hurt 1"),
    ("telepath-heroic", "Raptus", "AB", 12, "A hurt 1, B hurt 1"),
    ("telepath-legendary", "Raptus", "AB", 12, "A hurt 1, B hurt 1"),
    ("telepath-heroic", "Nightmare", "A", 14, "A frightened"),
    ("telepath-legendary", "Nightmare", "A", 14, "A frightened"),
    ("telepath-expert", "Distraction Aura", "", None, "A distracted, B distracted, C distracted"),
    ("support-drone-flying", "Fulgor", "", None, "x blinded, A blinded"),
    ("omega-markonist-veteran", "Omega", "", None, "x may act"),
    ("etho-markonist-heroic", "Phi", "", None, "x may act"),
    ("banderilleros-veteran", "Combat Mobility", "", None, "w may move 2"),
    ("omega-micron-legendary", "Omega Micron", "A", None, "w strikes A, w strikes A"),
]


class Stage(LooseTable):
    """A fight under way, at the turn of `first`. `w` has lost 1 Wound, and only a natural 1 fails a Dodge or Evade."""

    unnamed_die = 10

    def __init__(self, block, scene, first, holding=HANDS, *, mapped=True):
        ally = BOOK.adversaries[next(iter(block.companions), "brute-newbie")]
        blocks = (replace(block, initiative=2, wounds=block.wounds + 1), replace(ally, initiative=1))
        super().__init__([hero(name, holding, arts=()) for name in "ABC"], *blocks, gears=0)
        nimble = {"adjustments": {"dodge": 20, "evade": 20}}
        changes = (nimble, nimble, nimble, {"wounds_lost": 1}, {})
        combatants = (replace(each, **change) for each, change in zip(self.fight.combatants, changes, strict=True))
        rows = [[*row] for row in blank(20, 20).rows]
        rows[WALL[1]][WALL[0]] = "#"
        squares = {IDS[mark]: at for mark, at in SCENES[scene].items()}
        field = replace(blank(20, 20), rows=tuple(map("".join, rows)), positions=squares)
        self.state = self.state.with_saved(combatants=tuple(combatants))
        if mapped:
            self.state = with_map(self.state, field)
        for foe in () if mapped else ("a1", "a2"):
            self.do("set-engaged", *(id for id in "abc" if field.adjacent(id, foe)), who=foe)
        self.start(10, 9, 8).skip_to(IDS[first])

    def settle(self, name=None, *answers):
        """Take the Opportunity of that name, or with none one that changes nothing; then `answers`, then defaults."""
        key, answers = "told", iter(answers)
        if name:
            offered = (each for each in self.fight.ask.options if not each.rare)
            key = next(each.key for each in offered if each.label.split(", and ")[-1] == name)
        while self.fight.ask:
            self.answer(key)
            key = self.fight.ask and next(answers, self.fight.ask.default)
        return self


def open_opportunity(block, trigger, scene, mapped=True):
    side, _, attack = trigger.partition(" ")
    if side in ("dodge", "evade"):
        return Stage(block, scene, "A", mapped=mapped).attack(
            "machete" if side == "dodge" else "pistol", "a1", dice=[1]
        )
    attack = attack or next(each.id for each in block.attacks if each.ranged == (side == "ranged"))
    return Stage(block, scene, "w", mapped=mapped).attack(attack, "a", dice=[1])


def changes(before, after):
    """How one outcome differs from another, in the tables' words."""
    found, (old_map, new_map) = [], (before.fight.battlefield, after.fight.battlefield)
    for mark, id in IDS.items():
        old, new = before[id], after[id]
        turns = [turn for turn in after.fight.progress.turns if turn.who == id]
        numbers = {
            "hurt": new.wounds_lost - old.wounds_lost if new.standing else 0,
            "moved": distance(old_map.positions[id], new_map.positions[id]) if new_map else 0,
            "slots": new.shift - old.shift,
            "may move": sum(turn.steps for turn in turns if turn.slips),
        }
        words = [f"{word} {number}" for word, number in numbers.items() if number]
        words += ["out"] * (not new.standing) + ["may act"] * any(turn.extra and turn.actions for turn in turns)
        words += ["may shoot" if turn.shots_only else "may attack" for turn in turns if turn.extra and turn.attacks]
        for each in new.conditions:
            rounds = each.rounds and each.rounds - (after.fight.progress.turns[0].who == id)
            words += [each.condition + {None: "!", 1: ""}.get(rounds, f" {rounds}")] * (each not in old.conditions)
        places = {each.item: each.place for each in new.character.equipment} if new.rolls else HANDS
        words += [
            f"{'dropped' if item in places else 'lost'} {item}" for item in HANDS if places.get(item) != HANDS[item]
        ]
        for other in "ABC" if new.stat_block and new.standing else ():
            was, now = (IDS[other] in each.engaged for each in (old, new))
            words += [f"{'engages' if now else 'leaves'} {other}"] * (was != now)
        found += [f"{mark} {word}" for word in words]
    return sorted(
        found + blows(after)[len(blows(before)) :] + [zone.kind for zone in (new_map.zones if new_map else ())]
    )


def blows(stage):
    for_name = {stage[id].name: mark for mark, id in IDS.items()}
    told = (re.fullmatch(r"(.+) attacks (\w) with (.+)\.", line.text) for line in stage.fight.log)
    found = []
    for name, target, weapon in (each.groups() for each in told if each):
        ranged = next(each.ranged for each in stage[IDS[for_name[name]]].stat_block.attacks if each.name == weapon)
        found.append(f"{for_name[name]} {'shoots' if ranged else 'strikes'} {target}")
    return found


def having(feature):
    name, _, family = feature.partition("/")
    return [b for b in BLOCKS if b.id.startswith(family) and any(each.name == name for each in b.features)]


@cache
def opened(block, trigger, scene):
    return open_opportunity(BOOK.adversaries[block], trigger, scene)


@pytest.mark.parametrize(("feature", "trigger", "scene", "expected"), OPPORTUNITIES)
def test_an_opportunity_does_what_its_block_says(feature, trigger, scene, expected):
    assert having(feature)
    for block in having(feature):
        plain, taken = copy(opened(block.id, trigger, scene)), copy(opened(block.id, trigger, scene))
        found = changes(plain.settle(), taken.settle(feature.partition("/")[0]))
        assert found == listed(expected.format(movement=block.movement)), block.id


@pytest.mark.parametrize(("feature", "trigger", "scene", "answers", "expected"), WITH_NO_MAP)
def test_with_no_map_the_table_says_who_is_near(feature, trigger, scene, answers, expected):
    stage = open_opportunity(having(feature)[0], trigger, scene, mapped=False)
    assert changes(copy(stage).settle(), stage.settle(feature, *answers)) == listed(expected)


def test_every_opportunity_of_every_block_has_a_case():
    tested = {(block.id, row[0].partition("/")[0]) for row in OPPORTUNITIES for block in having(row[0])}
    own = ((b.id, f.name) for b in BLOCKS for f in b.features if any(isinstance(e, Opportunity) for e in f.effects))
    assert len(BLOCKS) == 84
    assert {name for _, name in set(own) - tested} == TESTED_APART


@pytest.mark.parametrize(("block", "power", "targets", "difficulty", "expected"), POWERS)
def test_a_power_does_what_its_block_says(block, power, targets, difficulty, expected):
    before = Stage(BOOK.adversaries[block], "range", "w")
    after = copy(before).use(power, *targets.lower(), dice=[2] * len(targets))
    assert changes(before, after) == listed(expected)
    assert difficulty is None or after.roll.test.difficulty == difficulty


@pytest.mark.parametrize("feature", ["Discharge", "Electrical Discharge"])
def test_an_arc_ignores_armor(feature):
    for block in having(feature):
        stage = Stage(block, "range", "w", HANDS | {"lorica": "worn"})
        attack = next(each.id for each in block.attacks if each.ranged)
        assert stage.attack(attack, "a", dice=[1]).settle(feature)["b"].wounds_lost == 1


@pytest.mark.parametrize("block", having("Premonition"), ids=lambda block: block.id)
def test_premonition_turns_the_shot_on_someone_adjacent(block):
    stage = open_opportunity(block, "evade", "range").settle("Premonition")
    assert (stage["a1"].wounds_lost, stage["a2"].wounds_lost > 0) == (1, True)


@pytest.mark.parametrize("block", having("Recharge/engineer"), ids=lambda block: block.id)
def test_recharge_readies_a_spent_gizmo(block):
    gizmo = next(id for id in block.equipment if id in BOOK.items and BOOK.items[id].recharge_seconds)
    stage = Stage(block, "brawl", "w")
    spent = (replace(each, items_spent={gizmo: 1}) if each.id == "a1" else each for each in stage.fight.combatants)
    stage.state = stage.state.with_saved(combatants=tuple(spent))
    stage.attack(block.attacks[0].id, "a", dice=[1])
    assert gizmo not in stage.settle("Recharge")["a1"].items_spent


def test_human_torch_sets_fire_to_everyone_the_rogus_hits():
    stage = Stage(BOOK.adversaries["alchemist-legendary"], "range", "w").do("inflict", who="b", condition="vulnerable")
    stage.attack("rogus", "a", dice=[1]).settle("Human Torch")
    assert ["burning" in stage.suffers(id) for id in "abc"] == [True, True, False]


def test_a_persistent_toxin_lasts_a_second_round():
    stage = Stage(BOOK.adversaries["biopsist-veteran"], "range", "w").attack("aculeus", "a", item="tarditas", dice=[1])
    assert [(each.condition, each.rounds) for each in stage.settle("Persistent Toxin")["a"].conditions] == [
        ("tarditas", 2)
    ]


def test_juice_up_takes_one_of_its_mutagens():
    stage = open_opportunity(BOOK.adversaries["nuug-shocktrooper-legendary"], "evade", "range")
    assert stage.choose("The Pistol jams, and Juice Up").choose("Potio")["a1"].wounds_lost == 0


def test_not_in_my_house_sends_a_bomb_back():
    stage = Stage(
        BOOK.adversaries["alchemist-legendary"], "range", "A", {"pilator": "both-hands", "bombard": "carried"}
    )
    stage.attack("pilator", "a1", dice=[1])
    stage.settle("Not in My House")
    assert (stage["a1"].wounds_lost, stage["a"].wounds_lost > 0) == (1, True)


def test_a_zombie_frightens_whoever_fails_discipline_10():
    table = Table([hero()], "alchem-zombie-veteran").start(10, 2)
    assert (table.roll.test.difficulty, table.suffers("adoorn")) == (10, {"frightened"})


@pytest.mark.parametrize(("die", "status"), [(1, "standing"), (10, "out")])
def test_a_demon_at_no_wounds_lasts_while_it_hits(die, status):
    demon = replace(BOOK.adversaries["demon-legendary"], wounds=1, dodge=2)
    stage = Stage(demon, "file", "A").attack("machete", "a1").end(3).attack("flail", "a", dice=[die])
    assert stage.settle().end()["a1"].status == status


def test_the_beast_keeps_its_damage_reduction_against_piercing():
    blocks = [replace(BOOK.adversaries[id], evade=2) for id in ("beast-expert", "priestess-expert")]  # both have 1
    beast, priestess = (Stage(each, "range", "A").attack("pistol", "a1", dice=[9])["a1"] for each in blocks)
    assert beast.wounds_lost == priestess.wounds_lost - 1


@pytest.mark.parametrize(("scene", "difficulty"), [("file", 18), ("brawl", 18 + 2)])
def test_ganging_up_on_the_swordmaster_costs_two(scene, difficulty):
    stage = Stage(BOOK.adversaries["swordmaster-legendary"], scene, "A").attack("machete", "a1")
    assert stage.roll.test.difficulty == difficulty
