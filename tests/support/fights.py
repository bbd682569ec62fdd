"""Fights for tests: set one up, give it orders on known dice, and read the result."""

from dataclasses import replace
from itertools import chain, repeat
from typing import get_args

from characters import ADOORN, possessions, pregen
from vulcania.activities.fights.fight_setup import new_fight
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import RealDice
from vulcania.engine.obeying import opened
from vulcania.engine.rules import powers
from vulcania.engine.state.command import Answer, SpendGear
from vulcania.engine.state.orders import Order, Verb, Way
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.table_settings import Table as Settings
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR

PREGENS = ("xyiu-hunda", "aziz-jabhar", "rafo-poznak", "loto-lucignani", "paalvi-saarinen", "raul-van-goof")


def hero(name="Adoorn", holding=None, **changes):
    """Adoorn under another name: Athletics 7, Dodge 3, Evade 2, Initiative 2, Movement 4, 7 Wounds."""
    if holding is not None:
        changes["equipment"] = possessions(holding)
    return replace(ADOORN, id=name.lower(), name=name, **changes)


def skilled(name, holding=None, arts=(), **scores):
    """A character with exactly these Skill scores and no Art but those named, as the book's examples give them."""
    for born_with in (2, 1, 3):
        points = dict.fromkeys(ADOORN.attribute_points, born_with)
        character = hero(name, holding or {}, attribute_points=points, skill_points={}, arts=arts)
        now = Sheet(character, BOOK).skills
        while short := [skill for skill in scores if now[skill].value < scores[skill]]:
            character = replace(character, growth={**character.growth, short[0]: character.growth.get(short[0], 0) + 1})
            now = Sheet(character, BOOK).skills
        if all(now[skill].value == scores[skill] for skill in scores):
            return character
    raise AssertionError(f"no such character: {scores}")


def crimson_spider_party():
    """Chana, Lamia and Vas of pp. 123-124."""
    chana = skilled("Chana", {"pistol": "main-hand"}, discipline=5, senses=6, reflexes=7)  # Dodge 4 with a pistol
    lamia = skilled("Lamia", arts=("emerald-blades", "sapphire-blades"), discipline=3, athletics=5, reflexes=4)
    blades = (Possession(id=hand, item="scimitar", place=hand) for hand in ("main-hand", "off-hand"))
    vas = skilled("Vas", {"malleus": "both-hands"}, discipline=3)
    return chana, replace(lamia, equipment=tuple(blades)), vas


def played(state, command, dice):
    return apply(state, NARRATOR, command, dice).state


def with_character(state, id, **changes):
    return replace(state, characters={**state.characters, id: replace(state.characters[id], **changes)})


class Table:
    """`Table([hero()], "brute-newbie")`. Adversaries get the ids a1, a2 and so on."""

    def __init__(self, characters, *blocks, gears=2, catalogue=BOOK):
        self.catalogue = catalogue
        found = [catalogue.adversaries[each] if isinstance(each, str) else each for each in blocks]
        self.state = new_fight(catalogue, characters, found, Settings(starting_gears=gears))

    @property
    def fight(self):
        return self.state.saved

    def character(self, id):
        return self.state.characters[id]

    def edit(self, id, **changes):
        """Change a character as their sheet would."""
        self.state = with_character(self.state, id, **changes)
        return self

    def give(self, command, dice=(), seat=NARRATOR, waived=False):
        return self._with(dice, lambda d: apply(self.state, seat, command, d, waived=waived).state)

    def _with(self, dice, step):
        numbers = iter(dice)
        self.state = step(RealDice(numbers))
        assert next(numbers, None) is None, "a die was left over"
        return self

    def do(self, verb, *targets, dice=(), waived=False, **details):
        return self.give(Order(do=verb, targets=targets, **details), dice, waived=waived)

    def start(self, *dice):
        return self.do("initiative", dice=dice)

    def attack(self, arm, *targets, **details):
        return self.do("attack", *targets, arm=arm, **details)

    def use(self, name, *targets, who="", **details):
        user = self[who or self.actor]
        key = next(key for key, held in user.stats.powers.items() if name in (held.name, held.feature.name))
        return self.do("use", *targets, who=user.id, power=key, **details)

    def end(self, times=1, dice=()):
        for turn in range(times):
            self.do("end-turn", dice=dice if turn == times - 1 else ())
        return self

    def skip_to(self, id):
        """End every turn before theirs."""
        while self.actor != id:
            self.end()
        return self

    def answer(self, key, dice=()):
        return self.give(Answer(key=key), dice)

    def choose(self, *labels, dice=()):
        keys = {option.label: option.key for option in self.fight.ask.options}
        return self.answer(" ".join(keys[label] for label in labels), dice)

    def gear(self, fate, dice=(), roll=-1):
        thrown = self.fight.script.thrown[roll].key
        return self.give(SpendGear(roll=thrown, use=fate), dice)

    def __getitem__(self, id):
        return self.scene[id]

    @property
    def scene(self):
        return opened(self.state, RealDice())

    @property
    def actor(self):
        return self.fight.progress.turns[-1].who

    @property
    def order(self):
        return [self[id].name for id in self.fight.progress.order]

    @property
    def roll(self):
        return self.fight.script.thrown[-1].roll

    @property
    def offered(self):
        return [option.label for option in self.fight.ask.options if not option.rare]

    def suffers(self, id):
        return set(self[id].stats.suffers)


