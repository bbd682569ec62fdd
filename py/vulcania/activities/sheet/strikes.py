"""An attack on a foe who is on the Narrator's paper: its Test, its damage, and what it does to the weapon."""

from dataclasses import dataclass, replace
from functools import cached_property

from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.bars import DamageBar, attack_bar, bar_for, has_bar
from vulcania.catalogue.effects import Response
from vulcania.catalogue.equipment import Item, Weapon
from vulcania.catalogue.held_doses import DOSE, contents, holding
from vulcania.catalogue.in_force import InForce
from vulcania.catalogue.vocabulary import Fact, Rule
from vulcania.character.hands import weapon_facts
from vulcania.character.inventory import ammunition
from vulcania.character.inventory.companions import companion, companion_test
from vulcania.character.rolls import attack_facts, attack_test
from vulcania.character.sheet import Owned, Sheet
from vulcania.character.state import cure
from vulcania.character.tasks import Result, Task
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import Term, Total

# What only the player can tell of an attack. The ones that give Combat Advantage are in Table 4.3.
MELEE_FACTS: tuple[Fact, ...] = ("charging", "non-lethal")
RANGED_FACTS: tuple[Fact, ...] = ("aimed", "within-3")
ADVANTAGEOUS: tuple[Fact, ...] = ("charging", "within-3")


@dataclass(frozen=True)
class Strike(Task):
    """`weapon` is a possession, an animal's attack, "unarmed" or "improvised"."""

    weapon: str
    companion: str = ""
    facts: frozenset[Fact] = frozenset()
    judged = False

    def of(self, sheet: Sheet) -> "Blow":
        return Blow(sheet, self)

    def test(self, sheet: Sheet) -> Test:
        return self.of(sheet).test

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        blow = self.of(sheet)
        weapon = blow.weapon
        if weapon is None or all(each.id != weapon.possession.id for each in sheet.character.equipment):
            return Result(sheet.character)
        name = weapon.entry.name
        character = ammunition.fire(sheet, weapon, blow.shots)
        if blow.dose:
            character = cure(character, holding(DOSE, blow.dose.id))
        if roll.die == 12 and blow.rule("overloads") is not None:
            line = f"The {name} overloads: its area doubles, and it is now empty (p. 151)."
            return Result(ammunition.empty(character, weapon), (line,))
        if not roll.catastrophic:
            return Result(character)
        from vulcania.activities.sheet.openings import mishap  # it needs the interpreter, which a plain roll does not

        return mishap(Sheet(character, sheet.catalogue, sheet.build), blow, dice)


