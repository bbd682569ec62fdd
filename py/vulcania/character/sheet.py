"""A character's numbers as they stand now, each as a list of reasons (pp. 45-46)."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.conditions import GRAVELY_WOUNDED, Condition
from vulcania.catalogue.effects import Score
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.catalogue.in_force import InForce, Source
from vulcania.catalogue.vocabulary import Fact, Rule, Selector
from vulcania.character.build import Build, built_from
from vulcania.character.character import HANDS, MOST_WOUNDS, Character, Possession
from vulcania.character.hands import hands_facts, weapon_facts
from vulcania.core.replacing import replace
from vulcania.core.skills import Indicator, Skill
from vulcania.dice.total import Term, Total

T = TypeVar("T", bound=Weapon | Armor | Item, covariant=True)

# The Skill that each rolled Tactical Indicator starts from.
ROLLED_WITH: dict[Indicator, Skill] = {"initiative": "discipline", "dodge": "reflexes", "evade": "luck"}


class Owned(NamedTuple, Generic[T]):
    possession: Possession
    entry: T


class Sheet:
    """A character's numbers as they stand.

    Worked out as it is asked for, and kept. Make a new one when the character changes.
    """

    def __init__(self, character: Character, catalogue: Catalogue, build: Build | None = None) -> None:
        """Pass the earlier sheet's `build` when only equipment, Wounds or conditions have changed."""
        self.character = character
        self.build = build or Build(character, catalogue.with_homebrew(character.homebrew))
        self.catalogue = self.build.catalogue

    def updated(self, character: Character, catalogue: Catalogue) -> "Sheet":
        """The sheet of the character as changed since, without working out again what the change cannot reach."""
        if built_from(character) != built_from(self.character):
            return Sheet(character, catalogue)
        build = copy(self.build)
        build.character = character
        sheet = Sheet(character, catalogue, build)
        if character.equipment == self.character.equipment:
            sheet.lasting, sheet.skills, sheet.wounds = self.lasting, self.skills, self.wounds
        return sheet

    def rested(self) -> "Sheet":
        """The same character unhurt, with no conditions and empty hands."""
        stowed = (replace(each, place="carried") if each.place in HANDS else each for each in self.character.equipment)
        fresh = replace(self.character, wounds_lost=0, non_lethal=0, conditions=(), equipment=tuple(stowed))
        return Sheet(fresh, self.catalogue, self.build)

    @cached_property
    def missing(self) -> list[str]:
        """Ids that the character names and the catalogue lacks."""
        character, catalogue = self.character, self.catalogue
        return [
            *self.build.missing,
            *(each.item for each in character.equipment if each.item not in catalogue.equipment),
            *(each.condition for each in character.conditions if each.condition not in catalogue.conditions),
            *(each.creature for each in character.animals if each.creature not in catalogue.adversaries),
        ]

    # Equipment

    @cached_property
    def owned(self) -> list[Owned[Weapon | Armor | Item]]:
        found = ((each, self.catalogue.equipment.get(each.item)) for each in self.character.equipment)
        return [Owned(possession, entry) for possession, entry in found if entry]

    @cached_property
    def weapons(self) -> list[Owned[Weapon]]:
        """Those owned, then those that are part of the body, whose possession id is the weapon's own id."""
        natural = [getattr(entry, "weapon", "") for entries in self.build.entries.values() for entry in entries]
        return [
            *(Owned(possession, entry) for possession, entry in self.owned if isinstance(entry, Weapon)),
            *(
                Owned(Possession(id=id, item=id), weapon)
                for id in natural
                if (weapon := self.catalogue.weapons.get(id)) and ("has-swarm" not in weapon.when or self.has_swarm)
            ),
        ]

    @cached_property
    def has_swarm(self) -> bool:
        ready = (entry for possession, entry in self.owned if not (possession.broken or possession.recharging))
        return any(isinstance(entry, Item) and entry.repair_minutes for entry in ready)

    @cached_property
    def wielded(self) -> list[Owned[Weapon]]:
        return [each for each in self.weapons if each.possession.place in HANDS and not each.possession.broken]

    @cached_property
    def in_hand(self) -> list[str]:
        return [each.possession.id for each in self.wielded]

    @cached_property
    def shield(self) -> Item | None:
        held = (entry for possession, entry in self.owned if possession.place in HANDS and not possession.broken)
        return next((entry for entry in held if isinstance(entry, Item) and entry.category == "shield"), None)

    @cached_property
    def armor(self) -> Armor | None:
        worn = (entry for possession, entry in self.owned if possession.place == "worn" and not possession.broken)
        return next((entry for entry in worn if isinstance(entry, Armor)), None)

    # Effects

    @cached_property
    def lasting(self) -> InForce:
        """The effects of everything but conditions."""
        background = [Source(entry) for entries in self.build.entries.values() for entry in entries]
        for possession, thing in self.owned:
            if isinstance(thing, Item) and thing.mends and possession.place == "worn" and not possession.broken:
                mended = next((source for source in background if source.entry.id == thing.mends), None)
                background = [source for source in background if source is not mended]
        return InForce([*background, *self._equipment_in_use()])

    def _equipment_in_use(self) -> Iterator[Source]:
        for possession, entry in self.weapons:
            if not possession.broken:
                yield Source(entry, possession.id, weapon=True)
        for possession, thing in self.owned:
            if isinstance(thing, Weapon) or possession.broken:
                continue
            if possession.fitted_to:
                if any(possession.fitted_to == each.possession.id for each in self.weapons):
                    yield Source(thing, possession.fitted_to, weapon=True)
            elif isinstance(thing, Item) and thing.category == "ammunition":
                guns = (each.possession.id for each in self.weapons if each.possession.loaded == thing.id)
                yield from (Source(thing, gun, weapon=True) for gun in guns)
            elif possession.place != "carried" or (isinstance(thing, Item) and _works_when_carried(thing)):
                yield Source(thing, possession.id)

    @cached_property
    def conditions(self) -> list[Condition]:
        """Those inflicted, those that follow from the Wounds left, and those that either brings along."""
        ids = [each.condition for each in self.character.conditions]
        ids += ["vulnerable"] * (self.dying or self.knocked_out or self.character.dead)
        ids += [GRAVELY_WOUNDED] * self.gravely_wounded
        found: dict[str, Condition] = {}
        for id in ids:
            if id not in found and id not in self.lasting.immunities and (entry := self.catalogue.conditions.get(id)):
                found[id] = entry
                ids += entry.includes
        return [*found.values()]

    @cached_property
    def in_force(self) -> InForce:
        return InForce([*self.lasting.sources, *map(Source, self.conditions)]) if self.conditions else self.lasting

    @cached_property
    def facts(self) -> dict[Fact, bool]:
        """What the sheet knows for a roll that is no attack: a weapon's fact holds if it does for either hand."""
        weapons = [each.entry for each in self.wielded]
        each_hand = [weapon_facts(weapon) for weapon in weapons] or [weapon_facts(None)]
        return {
            **{fact: any(hand[fact] for hand in each_hand) for fact in each_hand[0]},
            **hands_facts(weapons, self.shield is not None),
            "not-surprised": all(condition.id != "surprised" for condition in self.conditions),
            "markonist": self.lasting.rule("uses-markon-weapons", {}) is not None,
            "gizmo-trained": self.lasting.rule("uses-gizmos", {}) is not None,
            "has-swarm": self.has_swarm,
            "drives": self.build.has("proficiencies", "driving"),
            "handles-animals": any(self.build.has("proficiencies", id) for id in ("riding", "training-animals")),
        }

    def modifiers(self, of: Selector) -> Total:
        return Total(terms=tuple(self.in_force.terms(of, self.facts, self.in_hand)))

    def has_rule(self, rule: Rule) -> bool:
        return self.in_force.rule(rule, self.facts, self.in_hand) is not None

    # Numbers

    @cached_property
    def skills(self) -> dict[Skill, Total]:
        """Each Skill's score."""
        skills = dict(self.build.scores)
        for source, _, change in self.lasting.all(Score):
            skills[change.skill] = Total(
                terms=(*skills[change.skill].terms, Term(name=source.entry.name, value=change.value))
            )
        return skills

    def indicator(self, indicator: Indicator) -> Total:
        """A Tactical Indicator. Dodge is before the Defense of weapon and shield."""
        if indicator == "wounds":
            return self.wounds
        if indicator == "movement":
            return self.movement
        skill = ROLLED_WITH[indicator]
        base = Term(name=skill.title(), value=self.skills[skill].value)
        return self._encumbered(Total(terms=(base, *self.modifiers(indicator).terms)))

    @cached_property
    def wounds(self) -> Total:
        """Wounds at full. Homebrew cannot take the last, as nobody could then be healed."""
        half = Term(name="Half Resistance, rounded up", value=ceil(self.skills["resistance"].value / 2))
        total = Total(terms=(Term(name="Base", value=3), half, *self.lasting.terms("wounds", {})))
        return total.plus("Never below 1", max(0, 1 - total.value)).at_most(MOST_WOUNDS)

    @cached_property
    def full_wounds(self) -> int:
        return self.wounds.value

    @cached_property
    def movement(self) -> Total:
        half = Term(name="Half Dexterity, rounded up", value=ceil(self.build.attributes["dexterity"].value / 2))
        terms = self.modifiers("movement").terms
        if self.shield and self.has_rule("no-shield-penalty"):
            terms = tuple(term for term in terms if term.entry != self.shield.id or term.value > 0)
        total = self._encumbered(Total(terms=(Term(name="Base", value=3), half, *terms)))
        return hampered(total, self.in_force, self.facts)

    @cached_property
    def defense(self) -> Total:
        """Added to a Dodge: the best wielded weapon's Defense, and the shield's (p. 130).

        Martial Arts count as wielded while no weapon is (p. 99).
        """
        weapons = [each.entry for each in self.wielded]
        if not weapons and self.has_rule("armed-when-unarmed"):
            trained = {getattr(art, "weapon", "") for art in self.build.entries.get("arts", ())}
            weapons = [entry for _, entry in self.weapons if entry.id in trained and entry.family == "unarmed"]
        best = max(weapons, key=lambda weapon: weapon.defense, default=None)
        total = Total().plus(best.name, best.defense) if best else Total()
        return total.plus(self.shield.name, self.shield.defense) if self.shield else total

    @cached_property
    def damage_reduction(self) -> Total:
        total = self.modifiers("damage-reduction")
        if self.armor is None or self.has_rule("armor-ruined"):
            return total
        return total.plus(self.armor.name, self.armor.damage_reduction)

    def _encumbered(self, total: Total) -> Total:
        return total.plus(f"{self.armor.name} Encumbrance", -self.armor.encumbrance) if self.armor else total

    def gears(self, starting: int) -> int:
        """Gears of Fate in hand, at a table that starts each player with `starting`."""
        return max(0, starting + self.modifiers("gears").value - self.character.gears_spent)

    # Health (p. 120)

    @property
    def wounds_left(self) -> int:
        return max(0, self.wounds.value - self.character.wounds_lost)

    @property
    def gravely_wounded(self) -> bool:
        return is_grave(self.wounds_left, self.character.non_lethal)

    @property
    def dying(self) -> bool:
        """Whether they are at 0 Wounds, stable or not, unless a drug keeps them on their feet."""
        if self.wounds_left:
            return False
        inflicted = (self.catalogue.conditions.get(each.condition) for each in self.character.conditions)
        return InForce(Source(entry) for entry in inflicted if entry).rule("defers-dying", {}) is None

    @property
    def knocked_out(self) -> bool:
        return 0 < self.wounds_left <= self.character.non_lethal

    @property
    def awake(self) -> bool:
        """Neither dead, nor senseless from Wounds."""
        return not (self.character.dead or self.dying or self.knocked_out)

    @property
    def rounds_to_live(self) -> int:
        """Turns until a Dying character dies: their Resistance, less those gone by."""
        return max(1, self.skills["resistance"].value - self.character.rounds_dying)


def is_grave(wounds_left: int, non_lethal: int) -> bool:
    """Whether a character is Gravely Wounded: down to their last Wound, by either kind of damage (p. 120)."""
    return 0 < wounds_left <= non_lethal + 1


def hampered(movement: Total, in_force: InForce, facts: dict[Fact, bool]) -> Total:
    """Movement after the rules that double, cut, fix or stop it. Fractions round up."""
    movement = movement.plus("Never below 0", max(0, -movement.value))
    if held := in_force.rule("double-movement", facts):
        movement = movement.plus(held.source.entry.name, movement.value)
    if held := in_force.rule("half-movement", facts):
        movement = movement.plus(held.source.entry.name, ceil(movement.value / 2) - movement.value)
    if held := in_force.rule("quarter-movement", facts):
        movement = movement.plus(held.source.entry.name, ceil(movement.value / 4) - movement.value)
    if held := in_force.rule("fixed-movement", facts):
        movement = movement.plus(held.source.entry.name, min(0, held.effect.amount - movement.value))
    if held := in_force.rule("no-movement", facts):
        movement = movement.plus(held.source.entry.name, -movement.value)
    return movement


def _works_when_carried(item: Item) -> bool:
    return not item.worn and item.category not in ("shield", "array", "graft")
