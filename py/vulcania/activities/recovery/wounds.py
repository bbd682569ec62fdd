"""First aid, Dying and reviving (pp. 68, 120-121)."""

from dataclasses import dataclass, replace

from vulcania.character.character import Character
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.character.state import heal
from vulcania.character.tasks import Result, Task, posed
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll, Test


def require_awake(sheet: Sheet) -> None:
    if sheet.character.dead:
        raise Refusal(f"{sheet.character.name} is dead.", 120)
    if sheet.dying or sheet.knocked_out:
        raise Refusal(f"{sheet.character.name} is unconscious, and needs someone else's help.", 121)


def require_treatable(sheet: Sheet, friend: Sheet | None = None, *, waived: bool = False) -> None:
    """Refuse if the character cannot give first aid to this friend or, with none, to themselves."""
    patient = friend or sheet
    name = patient.character.name
    if patient.character.dead:
        raise Refusal(f"{name} is dead.", 120)
    if patient.character.wounds_lost <= 0:
        raise Refusal(f"{name} has no Wound to treat.", 121)
    require_awake(sheet)
    if patient.wounds_left <= 1 and not (waived or sheet.has_rule("treats-grave-wounds")):
        raise Refusal("First aid cannot help the Gravely Wounded without Medicine.", 121, waivable=True)


@dataclass(frozen=True)
class FirstAid(Task):
    """The Test of first aid, on a friend who has lost `friend_lost` Wounds, or with None on oneself."""

    friend_lost: int | None = None
    friend: Sheet | None = None

    def test(self, sheet: Sheet) -> Test:
        lost = sheet.character.wounds_lost if self.friend_lost is None else self.friend_lost
        test = posed(skill_test(sheet, "handicraft"), "First aid", 11 + lost, "first-aid")
        return test.plus("On yourself", -2 if self.friend_lost is None else 0)

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        if not roll.success:
            return Result(sheet.character, ("It does no good.",))
        if self.friend_lost is None:
            return Result(heal(sheet, 1), (f"{sheet.character.name} heals 1 Wound.",))
        if self.friend:
            line = f"{self.friend.character.name} heals 1 Wound."
            return Result(sheet.character, (line,), friend=heal(self.friend, 1))
        return Result(sheet.character, ("Your friend heals 1 Wound.",))


@dataclass(frozen=True)
class Revive(Task):
    friend_lost: int
    friend: Sheet | None = None

    def test(self, sheet: Sheet) -> Test:
        return posed(skill_test(sheet, "handicraft"), "Revive a Dying friend", 8 + self.friend_lost, "first-aid")

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        name = self.friend.character.name if self.friend else "Your friend"
        if not roll.success:
            return Result(sheet.character, (f"{name} is still Dying.",))
        saved = stabilized(self.friend.character) if self.friend else None
        return Result(sheet.character, (f"{name} is out of danger, unconscious at 0 Wounds.",), friend=saved)


@dataclass(frozen=True)
class CheatDeath(Task):
    """The Luck Test on reaching 0 Wounds."""

    def test(self, sheet: Sheet) -> Test:
        return posed(skill_test(sheet, "luck"), "Luck: does the bleeding stop?", 12)

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        if roll.success:
            return Result(stabilized(sheet.character), ("It stops: unconscious, but out of danger.",))
        return Result(sheet.character, (f"It goes on. Help must come within {rounds_to_live(sheet)} rounds (p. 120).",))


def stabilized(character: Character) -> Character:
    return replace(character, stable=True, rounds_dying=0)


def in_danger(sheet: Sheet) -> bool:
    return sheet.dying and not (sheet.character.stable or sheet.character.dead)


def rounds_to_live(sheet: Sheet) -> int:
    return max(0, max(1, sheet.skills["resistance"].value) - sheet.character.rounds_dying)


def bleed(sheet: Sheet) -> Character:
    """Let one more round pass. Someone Dying lasts as many as their Resistance."""
    if not in_danger(sheet):
        return sheet.character
    return replace(sheet.character, rounds_dying=sheet.character.rounds_dying + 1, dead=rounds_to_live(sheet) <= 1)