class Blow:
    """A strike, as one character would deal it now."""

    def __init__(self, sheet: Sheet, strike: Strike) -> None:
        self.sheet, self.strike = sheet, strike
        self.companion = companion(sheet, strike.companion) if strike.companion else None
        weapons = self.companion.weapons if self.companion else sheet.weapons
        self.weapon: Owned[Weapon] | None = next((w for w in weapons if w.possession.id == strike.weapon), None)
        self.block = self.companion.entry if self.companion and isinstance(self.companion.entry, Adversary) else None
        attacks = self.block.attacks if self.block else ()
        self.attack: Attack | None = next((each for each in attacks if each.id == strike.weapon), None)
        if not (self.weapon or self.attack or strike.weapon in ("unarmed", "improvised")):
            raise Refusal(f"{sheet.character.name} no longer has that weapon.")
        self.using = [strike.weapon]
        self.improvised = -2 if strike.weapon == "improvised" else None
        """The modifier to Brawl, for a blow with something that has no profile for it (p. 131)."""
        self.doubles_in_melee = False
        if self.weapon and self.weapon.entry.ranged:
            possession, entry = self.weapon
            club = ammunition.own_rule(entry, "strikes-in-melee")
            blade = sheet.catalogue.weapons.get(entry.in_melee)
            self.doubles_in_melee = bool(club or blade)
            if self.doubles_in_melee and "melee" in strike.facts:
                self.weapon = Owned(replace(possession, jammed=False, shots_fired=0), blade) if blade else None
                self.improvised = club.amount if club else None
        self.in_force: InForce = self.companion.in_force if self.companion else sheet.in_force
        self.ranged = self.weapon.entry.ranged if self.weapon else bool(self.attack and self.attack.ranged)

    @cached_property
    def _given(self) -> dict[Fact, bool]:
        if self.companion:
            return weapon_facts(self.weapon.entry if self.weapon else None)
        return attack_facts(self.sheet, self.weapon)

    @cached_property
    def askable(self) -> list[Fact]:
        """The facts to ask the player for."""
        asked: list[Fact] = (
            [*RANGED_FACTS] if self.ranged else [*MELEE_FACTS[: 1 if self.companion or not self.weapon else 2]]
        )
        asked += ["melee"] if self.doubles_in_melee else []
        unload = self.in_force.rule("may-unload", self._given, self.using)
        loaded = ammunition.shots_left(self.weapon) if self.weapon else None
        return [*asked, "unloading"] if unload and (loaded or 0) >= unload.effect.amount else asked

    @cached_property
    def facts(self) -> dict[Fact, bool]:
        possible: tuple[Fact, ...] = (*MELEE_FACTS, *RANGED_FACTS, "unloading")
        return self._given | {fact: fact in self.strike.facts and fact in self.askable for fact in possible}

    def rule(self, rule: Rule) -> int | None:
        """Its amount, if the rule is in force for this blow."""
        held = self.in_force.rule(rule, self.facts, self.using)
        return held and held.effect.amount

    @property
    def shots(self) -> int | None:
        return ammunition.shots_left(self.weapon) if self.weapon and self.facts["unloading"] else None

    @cached_property
    def round(self) -> Item | None:
        """The special round or the Bomb that it fires."""
        loaded = ammunition.loaded_round(self.sheet, self.weapon) if self.weapon else None
        return loaded and loaded.entry

    @cached_property
    def injects(self) -> bool:
        """Its hit delivers a dose."""
        own = (held.effect for held in self.in_force.all(Response) if held.source.possession in self.using)
        return self.weapon is not None and any(step.do == "inject" for each in own for step in each.steps)

    @cached_property
    def dose(self) -> Item | None:
        """The one that was synthesized last."""
        made = (contents(each.condition, DOSE) for each in reversed(self.sheet.character.conditions) if self.injects)
        return next(filter(None, map(self.sheet.catalogue.items.get, made)), None)

    @property
    def payload(self) -> Item | None:
        return self.launches or self.dose

    def require_ready(self, *, waived: bool = False) -> None:
        if self.weapon:
            ammunition.require_ready(self.sheet, self.weapon)
            prone = any(condition.id == "prone" for condition in self.sheet.conditions)
            if prone and self.rule("not-prone-or-engaged") is not None and not waived:
                raise Refusal(f"The {self.weapon.entry.name} cannot be shot while Prone.", 141, waivable=True)
            if self.injects and not (self.dose or waived):
                reason = f"The {self.weapon.entry.name} holds no dose: Synthesize one first, under Actions."
                raise Refusal(reason, self.weapon.entry.page, waivable=True)

    @cached_property
    def test(self) -> Test:
        if self.companion:
            test = companion_test(self.sheet, self.companion, weapon=self.weapon, facts=self.facts)
            test = replace(test, name=f"{self.companion.name}: {self.attack.name}") if self.attack else test
        elif self.facts["non-lethal"]:
            test = attack_test(self.sheet, self.weapon, self.facts, "brawl")
            test = test.plus("Non-lethal", -2 if self.rule("no-non-lethal-penalty") is None else 0)
        else:
            test = attack_test(self.sheet, self.weapon, self.facts)
        if self.improvised is not None:
            test = replace(test, name="Improvised weapon").plus("Improvised", self.improvised)
        return test.plus("Aim", int(self.facts["aimed"]))

    @property
    def non_lethal(self) -> bool:
        return self.facts["non-lethal"] or self.strike.weapon == "unarmed"

    @property
    def piercing(self) -> bool:
        profile = self.weapon.entry if self.weapon else self.attack
        return bool(profile and profile.piercing) or self.rule("piercing") is not None

    @property
    def launches(self) -> Item | None:
        return self.round if self.round and self.round.category == "bomb" else None

    @cached_property
    def bar(self) -> DamageBar | None:
        catalogue = self.sheet.catalogue
        if self.block and self.attack:
            return attack_bar(catalogue, self.block, self.attack) if has_bar(self.attack) else None
        if not self.weapon or not has_bar(self.weapon.entry) or self.non_lethal or self.launches:
            return None
        return bar_for(catalogue, self.round.id if self.round and self.round.area else self.weapon.entry.id)

    def cell(self, die: int) -> int:
        """Where the bar is read. An animal's runs the other way, being printed for the defender's die."""
        return 13 - die if self.attack else min(12, die + (self.rule("bar-shift") or 0))

    def damage(self, roll: Roll, *, advantage: bool = False) -> Total:
        """Dealt by a hit, before the foe's Damage Reduction."""
        profile = self.weapon.entry if self.weapon else self.attack
        if self.bar:
            base = Term(name="Bar", value=self.bar.at(self.cell(roll.die)))
        elif profile and profile.fixed_damage is not None and not self.non_lethal:
            base = Term(name=profile.name, value=profile.fixed_damage)
        else:
            base = Term(
                name="Base", value=0 if self.launches else 1 + (self.strike.weapon == "unarmed" and roll.opportunity)
            )
        if not base.value:
            return Total(terms=(base,))
        total = Total(terms=(base, *self.in_force.terms("damage", self.facts, self.using)))
        total = total.plus("Overload", (self.rule("overloads") or 0) if roll.die == 12 else 0)
        return total.plus("Combat Advantage", int(advantage or self.has_advantage))

    @property
    def has_advantage(self) -> bool:
        return any(self.facts[fact] for fact in ADVANTAGEOUS) or self.rule("has-advantage") is not None
