"""One deed by every way that the pages have to it. Ann does it or suffers it; Bo is her friend, and a1 their foe."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import cycle
from unittest.mock import ANY

from fights import hero, played
from vulcania.activities.calls.calling import Befall, Calling, RollCalled, answering
from vulcania.activities.calls.calls import Call
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.activities.recovery.conditions import Suffer
from vulcania.activities.recovery.passing import PassRound
from vulcania.activities.recovery.wounds import TakeDamage
from vulcania.activities.sheet.asking import for_a_friend
from vulcania.activities.sheet.on_paper import PaperAttack, PaperDefence, PaperInitiative
from vulcania.activities.sheet.tests import SkillTest, roller
from vulcania.activities.sheet.uses import Dosed, GiveDose, Use
from vulcania.activities.vehicles.garage import Jolt
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Step
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.dice.dice import RealDice
from vulcania.engine.play import preview
from vulcania.engine.rules import powers
from vulcania.engine.state.command import Answer
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR

SETTINGS = Table(starting_gears=2, house_bars_everywhere=True)
NUMBER = 9
"""Every number of the foe's, and so the Difficulty that the Narrator names."""
FOE = Adversary(
    id="dummy", name="Dummy", size="medium", difficulty=NUMBER, initiative=-20, dodge=NUMBER, evade=NUMBER,
    movement=4, wounds=99, skills=dict.fromkeys(SKILLS, NUMBER),
    attacks=(Attack(id="club", name="Club", difficulty=NUMBER, fixed_damage=1),),
)  # fmt: skip
TOLD = RollSetup(difficulty=NUMBER)
FIGHTS = ("fight", "map")
ROLLOVER = 4
END_TURN = Order(do="end-turn")
NEXT_ROUND = PassRound(who="ann")
"""In a fight, turns are ended until Bo's comes again."""


class SameFace:
    def __init__(self, face):
        self.face = face

    def roll(self, purpose, sides=12):
        return min(self.face, sides)


@cache
def _begun(distance):
    """A fight at the start of Ann's turn, with Bo behind her: on a map, if the foe has a distance."""
    state = new_fight(BOOK, [hero("Ann"), hero("Bo")], [FOE], SETTINGS)
    if distance:
        squares = {"bo": (7, 8), "ann": (8, 8), "a1": (8 + distance, 8)}
        state = with_map(state, Battlefield(rows=("." * 20,) * 20, positions=squares))
    return played(state, Order(do="initiative"), RealDice(cycle((10, 5)))).with_saved(script=None)


def places(ann, bo, distance=1):
    """The two of them on their sheets, in a fight, and in a fight on a map. At 1 cubitus, Ann is in melee."""
    both = {"ann": ann, "bo": bo}
    fight = replace(_begun(0), characters=both)
    if distance == 1:
        fight = played(fight, Order(do="set-engaged", who="ann", targets=("a1",)), RealDice())
    return {
        "sheet": State(catalogue=BOOK, settings=SETTINGS, characters=both, party=tuple(both)),
        "fight": fight,
        "map": replace(_begun(distance), characters=both),
    }


def everywhere(at, name, *commands):
    """A sheet's commands are given in the character's fight, if they are in one."""
    return {f"{name} ({place})": (state, commands) for place, state in at.items()}


def in_fights(at, *orders):
    return {f"order ({place})": (at[place], orders) for place in FIGHTS}


def attacking(ann, bo, arm, companion=""):
    """A shot is from 2 cubitus, and a blow from within its reach. The player switches on what a fight sees itself."""
    who = roller(_looking(places(ann, bo)["sheet"])[0], "ann", companion)
    weapon = who.stats.arms[arm]
    distance = 2 if weapon.ranged else weapon.range or 1
    at, ways = places(ann, bo, distance), ("close",) * weapon.ranged
    if companion:
        apart = 1 if "bursts-around" in who.stats.rules else distance
        at |= {place: _with_companion(at[place], who.id, (8 + distance, 8 + apart)) for place in FIGHTS}
    order = Order(do="attack", who=who.id, arm=arm, targets=("a1",), ways=ways)
    attack = PaperAttack(who="ann", arm=arm, companion=companion, ways=ways, setup=TOLD)
    return everywhere(at, "weapon row", _as_seen(at, attack, order)) | in_fights(at, order)


