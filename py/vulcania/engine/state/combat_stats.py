"""A combatant's effects and numbers in one state of health and gear. Each is worked out once and kept."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action, Exemption, Modifier, Opportunity, Response
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.catalogue.vocabulary import Fact, Rule, Selector
from vulcania.character.inventory.companions import Companion, companion_test, companions
from vulcania.character.rolls import attack_test, indicator_test, skill_test
from vulcania.character.sheet import ROLLED_WITH, Owned, Sheet
from vulcania.core.replacing import replace
from vulcania.core.skills import SKILLS, Skill
from vulcania.dice.tests import Test
from vulcania.dice.total import Total
from vulcania.engine.state.arms import Arm, block_arms, character_arms, weapon_arm

WIDEST_SWARM = 10
"""A limit of the app's own, which only homebrew can reach."""


class Unseen(NamedTuple):
    """A fact that only the table can tell, as the foe is on paper."""

    fact: Fact


Truths = frozenset[Fact | Unseen]
"""The facts that hold, or may, among those that a combatant's effects ask about."""


class CombatStats:
    """A character's has a `sheet` and an adversary's a `block`. A companion's has its master's `sheet`."""

    def __init__(
        self,
        catalogue: Catalogue,
        *,
        sheet: Sheet | None = None,
        block: Adversary | None = None,
        companion: Companion | None = None,
        conditions: Iterable[str] = (),
    ) -> None:
        self.catalogue, self.sheet, self.block, self.companion = catalogue, sheet, block, companion
        if sheet and not companion:
            self.conditions, self.in_force = sheet.conditions, sheet.in_force
            self.facts: Mapping[Fact, bool] = sheet.facts
            self.in_hand: Collection[str] = sheet.in_hand
        else:
            abilities = filter(None, (catalogue.abilities.get(id) for id in (block.abilities if block else ())))
            own = companion.in_force if companion else InForce(map(Source, [*filter(None, [block]), *abilities]))
            self.conditions = _with_included(catalogue, conditions, own.immunities)
            self.in_force = InForce([*own.sources, *map(Source, self.conditions)])
            self.facts, self.in_hand = {}, ()
        self.suffers = frozenset(condition.id for condition in self.conditions)
        self.rules: dict[Rule, list[Held[Exemption]]] = {}
        for rule in self.in_force.all(Exemption):
            if getattr(rule.source.entry, "category", "") != "ammunition":  # it counts only when it is fired
                self.rules.setdefault(rule.effect.rule, []).append(rule)
        self.responses: dict[str, list[Held[Response]]] = {}
        for response in self.in_force.all(Response):
            if getattr(response.source.entry, "category", "") != "remote":  # a blow to the swarm, not to its owner
                self.responses.setdefault(response.effect.on, []).append(response)
        asking: list[Held[Any]] = [
            held for kind in (Modifier, Exemption, Opportunity, Action, Response) for held in self.in_force.all(kind)
        ]
        self.needs: frozenset[Fact] = frozenset(fact for held in asking for fact in held.when)
        self.modified = frozenset(to for held in self.in_force.all(Modifier) for to in held.effect.to)
        self.kept: dict[Any, Any] = {}
        self._tests: dict[tuple[str, Truths, str | None, Skill | None], Test] = {}

    def known(self, truths: Truths) -> dict[Fact, bool]:
        return {fact: fact in truths for fact in self.needs if Unseen(fact) not in truths}

    def modifiers(self, of: Selector, truths: Truths, using: tuple[str, ...] = (), *, test: bool = False) -> Total:
        """With `test`, those to every Test count too."""
        key = (of, truths, using, test)
        if key not in self.kept:
            also: list[Selector] = ["test"] if test else []
            terms = self.in_force.terms(of, self.known(truths), using or self.in_hand, also=also)
            self.kept[key] = Total(terms=tuple(terms))
        total: Total = self.kept[key]
        return total

    def test(self, subject: str, truths: Truths, arm: Arm | None = None, skill: Skill | None = None) -> Test:
        """A Skill, a rolled Tactical Indicator or with `arm` an attack. `skill` replaces the usual one."""
        key = (subject, truths, arm.id if arm else None, skill)
        if key not in self._tests:
            self._tests[key] = self._test(subject, truths, arm, skill)
        return self._tests[key]

    def _test(self, subject: str, truths: Truths, arm: Arm | None, skill: Skill | None) -> Test:
        assert self.sheet
        sheet, facts = self.sheet, self.known(truths)
        owned = None
        if arm and arm.weapon and arm.brawl is None and arm.possession:
            weapons = self.companion.weapons if self.companion else sheet.weapons
            owned = Owned(next(each.possession for each in weapons if each.possession.id == arm.possession), arm.weapon)
        indicator = next((each for each in ROLLED_WITH if each == subject), None)
        rolled = skill or (ROLLED_WITH[indicator] if indicator else next((s for s in SKILLS if s == subject), "brawl"))
        if self.companion:
            test = companion_test(sheet, self.companion, rolled, owned, facts)
            own = InForce(map(Source, self.conditions)).terms(
                indicator or ("attack" if arm else rolled), facts, also=["test"]
            )
            name = f"{self.companion.name}: {arm.name if arm else subject.title()}"
            return replace(test, name=name, bonus=Total(terms=(*test.bonus.terms, *own)))
        if arm:
            return replace(attack_test(sheet, owned, facts, skill), name=arm.name).plus("Improvised", arm.brawl or 0)
        return indicator_test(sheet, indicator, facts, skill) if indicator else skill_test(sheet, rolled, facts)

    @cached_property
    def arms(self) -> dict[str, Arm]:
        if self.block:
            arms = block_arms(self.catalogue, self.block)
        elif self.companion:
            arms = map(weapon_arm, self.companion.weapons)
        else:
            assert self.sheet
            arms = character_arms(self.sheet)
        return {arm.id: arm for arm in arms}

    @cached_property
    def powers(self) -> dict[str, Held[Action]]:
        """Every Action it could tap, by a key that stays the same whatever befalls it."""
        found = self.in_force.all(Action)
        if self.block:
            delivered = {item for attack in self.block.attacks for item in attack.delivers}
            things = map(self.catalogue.equipment.get, dict.fromkeys(self.block.equipment))
            gear = (Source(each, each.id) for each in things if isinstance(each, Item) and each.id not in delivered)
            found = [*found, *InForce(gear).all(Action)]
        return {feature_key(held): held for held in found}

    @cached_property
    def companion_ids(self) -> frozenset[str]:
        return frozenset(each.id for each in companions(self.sheet)) if self.sheet else frozenset()

    @cached_property
    def toggles(self) -> list[Held[Modifier]]:
        """The modifiers to a fight's own rolls and numbers that only the table can judge."""
        fought = {"test", "attack", "damage", "dodge", "evade", "initiative", "movement"}
        return [held for held in self.in_force.all(Modifier) if held.effect.ask and fought & set(held.effect.to)]

    @cached_property
    def skill_toggles(self) -> list[Held[Modifier]]:
        """The other toggles, which bear on their Skill Tests, as those to Stealth do on hiding."""
        asking = (held for held in self.in_force.all(Modifier) if held.effect.ask and held not in self.toggles)
        return [*{feature_key(held): held for held in asking}.values()]

    @cached_property
    def spread(self) -> int:
        """The side of the square that it fills: more than 1 for a swarm (p. 351)."""
        return min(WIDEST_SWARM, max([1, *(held.effect.amount for held in self.rules.get("swarm", ()))]))

    @cached_property
    def bare_handed(self) -> bool:
        """Has nothing to parry with (p. 118). Teeth, claws and a drone's tools count as weapons."""
        if self.block or self.companion:
            return False
        return "armed-when-unarmed" not in self.rules and self.facts["unarmed"]


def feature_key(held: Held[Any]) -> str:
    """Names one effect of a feature, as a toggle's `Term` does."""
    effects = held.feature.effects
    return f"{held.key}/{effects.index(held.effect) if len(effects) > 1 else 0}"


def _with_included(catalogue: Catalogue, inflicted: Iterable[str], immunities: Collection[str]) -> list[Condition]:
    ids, found = [*inflicted], {}
    for id in ids:
        if id not in found and id not in immunities and (entry := catalogue.conditions.get(id)):
            found[id] = entry
            ids += entry.includes
    return [*found.values()]