class LooseTable(Table):
    """A table whose dice are not counted: any that a test does not name shows `unnamed_die`."""

    unnamed_die: int

    def _with(self, dice, step):
        self.state = step(RealDice(chain(dice, repeat(self.unnamed_die))))
        return self


def random_character(rng, number):
    """A pregenerated character with Arts, mutations and gear drawn from the whole book."""
    weapons = rng.sample([each for each in BOOK.weapons if each.price and each.form != "graft"], 3)
    items = rng.sample([each for each in BOOK.items if each.features and each.category != "graft"], 12)
    places = ("both-hands" if weapons[0].two_handed else "main-hand", "carried", "carried")
    equipment = [
        Possession(id=f"own-{each.id}", item=each.id, place=at) for each, at in zip(weapons, places, strict=True)
    ]
    equipment += [Possession(id=f"own-{e.id}", item=e.id, place="worn" if e.worn else "carried") for e in items]
    base = pregen(rng.choice(PREGENS))
    return replace(
        base,
        id=f"c{number}",
        arts=tuple(dict.fromkeys([*base.arts, *(each.id for each in rng.sample([*BOOK.arts], 14))])),
        mutations=(rng.choice([*BOOK.mutations]).id,),
        equipment=(*(replace(e, place="carried") if "hand" in e.place else e for e in base.equipment), *equipment),
    )


def random_order(rng, state):
    """Mostly sensible, sometimes any verb at all with any details."""
    scene = Scene(state, RealDice())
    ids, actor = [*scene.fighters], scene.actor
    if actor is None:
        return Order(do=rng.choice(["initiative", "initiative", "ambush", "assault", "stumble"]), who=ids[0])
    enemies = [each.id for each in scene.enemies(actor)] or ids
    arms, usable = [*actor.stats.arms] or [""], [*powers.available(scene, actor)]
    luck = rng.random()
    if luck < 0.25 or (luck < 0.6 and scene.turns[-1].used_up):
        return Order(do="end-turn")
    if luck < 0.6:
        ways = tuple(rng.sample(get_args(Way), rng.choice([0, 0, 0, 1, 2])))
        return Order(do="attack", arm=rng.choice(arms), targets=(rng.choice(enemies),), ways=ways)
    if luck < 0.75 and usable:
        return Order(do="use", power=rng.choice(usable), targets=(rng.choice([*enemies, *ids]),), item="sopor")
    verb = rng.choice([each for each in get_args(Verb) if each != "finish"])
    return Order(
        do=verb,
        who=rng.choice(["", "", rng.choice(ids)]),
        targets=(rng.choice(ids),),
        arm=rng.choice(arms),
        possession=rng.choice(arms),
        condition=rng.choice([*BOOK.conditions]).id,
        number=rng.choice(["dodge", "agility"]),
        skill="agility",
        status="stable",
        setting=rng.choice(["dark", "underwater"]),
        amount=rng.randint(0, 8),
        at=(rng.randrange(8), rng.randrange(8)),
    )