def _as_seen(at, command, order):
    """The sheet's command, with whatever the fight's order has switched on."""
    seen, shown = preview(at["fight"], order).test, preview(at["sheet"], command).test
    for term in shown.bonus.toggles if seen and shown else ():
        if not term.on and any(each.id == term.id for each in seen.bonus.applied):
            command = replace(command, setup=command.setup.flipping(term.toggle))
    return command


def dodging(ann, bo):
    """A club deals 1 damage, and 1 more with Combat Advantage, which on paper the Narrator adds."""
    at = places(ann, bo)
    at |= {place: played(at[place], Order(do="grant", who="a1"), RealDice()) for place in FIGHTS}
    order = Order(do="attack", who="a1", arm="club", targets=("ann",))
    struck = apply(at["fight"], NARRATOR, order, SameFace(2)).events
    hit = TakeDamage(who="ann", amount=1 + any("Combat Advantage" in line.text for line in struck))
    dodge = _as_seen(at, PaperDefence(who="ann", guard="dodge", hit=hit, setup=TOLD), order)
    return everywhere(at, "Dodge", hit if preview(at["sheet"], dodge).refusal else dodge) | in_fights(at, order)


def opening(ann):
    """Ann rolls Initiative, with no friend to roll beside her. The foe goes first, so her turn does not begin."""
    fight = new_fight(BOOK, [ann], [replace(FOE, initiative=99)], SETTINGS)
    mapped = with_map(fight, Battlefield(rows=("." * 20,) * 20, positions={"ann": (2, 2), "a1": (18, 18)}))
    at = {"sheet": places(ann, hero("Bo"))["sheet"], "fight": fight, "map": mapped}
    order = Order(do="initiative")
    tile = everywhere({"sheet": at["sheet"]}, "Initiative", _as_seen(at, PaperInitiative(who="ann"), order))
    return tile | in_fights(at, order)


def _with_companion(state, id, square):
    """It has an Action, and on a map stands where Ann is out of its line of fire."""
    state = played(state, Order(do="grant", who=id), RealDice())
    place = Order(do="place", who=id, at=square)
    return played(state, place, RealDice()) if state.saved.battlefield else state


def is_offered(ann, bo, held):
    """Whether what she holds and knows lets her use an Action."""
    ways = using(ann, bo, held)
    return bool(ways) and not preview(ways["Actions (sheet)"][0], *ways["Actions (sheet)"][1]).refusal


def using(ann, bo, held):
    aim, entry = powers.aims_at(held), held.source.entry
    at = places(ann, bo, 4 if aim == "area" else 1)
    if any(step.who == "nearest-to-target" for step in held.effect.steps):
        at["map"] = played(places(ann, bo, 2)["map"], Order(do="place", who="bo", at=(11, 8)), RealDice())
    if "target-immobilized" in held.when:
        holding = Order(do="inflict", who="a1", condition="immobilized")
        at |= {place: played(at[place], holding, RealDice()) for place in FIGHTS}
    friend = "bo" if for_a_friend(held) else ""
    use = Use(who="ann", key=held.key, possession=held.source.possession, friend=friend)
    try:
        while question := use.question(Sheet(ann, BOOK), Sheet(bo, BOOK) if friend else None):
            use = replace(use, item=question.items[0][0]) if question.items else replace(use, amount=1)
    except Refusal:
        return {}
    targets = {"enemy": ("a1",), "area": ("a1",), "ally": ("bo",)}.get(aim, ())
    if held.effect.cost == "downtime":  # it takes longer than a fight allows (p. 108)
        return everywhere({"sheet": at["sheet"]}, "Actions", use)
    targets = ("ann",) if getattr(entry, "category", "") == "poison" else targets
    order = Order(do="use", who="ann", power=_power(at, held), targets=targets, item=use.item)
    seen, shown = preview(at["fight"], order).test, preview(at["sheet"], use).test
    if seen and shown and shown.difficulty is None:  # the Narrator names it
        use = replace(use, setup=RollSetup(difficulty=seen.difficulty))
    offered = order.power in powers.available(*_looking(at["fight"]))
    return everywhere(at, "Actions", use) | (in_fights(at, order) if offered else {})


def _power(at, held):
    """The key that a fight's button has for an Action."""
    known = _looking(at["fight"])[1].stats.powers
    return next(key for key, each in known.items() if each.key == held.key)


def _looking(state):
    scene = Scene(state, RealDice())
    return scene, scene["ann"]


