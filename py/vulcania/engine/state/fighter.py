"""A combatant while a command is carried out: what is saved of it, in fields that change in place."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.build import built_from
from vulcania.character.character import MOST_WOUNDS, ActiveCondition, Character, Possession
from vulcania.character.inventory.companions import CompanionKind, companion
from vulcania.character.sheet import Sheet, is_grave
from vulcania.core.replacing import matcher, replace, taker
from vulcania.dice.tests import AVERAGE_DIE
from vulcania.engine.state.arms import UNARMED
from vulcania.engine.state.combat_stats import CombatStats
from vulcania.engine.state.fight import Combatant, Posture, PowerUse, Presence, Side, Status, Trouble
from vulcania.engine.state.state import State

ON_PAPER = "on-paper"
"""The id of a foe who is only on the Narrator's paper."""
_FIELDS = tuple(each.name for each in fields(Combatant))
_fields_in = attrgetter(*_FIELDS)
_take, _is_unchanged = taker(Combatant), matcher(Combatant)
_HEALTH = ("status", "wounds_lost", "non_lethal", "conditions", "next_test")
_health_of = attrgetter(*_HEALTH, "luck_tested", "rounds_dying", "gears_spent", "next_round")
_NOT_YET: dict[Any, Any] = {}
"""Most of a crowd is never asked for its stats."""
_MOST_KEPT = 300
_kept: dict[tuple[int, ...], tuple[object, dict[Any, Any]]] = {}


class NumberNeeded(Exception):
    """The book omits this number of a stat block. `play` asks the Narrator for it."""

    def __init__(self, who: str, name: str, number: str) -> None:
        super().__init__(f"{name}: {number}")
        self.who, self.name, self.number = who, name, number


