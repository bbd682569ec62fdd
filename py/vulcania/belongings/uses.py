"""Using an Action from the sheet: its Test, its price, and its steps on the one character who is here."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from vulcania.belongings import ammunition, doses, gizmos, stacks
from vulcania.belongings.companions import companion, companion_test, mind_touch_range, require_control
from vulcania.catalogue.effects import Action, Check
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held, InForce, phrase
from vulcania.character.character import Character
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import Result, Task, posed, told
from vulcania.combat import gear, powers
from vulcania.combat.alone import suffer, use_action
from vulcania.combat.wording import describe
from vulcania.dice.dice import Dice, RealDice
from vulcania.dice.tests import Roll, Test
from vulcania.names import title
from vulcania.refusal import Refusal

DOSES = ("mutagen", "toxin", "poison", "drug", "remedy", "vial")
INJECTED = ("mutagen", "toxin")


class Asking(NamedTuple):
    """What an Action must know first: a number, or one of these items, given as id and name."""

    text: str
    amounts: range = range(0)
    items: tuple[tuple[str, str], ...] = ()


def usable(in_force: InForce) -> list[Held[Action]]:
    """One that changes a roll already made is offered on that roll."""
    return [held for held in in_force.all(Action) if not _does(held, "last-test")]


def _does(held: Held[Action], deed: str) -> bool:
    return any(step.do == deed for step in held.effect.steps)


def _item(held: Held[Action]) -> Item | None:
    return held.source.entry if isinstance(held.source.entry, Item) else None


@dataclass(frozen=True)
class Use(Task):
    """`key` names the feature. `amount` and `item` answer its `question`."""

    key: str = ""
    possession: str = ""
    companion: str = ""
    amount: int = 0
    item: str = ""
    starting_gears: int = 0
    waived: bool = False

    def held(self, sheet: Sheet) -> Held[Action]:
        in_force = companion(sheet, self.companion).in_force if self.companion else sheet.in_force
        for held in usable(in_force):
            if (held.key, held.source.possession) == (self.key, self.possession):
                return held
        raise Refusal(f"{sheet.character.name} no longer has that.")

    def question(self, sheet: Sheet) -> Asking | None:
        held = self.held(sheet)
        plus = held.effect.test and held.effect.test.plus
        if _does(held, "inject") or _does(held, "synthesize"):
            owned = _does(held, "inject")
            found = (
                item
                for item in sheet.catalogue.items
                if item.category in INJECTED and (not owned or stacks.stack_of(sheet.character, item.id))
            )
            return Asking("Which dose?", items=tuple((item.id, item.name) for item in found))
        if plus == "targets":
            return Asking("How many are in its area?", range(10))
        if plus == "target-wounds-lost":
            return Asking("How many Wounds has the patient lost?", range(1, 13))
        if plus == "complexity" and not _does(held, "recharge"):
            return Asking("What is the thing's Complexity?", range(4, 22))
        return None

    def require_possible(self, sheet: Sheet) -> None:
        held, name = self.held(sheet), sheet.character.name
        item, question = _item(held), self.question(sheet)
        if question and not (question.amounts or question.items):
            raise Refusal(f"{name} carries no Mutagen or Toxin.", held.source.entry.page)
        if _does(held, "recharge"):
            gizmos.recharge(sheet.character, kick=True)
        if _does(held, "unjam"):
            ammunition.unjam(sheet.character)
        self.undecided(sheet)
        if self.waived:
            return
        if self.companion:
            require_control(sheet, companion(sheet, self.companion))
        if unmet := [fact for fact in held.when if not sheet.facts.get(fact, True)]:
            raise Refusal(f"{held.feature.name} works only {phrase(unmet)}.", held.source.entry.page, waivable=True)
        if item and item.category == "remote" and not sheet.has_rule("uses-remotes"):
            raise Refusal("Working a remote takes Academic Knowledge of Markonism.", 78, waivable=True)

    def is_rolled(self, sheet: Sheet) -> bool:
        held = self.held(sheet)
        item = _item(held)
        return held.effect.test is not None and not (item and doses.shrugs_off(sheet, item))

    def allows_gears(self, sheet: Sheet) -> bool:
        return not any(
            held.effect.test and held.effect.test.no_gears for held in usable(sheet.in_force) if held.key == self.key
        )

    def test(self, sheet: Sheet) -> Test:
        held = self.held(sheet)
        check, item = held.effect.test, _item(held)
        assert check
        if self.companion:
            test = companion_test(sheet, companion(sheet, self.companion), check.skill)
        else:
            test = skill_test(sheet, check.skill)
        name = f"{item.name}: {held.feature.name}" if item else held.feature.name
        about = item.category if item and item.category in DOSES else ""
        return posed(test, name, self._difficulty(sheet, held, check), about)

    def _difficulty(self, sheet: Sheet, held: Held[Action], check: Check) -> int | None:
        if check.difficulty is None or check.against:
            return None
        if check.plus == "own-wounds-lost":
            return check.difficulty + max(0, sheet.character.wounds_lost)
        if check.plus == "complexity" and (self.item or _does(held, "recharge")):
            thing = sheet.catalogue.items[self.item] if self.item else gizmos.out_of_pressure(sheet)[0].entry
            return check.difficulty + (thing.complexity or 0)
        return check.difficulty + self.amount

    def note(self, sheet: Sheet) -> str:
        held = self.held(sheet)
        check, item = held.effect.test, _item(held)
        notes = [held.feature.summary]
        if check and check.against:
            notes.append(f"The Difficulty is their {title(check.against)}.")
        if "mind-touched" in held.when:
            notes.append(f"Mind Touch reaches {mind_touch_range(sheet) or 0} cubitus.")
        if item and item.category == "bomb":
            reach = sheet.skills["strength"].value + sheet.modifiers("bomb-range").value
            notes.append(f"You throw {reach} cubitus; each one beyond adds 1 to the Difficulty (p. 165).")
        if item and doses.is_second_dose(sheet, item):
            notes.append(
                "A second dose: it works only on an Opportunity, a Failure knocks you out, and a 1 kills (p. 171)."
            )
        return " ".join(notes)

    def undecided(self, sheet: Sheet) -> Character:
        """It is paid for, whatever comes of it."""
        held = self.held(sheet)
        idle = held._replace(effect=replace(held.effect, test=None, steps=()))
        return self._run(sheet, idle, None, RealDice()).character

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        return self.perform(sheet, roll, dice)

    def perform(self, sheet: Sheet, roll: Roll | None, dice: Dice) -> Result:
        held = self.held(sheet)
        character, lines, _ = self._run(sheet, held, roll, dice)
        dose = stacks.stack_of(character, self.item)
        if dose and any(step.do == "inject" for step in powers.steps_for(held.effect, roll)):
            return administer(Sheet(character, sheet.catalogue, sheet.build), dose.id)
        return Result(character, lines or ("Nothing comes of it.",))

    def _run(self, sheet: Sheet, held: Held[Action], roll: Roll | None, dice: Dice) -> Result:
        return told(use_action(sheet, held, roll, dice, starting_gears=self.starting_gears, waived=self.waived))


@dataclass(frozen=True)
class Dosed(Use):
    """The dose in `item`, out of someone else's stock. A toxin has already found its mark."""

    def held(self, sheet: Sheet) -> Held[Action]:
        item = sheet.catalogue.items[self.item]
        if held := gear.action_of(item):
            return held
        raise Refusal(f"{item.name} declares nothing that the app can carry out.", item.page)

    def is_rolled(self, sheet: Sheet) -> bool:
        return sheet.catalogue.items[self.item].category != "toxin" and super().is_rolled(sheet)

    def _run(self, sheet: Sheet, held: Held[Action], roll: Roll | None, dice: Dice) -> Result:
        if sheet.catalogue.items[self.item].category == "toxin":
            return told(suffer(sheet, held.name, held.effect.steps, dice))
        handed = Sheet(stacks.add(sheet.character, sheet.catalogue, self.item), sheet.catalogue, sheet.build)
        return super()._run(handed, held, roll, dice)


