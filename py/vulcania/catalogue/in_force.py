"""The effects that someone has right now, and the questions the rules ask of them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Effect, Exemption, Feature, Immunity, Modifier, Opportunity
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.vocabulary import Fact, Rule, Selector, Trigger
from vulcania.core.skills import SKILLS
from vulcania.dice.total import Term

E = TypeVar("E", bound=Effect)

Facts = Mapping[Fact, bool]
"""What is known. A fact that is left out is for the player to say."""

_PHRASES: dict[Fact, str] = {
    "melee": "in melee",
    "ranged": "at range",
    "firearm": "with a firearm",
    "pistol": "with a pistol",
    "rifle": "with a rifle",
    "thrown": "with a thrown weapon",
    "shield": "with a shield",
    "empty-hands": "with empty hands",
    "one-small-melee": "with one small melee weapon",
    "one-medium-sword": "with one medium sword",
    "two-medium-melee": "with two medium melee weapons",
    "large-melee": "with a large melee weapon",
    "pistol-and-melee": "with a pistol and a melee weapon",
    "medium-and-shield": "with a medium weapon and a shield",
    "has-swarm": "with a swarm of Nanodrones that is fit to act",
    "drives": "with Proficiency in Driving",
    "handles-animals": "with Proficiency in Riding or Training Animals",
    "loaded-firearm": "with a loaded firearm",
    "aimed": "after aiming",
    "within-3": "within 3 cubitus",
    "single-opponent": "against a single opponent",
    "sworn-enemy": "against your sworn enemy",
}


def phrase(facts: Iterable[Fact]) -> str:
    return ", ".join(_PHRASES.get(fact, fact.replace("-", " ")) for fact in facts)


class Source(NamedTuple):
    """An entry that someone has. `possession` is the id of the thing that brings it, for equipment."""

    entry: Entry
    possession: str = ""
    weapon: bool = False
    """It is a weapon or fitted to one, so it counts only for rolls with that possession."""


class Held(NamedTuple, Generic[E]):
    """One effect, with where it comes from."""

    source: Source
    feature: Feature
    effect: E

    @property
    def key(self) -> str:
        """Identifies the feature, for a toggle, a tap or a once-a-session tally."""
        return f"{self.source.entry.id}/{self.feature.id}"

    @property
    def name(self) -> str:
        """What players call it: a thing or a condition by its own name, anything learned by the feature's."""
        entry = self.source.entry
        return entry.name if self.source.possession or isinstance(entry, Condition) else self.feature.name

    @property
    def when(self) -> tuple[Fact, ...]:
        own: tuple[Fact, ...] = getattr(self.effect, "when", ())
        return self.source.entry.when + own

    def holds(self, facts: Facts) -> bool:
        return all(facts.get(fact) for fact in self.when)

    def may_hold(self, facts: Facts) -> bool:
        return all(facts.get(fact, True) for fact in self.when)

    def goes_with(self, using: Collection[str]) -> bool:
        return not self.source.weapon or self.source.possession in using


class InForce:
    """The effects that someone has. `using`, in each question, lists the possessions that the roll is made with."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.sources = tuple(sources)
        self._by_type: dict[type, list[Held[Any]]] = {}
        for source in self.sources:
            for feature in source.entry.features:
                for effect in feature.effects:
                    self._by_type.setdefault(type(effect), []).append(Held(source, feature, effect))

    def all(self, kind: type[E]) -> list[Held[E]]:
        return self._by_type.get(kind, [])

    @cached_property
    def immunities(self) -> frozenset[str]:
        return frozenset(condition for held in self.all(Immunity) for condition in held.effect.conditions)

    def rule(self, rule: Rule, facts: Facts, using: Collection[str] = ()) -> Held[Exemption] | None:
        """The effect that changes this rule for the holder, if one does; of several, the one with most."""
        found = [held for held in self._rules.get(rule, ()) if held.holds(facts) and held.goes_with(using)]
        return max(found, key=lambda held: held.effect.amount) if found else None

    @cached_property
    def _rules(self) -> dict[Rule, list[Held[Exemption]]]:
        rules: dict[Rule, list[Held[Exemption]]] = {}
        for held in self.all(Exemption):
            rules.setdefault(held.effect.rule, []).append(held)
        return rules

    def opportunities(self, trigger: Trigger, facts: Facts, using: Collection[str] = ()) -> list[Held[Opportunity]]:
        return [
            held
            for held in self.all(Opportunity)
            if trigger in held.effect.triggers and held.may_hold(facts) and held.goes_with(using)
        ]

    def terms(
        self, of: Selector, facts: Facts, using: Collection[str] = (), also: Collection[Selector] = ()
    ) -> Iterator[Term]:
        """The modifiers to `of`. Those to `also`, such as the Skill behind an attack, count unless they ask."""
        seen: set[tuple[str, int]] = set()
        counted: set[tuple[str, int]] = set()
        wanted = {of, *also}
        for held in self.all(Modifier):
            modifier = held.effect
            if wanted.isdisjoint(modifier.to):
                continue
            if modifier.ask and of not in (*modifier.to, *SKILLS) and "test" not in modifier.to:
                continue
            if not held.goes_with(using) and (of == "attack" or not modifier.ask):
                continue
            if (held.key, id(modifier)) in seen or (held.key, modifier.value) in counted:
                continue  # two of one item give its bonus once, and so does a feature that fits in two ways
            seen.add((held.key, id(modifier)))
            term = _term(held, facts)
            if term.on and not term.toggle:
                counted.add((held.key, modifier.value))
            yield term


def _term(held: Held[Modifier], facts: Facts) -> Term:
    modifier = held.effect
    term = partial(Term, id=held.key, entry=held.source.entry.id, name=held.name, value=modifier.value)
    if unmet := [fact for fact in held.when if not facts.get(fact, True)]:
        return term(on=False, note=f"only {phrase(unmet)}")
    unknown = [fact for fact in held.when if fact not in facts]
    if not (modifier.ask or unknown):
        return term()
    note = ", ".join(filter(None, [modifier.ask, phrase(unknown)]))
    toggle = f"{held.key}/{held.feature.effects.index(modifier)}"
    return term(on=modifier.usually, note=note, toggle=toggle, topics=modifier.topics)