@dataclass(slots=True, init=False, repr=False, eq=False)
class Fighter:
    """It has slots, as Python reads an object with so many attributes four times as fast from them."""

    unknown: str
    id: str
    name: str
    side: Side
    character_id: str
    vehicle_id: str
    block: str
    master: str
    companion: str
    numbers: Mapping[str, int]
    adjustments: Mapping[str, int]
    status: Status
    wounds_lost: int
    non_lethal: int
    last_stand: int
    rounds_submerged: int
    sprinted: int
    moved: int
    activated: bool
    conditions: tuple[ActiveCondition, ...]
    next_test: int
    uses: tuple[PowerUse, ...]
    items_spent: Mapping[str, int]
    shots_fired: Mapping[str, int]
    faced: tuple[Presence, ...]
    arrived: bool
    controlled: bool
    initiative: int | None
    engaged: tuple[str, ...]
    postures: tuple[Posture, ...]
    flipped: tuple[str, ...]
    shift: int
    wielding: str
    troubles: Mapping[str, Trouble]
    reloading: str
    reloading_since: int
    hidden: bool

    saved: Combatant
    catalogue: Catalogue
    stat_block: Adversary | None
    _owner: "Fighter | None"
    rolls: bool
    is_character: bool
    is_vehicle: bool
    on_paper: bool
    weather: str
    luck_tested: bool
    rounds_dying: int
    gears_spent: int
    next_round: int
    status_before: Status
    wounds_lost_before: int
    _character: Character
    _written: tuple[Any, ...]
    _full_wounds: int
    _starting_gears: int
    _stats: CombatStats | None
    _loadout: int | None
    _kept: dict[Any, Any]

    def __init__(self, saved: Combatant, state: State, stat_block: Adversary | None, owner: "Fighter | None") -> None:
        _take(self, saved)
        self.saved, self.catalogue, self.stat_block = saved, state.catalogue, stat_block
        self._owner = owner
        self.rolls = stat_block is None
        self.is_character = saved.character_id != ""
        self.on_paper = saved.id == ON_PAPER
        self.is_vehicle = stat_block is not None and stat_block.type == "vehicle"
        self.weather = ""
        self.luck_tested = False
        self.rounds_dying = self.gears_spent = self.next_round = 0
        self._starting_gears = state.settings.starting_gears or 0
        self._stats = self._loadout = None
        if self.is_character:
            self._read(state.characters[saved.character_id])
        else:
            self._kept = owner._kept if owner else _NOT_YET
        if owner or saved.vehicle_id:
            own = self.stats.companion
            self.wounds_lost = self.player.harm_to(own.id, own.kind) if own else state.vehicles[saved.vehicle_id].damage
            self.wounds_lost = min(self.wounds_lost, self.wounds or 1)
            self.status = "standing" if self.wounds is None else self.status_by_wounds()
            self.touch()
        self.status_before, self.wounds_lost_before = self.status, self.wounds_lost

    @property
    def player(self) -> "Fighter":
        """Who rolls for it and spends Gears on it."""
        return self._owner or self

    def _read(self, character: Character) -> None:
        """Take up the character's Wounds, conditions and Gears, to change them in place."""
        self._character, self._kept = character, _kept_for(self.catalogue, *built_from(character))
        self._loadout = self._stats = None
        self._full_wounds = self._base_sheet().full_wounds
        self.name, self.conditions, self.non_lethal = character.name, character.conditions, character.non_lethal
        self.next_test, self.next_round, self.gears_spent = (
            character.next_test,
            character.next_round,
            character.gears_spent,
        )
        self.luck_tested, self.rounds_dying = character.luck_tested, character.rounds_dying
        full = self.wounds or 0
        self.wounds_lost, self.status = full if character.dead else min(character.wounds_lost, full), "standing"
        self.status = "dead" if character.dead else self.status_by_wounds(stable=character.stable)
        self._stats, self._written = None, _health_of(self)

    def frozen(self) -> Combatant:
        """What the scene saves of it, which leaves out whatever its character or vehicle holds."""
        if _is_unchanged(self, self.saved):
            return self.saved
        elsewhere = _HEALTH if self.is_character else _HEALTH[:2] if self.master or self.vehicle_id else ()
        compared = zip(_FIELDS, _fields_in(self), _fields_in(self.saved), strict=True)
        changed = {name: new for name, new, old in compared if new != old and name not in elsewhere}
        return replace(self.saved, **changed) if changed else self.saved

    # Its stats, which `touch` has worked out afresh

    def touch(self) -> None:
        """After a change to its Wounds, status or conditions."""
        self._stats = None

    @property
    def stats(self) -> CombatStats:
        return self._stats or self._find_stats()

    def _find_stats(self) -> CombatStats:
        conditions = tuple(active.condition for active in self.conditions) if self.conditions else ()
        if self.status != "standing":
            conditions += ("vulnerable",)
        if self.weather:
            conditions += (self.weather,)
        if self._kept is _NOT_YET:
            self._kept = _kept_for(self.catalogue, self.stat_block)
        if self.stat_block:
            key: Any = conditions
        elif self.master:
            key = (self.companion, conditions, id(self.player.stats))
        else:
            key = (self._find_loadout(), conditions, self.gravely_wounded)
        if key not in self._kept:
            self._kept[key] = self._new_stats(conditions)
        stats: CombatStats = self._kept[key]
        self._stats = None if self.master else stats  # a companion's change with its master's
        return stats

    def _find_loadout(self) -> int:
        """A small number for all that its stats depend on among what it has: what is held, worn, loaded and broken."""
        if self._loadout is None:
            things = [
                (e.id, e.item, e.name, e.place, e.broken, e.fitted_to, e.loaded, not e.recharging)
                for e in self._character.equipment
            ]
            animals = [(e.id, e.creature, e.name, e.wounds) for e in self._character.animals]
            self._loadout = self._kept.setdefault(("loadout", *things, *animals), len(self._kept))
        return self._loadout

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
            self._character,
            conditions=tuple(ActiveCondition(condition=each) for each in conditions),
            wounds_lost=self._full_wounds - 1 if self.gravely_wounded else 0,
            non_lethal=0,
            next_test=0,
            dead=False,
        )
        base = self._base_sheet()
        sheet = Sheet(character, self.catalogue, base.build)
        vars(sheet).update(lasting=base.lasting, skills=base.skills, wounds=base.wounds)
        return CombatStats(sheet.catalogue, sheet=sheet)

    def _base_sheet(self) -> Sheet:
        """For the numbers that no Wound or condition changes."""
        key = ("sheet", self._find_loadout())
        if key not in self._kept:
            self._kept[key] = Sheet(self._character, self.catalogue, self._kept.get("build"))
            self._kept["build"] = self._kept[key].build
        sheet: Sheet = self._kept[key]
        return sheet

    # The character

    @property
    def character(self) -> Character:
        """Its own or its master's, with all that has happened so far."""
        player = self.player
        if (health := _health_of(player)) != player._written:
            player._character, player._written = player._with_health(), health
        return player._character

    @property
    def possessions(self) -> tuple[Possession, ...]:
        """The `character`'s equipment, without the cost of bringing the rest of it up to date."""
        return self.player._character.equipment

    def _with_health(self) -> Character:
        down = self.status in ("dying", "stable", "dead")
        return replace(
            self._character,
            wounds_lost=max(-MOST_WOUNDS, min(self.wounds_lost, MOST_WOUNDS)),
            non_lethal=self.non_lethal,
            conditions=self.conditions,
            stable=self.status == "stable",
            dead=self.status == "dead",
            luck_tested=self.luck_tested and down,
            rounds_dying=self.rounds_dying if down else 0,
            days_untreated=0 if (self.wounds_left or 0) > 1 else self._character.days_untreated,
            gears_spent=max(-99, min(99, self.gears_spent)),
            next_test=self.next_test,
            next_round=self.next_round,
        )

    def keep(self, character: Character, *, same_gear: bool = False) -> None:
        """Take a changed `character`. `same_gear` promises that only counts changed, such as shots or uses."""
        if same_gear:
            self.player._character = character
        else:
            self.player._read(character)

    def harm_to(self, companion: str, kind: CompanionKind) -> int:
        """The Wounds that one of their companions has lost, or 1 for a swarm that is repairing itself."""
        if kind == "animal":
            return next(each.wounds_lost for each in self._character.animals if each.id == companion)
        body = self._character.possession(companion)
        return int(body.recharging > 0) if kind == "swarm" else body.wounds_lost

    @property
    def gears(self) -> int:
        """Gears of Fate in hand."""
        return max(0, self.full_gears - self.gears_spent)

    @property
    def full_gears(self) -> int:
        """Those that it began the session with."""
        stats = self.stats
        if "gears" not in stats.kept:
            stats.kept["gears"] = stats.sheet.modifiers("gears").value if self.is_character and stats.sheet else None
        bonus: int | None = stats.kept["gears"]
        return 0 if bonus is None else self._starting_gears + bonus

    @property
    def sheet(self) -> Sheet:
        """A sheet for the rules of belongings: its stats' effects over the possessions as they are now."""
        known = self.player.stats.sheet
        assert known
        sheet = Sheet(self.character, self.catalogue, known.build)
        vars(sheet).update(in_force=known.in_force, facts=known.facts, in_hand=known.in_hand)
        vars(sheet).update(lasting=known.lasting, skills=known.skills)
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
            for each in block.attacks:
                if each.id == number[7:]:
                    return each.difficulty
            return self.printed("brawl") if number[7:] == UNARMED else None
        if hasattr(block, number):
            value: int | None = getattr(block, number)
            return value
        return next((score for skill, score in block.skills.items() if skill == number), self.printed("difficulty"))

    def adjustment(self, number: str | None) -> int:
        """What the Narrator adds to a number of a character's sheet, for this fight."""
        return self.adjustments.get(number, 0) if number else 0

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
        return self._full_wounds

    @property
    def wounds_left(self) -> int | None:
        full = self.wounds
        return None if full is None else max(0, full - self.wounds_lost)

    @property
    def endurance(self) -> int:
        """As many rounds as their Resistance. A stat block's is what its Difficulty leaves over an average die."""
        if self.stat_block:
            return max(1, self.number("resistance") - AVERAGE_DIE)
        return max(1, self.player._base_sheet().skills["resistance"].value)

    @property
    def gravely_wounded(self) -> bool:
        return self.is_character and is_grave(self.wounds_left or 0, self.non_lethal)

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    def status_by_wounds(self, *, stable: bool = False) -> Status:
        """The status that its Wounds give it (pp. 118-120)."""
        left = self.wounds_left or 0
        if left == 0 and not self.last_stand and not (self.standing and "defers-dying" in self.stats.rules):
            return "out" if not self.is_character else "stable" if stable else "dying"
        return "knocked-out" if 0 < left <= self.non_lethal else "standing"

    def set_posture(self, posture: Posture, on: bool) -> None:
        if on != (posture in self.postures):
            self.postures = (*self.postures, posture) if on else tuple(p for p in self.postures if p != posture)


def _kept_for(catalogue: Catalogue, *source: object) -> dict[Any, Any]:
    """The stats of one block or one build of a character. Holding on to its parts keeps their ids from being reused."""
    key = (id(catalogue), *map(id, source))
    if key not in _kept:
        if len(_kept) >= _MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[key] = ((catalogue, source), {})
    return _kept[key][1]
