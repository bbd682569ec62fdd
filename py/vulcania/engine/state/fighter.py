"""A combatant while an order is carried out: the same fields as the saved record, but they change in place."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import ActiveCondition, Character
from vulcania.character.inventory.companions import companion
from vulcania.character.sheet import Sheet
from vulcania.engine.state.arms import UNARMED
from vulcania.engine.state.combat_stats import CombatStats
from vulcania.engine.state.fight import Combatant, Mark, Posture, Side, Status, Trouble

CONTROLLED = "controlled"
"""Among what a companion has `used`, from when it is given an Action until its master's next turn."""
_FIELDS = tuple(each.name for each in fields(Combatant))
_MOST_KEPT = 300
_statss: dict[tuple[int, int], tuple[object, dict[Any, Any]]] = {}


class NumberNeeded(Exception):
    """The book omits this number of a stat block. The Narrator gives it with a "set-number" order."""

    def __init__(self, who: str, name: str, number: str) -> None:
        super().__init__(f"{name}: {number}")
        self.who, self.name, self.number = who, name, number


class Fighter:
    id: str
    name: str
    side: Side
    joined: Character | None
    changed: Character | None
    block: str
    master: str
    companion: str
    numbers: Mapping[str, int]
    status: Status
    wounds_lost: int
    non_lethal: int
    rounds_dying: int
    last_stand: int
    rounds_submerged: int
    conditions: tuple[Mark, ...]
    gears: int
    gears_gained: int
    next_test: int
    next_round: int
    used: tuple[str, ...]
    engaged: tuple[str, ...]
    postures: tuple[Posture, ...]
    flipped: tuple[str, ...]
    shift: int
    wielding: str
    troubles: Mapping[str, Trouble]
    reloading: str

    def __init__(
        self, saved: Combatant, catalogue: Catalogue, stat_block: Adversary | None, owner: "Fighter | None"
    ) -> None:
        vars(self).update(vars(saved))
        self.saved, self.catalogue, self.stat_block = saved, catalogue, stat_block
        self.player = owner or self
        """Who rolls for it and spends Gears on it."""
        self.rolls = stat_block is None
        self.is_vehicle = stat_block is not None and stat_block.type == "vehicle"
        self.weather = ""
        self._stats: CombatStats | None = None
        self._loadout: Any = None
        self._kept = _kept_for(catalogue, stat_block or self.player.joined)

    def frozen(self) -> Combatant:
        now, before = vars(self), vars(self.saved)
        if all(now[name] is before[name] or now[name] == before[name] for name in _FIELDS):
            return self.saved
        return Combatant(**{name: now[name] for name in _FIELDS})

    # Its form, which `touch` has worked out afresh

    def touch(self) -> None:
        """After a change to its Wounds, status or conditions."""
        self._stats = None

    @property
    def stats(self) -> CombatStats:
        if self._stats is None or self.master:
            self._stats = self._find_stats()
        return self._stats

    def _find_stats(self) -> CombatStats:
        conditions = tuple(active.condition for active in self.conditions) if self.conditions else ()
        if self.status != "standing":
            conditions += ("vulnerable",)
        if self.weather:
            conditions += (self.weather,)
        if self.stat_block:
            key: Any = conditions
        elif self.master:
            key = (self.companion, conditions, id(self.player.stats))
        else:
            if self._loadout is None:
                self._loadout = self._find_loadout()
            key = (self._loadout, conditions, self.wounds_left == 1)
        if key not in self._kept:
            self._kept[key] = self._new_stats(conditions)
        stats: CombatStats = self._kept[key]
        return stats

    def _find_loadout(self) -> int:
        """A small number for what is held, worn and broken, which is all of the gear that a form depends on."""
        character = self.character
        gear = tuple([(each.id, each.place, each.broken) for each in character.equipment])
        loadout: int = self._kept.setdefault(("loadout", gear, character.mutilations), len(self._kept))
        return loadout

    def _new_stats(self, conditions: tuple[str, ...]) -> CombatStats:
        if self.stat_block:
            return CombatStats(self.catalogue, block=self.stat_block, conditions=conditions)
        if self.master:
            sheet = self.player.stats.sheet
            assert sheet
            own = companion(sheet, self.companion)
            block = own.entry if isinstance(own.entry, Adversary) else None
            return CombatStats(sheet.catalogue, sheet=sheet, block=block, companion=own, conditions=conditions)
        character = replace(
            self.character,
            conditions=tuple(ActiveCondition(condition=each) for each in conditions),
            wounds_lost=self.wounds_lost if self.wounds_left == 1 else 0,
            non_lethal=0,
            next_test=0,
            dead=False,
        )
        base = self._base_sheet()
        sheet = Sheet(
            character, self.catalogue, base.build if character.mutilations == base.character.mutilations else None
        )
        return CombatStats(sheet.catalogue, sheet=sheet)

    def _base_sheet(self) -> Sheet:
        if "sheet" not in self._kept:
            assert self.joined
            self._kept["sheet"] = Sheet(self.joined, self.catalogue)
        sheet: Sheet = self._kept["sheet"]
        return sheet

    # Belongings

    @property
    def character(self) -> Character:
        """Its own, or its master's."""
        character = self.player.changed or self.player.joined
        assert character
        return character

    def keep(self, character: Character, *, same_gear: bool = False) -> None:
        """`same_gear` promises that nothing was drawn, lost or broken."""
        self.player.changed = character
        if not same_gear:
            self.player._loadout = self.player._stats = None

    @property
    def sheet(self) -> Sheet:
        """For the rules of belongings: the form's effects over the possessions as they are now."""
        known = self.player.stats.sheet
        assert known
        sheet = Sheet(self.character, self.catalogue, known.build)
        vars(sheet).update(in_force=known.in_force, facts=known.facts, in_hand=known.in_hand)
        return sheet

    # Numbers

    def printed(self, number: str) -> int | None:
        """A number of its stat block, unless the Narrator has changed it. An unlisted Skill is its Difficulty."""
        if number in self.numbers:
            return self.numbers[number]
        block = self.stat_block
        if block is None:
            return None
        if number.startswith("attack/"):
            listed = (each.difficulty for each in block.attacks if each.id == number[7:])
            return next(listed, self.printed("brawl") if number[7:] == UNARMED else None)
        if hasattr(block, number):
            value: int | None = getattr(block, number)
            return value
        return next((score for skill, score in block.skills.items() if skill == number), self.printed("difficulty"))

    def adjustment(self, number: str | None) -> int:
        """What the Narrator adds to a number of a character's sheet, for this fight."""
        return self.numbers.get(f"plus/{number}", 0) if self.numbers else 0

    def number(self, number: str) -> int:
        value = self.printed(number)
        if value is None:
            lacking = number if "/" in number or hasattr(Adversary, number) else "difficulty"
            raise NumberNeeded(self.id, self.name, lacking)
        return value

    @property
    def wounds(self) -> int | None:
        """At full. None for a swarm of drones, and for a block that gives none."""
        if "wounds" in self.numbers:
            return self.numbers["wounds"]
        if self.stat_block:
            return self.stat_block.wounds
        if self.master:
            own = self.stats.companion
            return own.wounds.value if own and own.wounds else None
        if "wounds" not in self._kept:
            self._kept["wounds"] = self._base_sheet().wounds.value
        full: int = self._kept["wounds"]
        return full

    @property
    def wounds_left(self) -> int | None:
        full = self.wounds
        return None if full is None else max(0, full - self.wounds_lost)

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    def set_posture(self, posture: Posture, on: bool) -> None:
        if on != (posture in self.postures):
            self.postures = (*self.postures, posture) if on else tuple(p for p in self.postures if p != posture)


def _kept_for(catalogue: Catalogue, source: object) -> dict[Any, Any]:
    """The forms of one character or block. Holding on to both objects keeps their ids from being reused."""
    key = (id(catalogue), id(source))
    if key not in _statss:
        if len(_statss) >= _MOST_KEPT:
            del _statss[next(iter(_statss))]
        _statss[key] = ((catalogue, source), {})
    return _statss[key][1]
