"""Using an Action from the sheet: its Test, its price, and its steps on the character and a friend."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from vulcania.activities.sheet import asking
from vulcania.activities.sheet.alone import suffer, use_action
from vulcania.activities.sheet.asking import Asking, does
from vulcania.catalogue.effects import Action, Check
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.held_doses import CHARGE, DOSE, contents
from vulcania.catalogue.in_force import Held, InForce, Source, phrase
from vulcania.catalogue.vocabulary import Rule
from vulcania.character.character import Character
from vulcania.character.inventory import ammunition, doses, gizmos, stacks
from vulcania.character.inventory.companions import companion, companion_test, mind_touch_range, require_control
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.character.state import cure
from vulcania.character.tasks import Result, Task, posed, told
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice, RealDice
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import Term, Total
from vulcania.engine.queries.wording import describe
from vulcania.engine.rules import equipment, powers

DOSES = ("mutagen", "toxin", "poison", "drug", "remedy", "vial")
EXTRA = "extra-dose"


def usable(in_force: InForce) -> list[Held[Action]]:
    """One that changes a roll already made is offered on that roll."""
    return [held for held in in_force.all(Action) if not does(held, "last-test")]


def _item(held: Held[Action]) -> Item | None:
    return held.source.entry if isinstance(held.source.entry, Item) else None


@dataclass(frozen=True)
class Use(Task):
    """`key` names the feature. `amount` and `item` answer its `question`."""

    key: str = ""
    possession: str = ""
    companion: str = ""
    amount: int | None = None
    item: str = ""
    starting_gears: int = 0
    waived: bool = False
    friend: Sheet | None = None

    def held(self, sheet: Sheet) -> Held[Action]:
        in_force = companion(sheet, self.companion).in_force if self.companion else sheet.in_force
        for held in usable(in_force):
            if (held.key, held.source.possession) == (self.key, self.possession):
                return held
        raise Refusal(f"{sheet.character.name} no longer has that.")

    def question(self, sheet: Sheet) -> Asking | None:
        """The next one that is still open."""
        held = self.held(sheet)
        number = asking.for_amount(sheet, held, self.friend) if self.amount is None else None
        return number or (None if self.item else asking.for_item(sheet, held, self.friend, self.companion))

    def require_possible(self, sheet: Sheet) -> None:
        held = self.held(sheet)
        item = _item(held)
        self.question(sheet)
        if self.friend and self.friend.character.dead:
            raise Refusal(f"{self.friend.character.name} is dead.", 120)
        if does(held, "recharge"):
            gizmos.recharge(sheet, self.item, kick=True)
        if does(held, "unjam"):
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
            untrained = bool(check.proficiency) and not sheet.build.has("proficiencies", check.proficiency)
            test = replace(skill_test(sheet, check.skill), unproficient=untrained)
        name = f"{item.name}: {held.feature.name}" if item else held.feature.name
        about = doses.topic_of(check, held.source.entry)
        if "mind-touched" in held.when and (many := sheet.in_force.rule("many-minds", sheet.facts)):
            test = test.plus(many.name, many.effect.amount * ((self.amount or 1) - 1))
        return posed(test, name, self._difficulty(sheet, check), about)

    def _difficulty(self, sheet: Sheet, check: Check) -> int | None:
        if check.difficulty is None or check.against:
            return None
        if check.plus == "own-wounds-lost":
            return check.difficulty + max(0, sheet.character.wounds_lost)
        if check.plus == "target-wounds-lost" and self.friend:
            return check.difficulty + max(0, self.friend.character.wounds_lost)
        if check.plus == "complexity" and self.item:
            return check.difficulty + (sheet.catalogue.items[self.item].complexity or 0)
        return check.difficulty + (self.amount or 0) * bool(check.plus) + asking.DAMAGE.get(self.item, 0)

    def note(self, sheet: Sheet) -> str:
        held = self.held(sheet)
        check, item = held.effect.test, _item(held)
        notes = [held.feature.summary]
        if check and check.against:
            notes.append(f"The Difficulty is their {title(check.against)}.")
        if "mind-touched" in held.when:
            notes.append(f"Mind Touch reaches {mind_touch_range(sheet) or 0} cubitus.")
        if (item and item.category == "bomb") or contents(held.source.entry.id, CHARGE):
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
        result = self._run(sheet, held, roll, dice)
        if self.item and any(step.do == "inject" for step in powers.steps_for(held.effect, roll)):
            line = effects_on_another(sheet, sheet.catalogue.items[self.item])
            return Result(self._without_dose(result.character, held), (line,))
        return result._replace(lines=result.lines or ("Nothing comes of it.",))

    def _without_dose(self, character: Character, held: Held[Action]) -> Character:
        if contents(held.source.entry.id, DOSE):
            return cure(character, held.source.entry.id)
        character = stacks.unload(character, self.companion, self.item) if self.companion else character
        stack = stacks.stack_of(character, self.item)
        return stacks.consume(character, stack.id) if stack else character

    def _run(self, sheet: Sheet, held: Held[Action], roll: Roll | None, dice: Dice) -> Result:
        target = None if does(held, "inject") else self.friend  # whoever takes a dose rolls for it afterwards
        outcome = use_action(
            sheet,
            held,
            roll,
            dice,
            starting_gears=self.starting_gears,
            target=target,
            item=self.item,
            waived=self.waived,
        )
        return told(outcome)._replace(friend=outcome.target)


@dataclass(frozen=True)
class Dosed(Use):
    """The dose in `item`, out of someone else's stock. A toxin has already found its mark."""

    harder: int = 0
    extra_dose: int = 0
    """How much harder the taker may make it, to have an Opportunity with a Success."""

    def held(self, sheet: Sheet) -> Held[Action]:
        item = sheet.catalogue.items[self.item]
        if held := equipment.action_of(item):
            return held
        raise Refusal(f"{item.name} declares nothing that the app can carry out.", item.page)

    def is_rolled(self, sheet: Sheet) -> bool:
        return sheet.catalogue.items[self.item].category != "toxin" and super().is_rolled(sheet)

    def test(self, sheet: Sheet) -> Test:
        test = super().test(sheet)
        test = test.against(test.difficulty and test.difficulty + self.harder)
        if not self.extra_dose:
            return test
        offer = Term(
            name="Extra Dose", value=-self.extra_dose, on=False, note="a Success brings an Opportunity", toggle=EXTRA
        )
        return replace(test, bonus=Total(terms=(*test.bonus.terms, offer)))

    def note(self, sheet: Sheet) -> str:
        return f"{sheet.character.name} rolls. {super().note(sheet)}"

    def _run(self, sheet: Sheet, held: Held[Action], roll: Roll | None, dice: Dice) -> Result:
        item = sheet.catalogue.items[self.item]
        if item.category == "toxin":
            return told(suffer(sheet, held.name, held.effect.steps, dice))
        if roll and roll.success and any(term.toggle == EXTRA for term in roll.test.bonus.applied):
            roll = replace(roll, fate="upgraded")
        return super()._run(sheet, held._replace(source=Source(replace(item, consumed=False))), roll, dice)