def effects_on_another(sheet: Sheet, dose: Item) -> str:
    """What to tell whoever is given this dose, with what the giver's Arts add."""
    held = gear.action_of(dose)
    if held is None or held.effect.test is None:
        return f"{dose.name}: {dose.summary}"
    if dose.category == "toxin":
        return " ".join([f"{dose.name}.", *(describe(sheet.catalogue, step) for step in held.effect.steps)])
    difficulty = held.effect.test.difficulty or 0
    poisoner, biopsist = (sheet.in_force.rule(rule, sheet.facts) for rule in ("potent-poisons", "potent-mutagens"))
    if poisoner and dose.category == "poison":
        difficulty += poisoner.effect.amount
    line = f"{dose.name}: they Test Resistance against {difficulty}."
    if biopsist and dose.category == "mutagen":
        line += (
            f" If willing, they may take {difficulty + biopsist.effect.amount} and count a Success as an Opportunity."
        )
    return line


def administer(sheet: Sheet, possession_id: str) -> Result:
    dose = sheet.catalogue.items[sheet.character.possession(possession_id).item]
    return Result(stacks.consume(sheet.character, possession_id), (effects_on_another(sheet, dose),))


@dataclass(frozen=True)
class Unjam(Task):
    possession: str

    def test(self, sheet: Sheet) -> Test:
        return posed(skill_test(sheet, "handicraft"), "Handicraft: clear the jam", ammunition.UNJAM_DIFFICULTY)

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        if roll.success:
            return Result(ammunition.unjam(sheet.character, self.possession), ("It will fire again.",))
        return Result(sheet.character, ("It is still stuck.",))