def dosing(ann, bo, held):
    """Ann doses Bo. From someone on paper, the dose leaves her own stock alone."""
    at, item = places(ann, bo), held.source.entry
    ways = everywhere(at, "Give", GiveDose(who="ann", item=item.id, friend="bo"))
    if item.category != "toxin" and held.effect.cost != "downtime":  # a fight's Toxin has first to hit (p. 173)
        ways |= in_fights(at, Order(do="use", who="ann", power=_power(at, held), targets=("bo",)))
    spent = places(replace(ann, equipment=tuple(each for each in ann.equipment if each.item != item.id)), bo)
    return ways | everywhere(spent, "Dosed", Dosed(who="bo", item=item.id))


def suffering(ann, bo, condition, rounds):
    """Ann gets it after her turn, and then so many rounds bring her another."""
    at = {place: _after_her_turn(state) for place, state in places(ann, bo, 6).items()}
    trap = Befall(who="ann", name="Trap", steps=(Step(do="inflict", condition=condition),))
    ways = everywhere(at, "Condition", Suffer(who="ann", condition=condition)) | everywhere(at, "hazard", trap)
    ways |= in_fights(at, Order(do="inflict", who="ann", condition=condition))
    return {name: (state, (*commands, *[NEXT_ROUND] * rounds)) for name, (state, commands) in ways.items()}


def _after_her_turn(state):
    return played(state, END_TURN, SameFace(6)) if state.saved.combatants else state


def trying(ann, bo, skill):
    at = places(ann, bo, 6)
    calling = Calling(call=Call(skills=(skill,), difficulty=NUMBER), asked=("ann",))
    called = replace(at["sheet"], saved=answering("ann"), matter=calling)
    ways = everywhere(at, "Skill", SkillTest(who="ann", skill=skill, setup=TOLD))
    ways |= in_fights(at, Order(do="test", who="ann", skill=skill, amount=NUMBER))
    return ways | {"call": (called, (RollCalled(who="ann"),))}


def hurting(ann, bo):
    """One damage that follows no attack, as a vehicle's rollover deals (p. 182)."""
    at = places(ann, bo, 6)
    ways = everywhere(at, "Damage", TakeDamage(who="ann", amount=1, hazard=True))
    ways |= everywhere(at, "hazard", Befall(who="ann", name="Trap", steps=(Step(do="damage", amount=1),)))
    return ways | everywhere(at, "crash", Jolt(who="ann", face=ROLLOVER))


def _compared(active):
    """Only a fight knows who inflicted it. On a map, ice, glue and gas last while one stands in them (p. 166)."""
    return vars(active) | {"source": ANY} | ({"until": ANY, "rounds": ANY} if active.until == "off-the-zone" else {})


def opportunities(ways):
    """What every one of these ways offers for a natural 12."""
    offers = []
    for state, (command,) in ways.values():
        with suppress(Refusal):
            ask = apply(state, NARRATOR, command, SameFace(12)).state.saved.ask
            offers.append({each.key for each in ask.options} if ask and ask.about == "opportunity" else set())
    return sorted(set.intersection(*offers)) if offers else []


def outcome(state, commands, face, *taken):
    """The bonus of each roll, and Ann afterwards. No other choice is taken up, and a refusal leaves her as she was.

    Bo counts where he is named. Whether a bystander is caught, a map or the table has to say.
    """
    dice, lines, wanted = SameFace(face), [], [*taken]

    def give(command):
        nonlocal state
        state, events, retracted = apply(state, NARRATOR, command, dice)
        lines[len(lines) - len(retracted) :] = events
        if ask := state.saved.ask:
            key = wanted.pop() if wanted and ask.accepts(wanted[0]) else ask.unanswered
            give(Answer(key="mishap" if ask.accepts("mishap") else key))  # a jam is no choice (p. 117)

    with suppress(Refusal):
        for command in commands:
            if command is NEXT_ROUND and isinstance(state.saved, Fight):
                give(END_TURN)
                while state.saved.progress.turns[-1].who != "bo":
                    give(END_TURN)
            else:
                give(command)
    found = {"bonuses": [line.roll.test.bonus.value for line in lines if line.roll]}
    if taken:  # on paper, a further attack is the player's next tap
        del found["bonuses"][1:]
    for id in ("ann", "bo") if "bo" in commands[0].people else ("ann",):
        character = state.characters[id]
        conditions = [_compared(each) for each in character.conditions]
        equipment = [replace(each, id="") for each in character.equipment]  # a new one is drawn by chance
        plain = vars(character) | {"conditions": conditions, "equipment": equipment}
        found |= {f"{id}'s {name}": value for name, value in plain.items()}
    return found