@dataclass(frozen=True)
class Given(Task):
    """A dose that leaves the giver's stock only as it is taken. The giver is `friend`, or else the taker."""

    dose: Dosed
    hand_over: Callable[[Sheet, Dice], Result]
    friend: Sheet | None = None

    def is_rolled(self, sheet: Sheet) -> bool:
        return self.dose.is_rolled(sheet)

    def allows_gears(self, sheet: Sheet) -> bool:
        return self.dose.allows_gears(sheet)

    def test(self, sheet: Sheet) -> Test:
        return self.dose.test(sheet)

    def note(self, sheet: Sheet) -> str:
        return self.dose.note(sheet)

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        return self.perform(sheet, roll, dice)

    def perform(self, sheet: Sheet, roll: Roll | None, dice: Dice) -> Result:
        giver = self.hand_over(self.friend or sheet, dice).character
        if self.friend is None:
            return self.dose.perform(Sheet(giver, sheet.catalogue, sheet.build), roll, dice)
        result = self.dose.perform(sheet, roll, dice)
        line = f"{giver.name} gives {sheet.character.name} {sheet.catalogue.items[self.dose.item].name}."
        return result._replace(lines=(line, *result.lines), friend=giver)


def dosed_by(giver: Sheet, dose: Item) -> Dosed:
    """With what the giver's Arts add (p. 87)."""

    def potency(rule: Rule, category: str) -> int:
        held = giver.in_force.rule(rule, giver.facts)
        return held.effect.amount if held and dose.category == category else 0

    return Dosed(
        item=dose.id, harder=potency("potent-poisons", "poison"), extra_dose=potency("potent-mutagens", "mutagen")
    )


def effects_on_another(sheet: Sheet, dose: Item) -> str:
    """What to tell whoever is given this dose, with what the giver's Arts add."""
    held = equipment.action_of(dose)
    if held is None or held.effect.test is None:
        return f"{dose.name}: {dose.summary}"
    if dose.category == "toxin":
        return " ".join([f"{dose.name}.", *(describe(sheet.catalogue, step) for step in held.effect.steps)])
    given = dosed_by(sheet, dose)
    difficulty = (held.effect.test.difficulty or 0) + given.harder
    line = f"{dose.name}: they Test Resistance against {difficulty}."
    if given.extra_dose:
        line += f" If willing, they may take {difficulty + given.extra_dose} and count a Success as an Opportunity."
    return line


def administer(sheet: Sheet, possession_id: str) -> Result:
    dose = sheet.catalogue.items[sheet.character.possession(possession_id).item]
    return Result(stacks.consume(sheet.character, possession_id), (effects_on_another(sheet, dose),))


@dataclass(frozen=True)
class Unjam(Task):
    possession: str

    def test(self, sheet: Sheet) -> Test:
        test = posed(skill_test(sheet, "handicraft"), "Handicraft: clear the jam", ammunition.UNJAM_DIFFICULTY)
        return replace(test, unproficient=not ammunition.clears_jams(sheet))

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        if roll.success:
            return Result(ammunition.unjam(sheet.character, self.possession), ("It will fire again.",))
        return Result(sheet.character, ("It is still stuck.",))
