"""A fight drawn as text, and what a choice changes in it.

`A` is the character under test, `B` a friend and `D` A's drone or animal. `w` to `z` are adversaries with 20 Wounds,
whom anything but a natural 1 hits; a capital `X` or `W` wears Damage Reduction 1. Rows are parted by spaces.
"""

import re
from copy import copy
from dataclasses import replace
from itertools import pairwise

from fights import LooseTable, hero
from vulcania.activities.fights.fight_setup import with_map
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import distance
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania.character.inventory.places import places_for

SIDE, MARGIN = 24, 4
_BRUTE = BOOK.adversaries["brute-newbie"]
_AXE = replace(_BRUTE.attacks[0], difficulty=2)
_SHOT = replace(_AXE, id="pistol", weapon="pistol", ranged=True, range=12)
_BOMB = replace(_SHOT, id="bomb", weapon="", delivers=("bombard",))
FOE = replace(
    _BRUTE,
    wounds=20,
    dodge=2,
    evade=2,
    difficulty=2,
    initiative=1,
    skills={},
    features=(),
    attacks=(_AXE, _SHOT, _BOMB),
)
_OPENERS = {"dodge": _AXE.id, "evade": _SHOT.id, "bomb": _BOMB.id}


def equipped(kit):
    """From the ids of Arts, mutations and things. The first thing is "main", and a graft or Array fits it."""
    words = kit.split()
    things, hands = [], iter(("main-hand", "off-hand"))
    for item in (BOOK.equipment[word] for word in words if word in BOOK.equipment):
        place = next(iter(places_for(item)), "carried")
        things.append(
            Possession(
                id=f"thing-{len(things)}" if things else "main",
                item=item.id,
                place=next(hands) if place.endswith("-hand") else place,
                quantity=9 if getattr(item, "form", "") == "thrown" else 1,
                fitted_to="main" if getattr(item, "category", "") in ("array", "graft") else "",
                loaded=next((word for word in words if word in ("zeus", "rector") and not things), ""),
            )
        )
    return {
        "equipment": tuple(things),
        "arts": tuple(word for word in words if word in BOOK.arts),
        "mutations": tuple(word for word in words if word in BOOK.mutations),
    }


class DrawnFight(LooseTable):
    """At A's first turn. With `mapped` off, those drawn side by side are in melee. Every unnamed die is a 5."""

    unnamed_die = 5

    def __init__(self, kit, text, *, mapped=True, initiative=10, **blocks):
        drawn = {(x + MARGIN, y + MARGIN): mark for y, row in enumerate(text.split()) for x, mark in enumerate(row)}
        at = {mark: square for square, mark in drawn.items() if mark.isalpha()}
        foes = sorted((mark for mark in at if mark not in "ABD"), key=str.lower)
        party = [hero("A", **equipped(kit)), *([hero("B", {}, arts=())] if "B" in at else [])]
        stats = (
            replace(
                FOE, id=mark.lower(), name=mark.lower(), damage_reduction=int(mark.isupper()), **blocks.get(mark, {})
            )
            for mark in foes
        )
        super().__init__(party, *stats)
        self.ids = {mark: mark.lower() for mark in "AB" if mark in at}
        self.ids |= {mark.lower(): f"a{number}" for number, mark in enumerate(foes, 1)}
        self.ids |= dict(zip("D", (each.id for each in self.fight.combatants if each.master), strict=False))
        squares = {self.ids[mark if mark in "ABD" else mark.lower()]: square for mark, square in at.items()}
        if mapped:
            rows = ("".join("#" if drawn.get((x, y)) == "#" else "." for x in range(SIDE)) for y in range(SIDE))
            self.state = with_map(self.state, Battlefield(rows=tuple(rows), positions=squares))
        else:
            ours = [id for mark, id in self.ids.items() if mark in "ABD"]
            for one, other in ((one, other) for one in ours for other in squares if other not in ours):
                if distance(squares[one], squares[other]) == 1:
                    self.do("set-engaged", other, who=one)
        self.start(initiative)

    def lucky(self, how):
        """A natural 11 on A's "attack" at `w`, the "drone"'s, or A's "dodge" or "evade" of `w`'s attack or "bomb"."""
        if how == "drone":
            self.use("Assistant Mechanic")
        if how in _OPENERS:
            self.skip_to("a1")
            return self.attack(_OPENERS[how], "a", dice=[11], ways=("aim",) if how != "dodge" else ())
        arms = [*self[self.actor].stats.arms]
        return self.attack(arms[how == "swing"], "a1", dice=[11])

    def settled(self, *labels):
        """A copy in which these choices were made, and then every default."""
        scene = copy(self)
        for label in labels:
            offered = [each for each in scene.fight.ask.options if not each.rare]
            keys = (next(each.key for each in offered if each.label == one) for one in label.split("+"))
            scene.answer(" ".join(keys))
        while scene.fight.ask:
            scene.answer(scene.fight.ask.default)
        return scene

    def since(self, before):
        """What differs, as "w hurt 1" or "A to 1,0". Whoever was attacked again shows as that, in place of Wounds."""
        shots = _attacks(self)[len(_attacks(before)) :]
        olds, news = before.scene, self.scene
        found = [f"attack {whom} with {weapon}" for whom, weapon in shots]
        for mark, id in self.ids.items():
            old, new = olds[id], news[id]
            (x, y), (to_x, to_y) = (each.field.positions[id] if each.field else (0, 0) for each in (olds, news))
            numbers = {"hurt": (new.wounds_lost - old.wounds_lost) * all(mark not in whom for whom, _ in shots)}
            numbers |= {"slots": new.shift - old.shift}
            numbers |= {word: number - _allowed(olds, id)[word] for word, number in _allowed(news, id).items()}
            words = [
                f"{word} {number}"
                for word, number in numbers.items()
                if number > 0 or (number and word in ("hurt", "slots"))
            ]
            words += [f"to {to_x - x},{to_y - y}"] * ((x, y) != (to_x, to_y))
            words += [each.condition for each in new.conditions if each.condition not in old.stats.suffers]
            words += [f"weapon {what}" for what in new.troubles.values()]
            words += [
                f"drops {old.stats.arms[each].name}" for each in old.stats.in_hand if each not in new.stats.in_hand
            ]
            if mark == "A" and not news.field:
                words += [f"leaves {news[each].name}" for each in old.engaged if each not in new.engaged]
                words += [f"engages {news[each].name}" for each in new.engaged if each not in old.engaged]
            found += [f"{mark} {word}" for word in words]
        return sorted(found + [zone.kind for zone in (news.field.zones if news.field else ())])


def _allowed(scene, id):
    turns = [go for go in scene.turns if go.who == id]
    return {
        "may move": sum(go.steps for go in turns if go.slips),
        "Actions": sum(go.actions for go in turns),
        "Maneuvers": sum(go.maneuvers for go in turns),
    }


def _attacks(scene):
    log = scene.fight.log
    told = ((re.fullmatch(r".+ attacks ([\w, ]+)\.", line.text), after) for line, after in pairwise(log))
    return [(said[1].replace(", ", "+"), after.roll.test.name) for said, after in told if said and after.roll]


def listed(text):
    return sorted(filter(None, text.split(", ")))
