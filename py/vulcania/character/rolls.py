"""The Tests a character can make, with every modifier that could apply."""

from collections.abc import Collection

from vulcania.catalogue.equipment import Weapon
from vulcania.catalogue.in_force import Facts, InForce, Source
from vulcania.catalogue.vocabulary import Fact, Selector
from vulcania.character.character import HANDS
from vulcania.character.hands import hands_facts, weapon_facts
from vulcania.character.sheet import ROLLED_WITH, Owned, Sheet
from vulcania.core.skills import ATTRIBUTE_OF, Indicator, Skill
from vulcania.dice.tests import Test
from vulcania.dice.total import Term, Total


def skill_test(sheet: Sheet, skill: Skill, facts: Facts | None = None) -> Test:
    return _test(sheet, skill.title(), skill, skill, {**sheet.facts, **(facts or {})}, sheet.in_hand)


def indicator_test(sheet: Sheet, indicator: Indicator, facts: Facts | None = None, skill: Skill | None = None) -> Test:
    """Initiative, Evade, or a Dodge with the Defense of what is in hand. `skill` replaces the usual one."""
    known = {**sheet.facts, **(facts or {})}
    test = _test(sheet, indicator.title(), skill or ROLLED_WITH[indicator], indicator, known, sheet.in_hand)
    if sheet.armor:
        test = test.plus(f"{sheet.armor.name} Encumbrance", -sheet.armor.encumbrance)
    for term in sheet.defense.terms if indicator == "dodge" else ():
        test = test.plus(f"{term.name} Defense", term.value)
    return test


def attack_facts(sheet: Sheet, weapon: Owned[Weapon] | None) -> dict[Fact, bool]:
    """What the sheet knows about an attack. A stowed weapon is taken as drawn on its own."""
    facts = sheet.facts | weapon_facts(weapon.entry if weapon else None)
    if weapon and weapon.possession.place not in HANDS:
        facts |= hands_facts([weapon.entry], sheet.shield is not None and not weapon.entry.two_handed)
    return facts


def attack_test(
    sheet: Sheet, weapon: Owned[Weapon] | None, facts: Facts | None = None, skill: Skill | None = None
) -> Test:
    """An attack with a weapon or with bare hands. `skill` replaces the weapon's, as Brawl does for a stun."""
    known = {**attack_facts(sheet, weapon), **(facts or {})}
    if weapon is None:
        return _test(sheet, "Unarmed", skill or "brawl", "attack", known, ())
    entry = weapon.entry
    if known["thrown"] and sheet.in_force.rule("throws-with-handicraft", known):
        skill = skill or "handicraft"
    untrained = bool(entry.proficiency) and not sheet.build.has("proficiencies", entry.proficiency)
    untrained |= entry.family == "markon" and entry.form != "thrown" and not known["markonist"]  # p. 78
    fumbles = InForce([Source(entry)]).rule("fumbles-untrained", known) if untrained else None
    test = _test(sheet, entry.name, skill or entry.skill, "attack", known, [weapon.possession.id])
    return Test(
        name=test.name,
        who=test.who,
        skill=test.skill,
        bonus=test.bonus.plus("Handling", entry.handling),
        unproficient=untrained,
        catastrophe_up_to=fumbles.effect.amount if fumbles else 1,
    )


def _test(sheet: Sheet, name: str, skill: Skill, of: Selector, facts: Facts, using: Collection[str]) -> Test:
    score = Term(name=skill.title(), value=sheet.skills[skill].value)
    modifiers = sheet.in_force.terms(of, facts, using, also=(skill, ATTRIBUTE_OF[skill], "test"))
    bonus = Total(terms=(score, *modifiers)).plus("Carried over", sheet.character.next_test)
    foil = sheet.in_force.rule("senses-fail", facts) if of == "senses" else None
    foiled_by = foil.source.entry.name if foil else ""
    return Test(name=name, who=sheet.character.name, skill=skill, bonus=bonus, foiled_by=foiled_by)
