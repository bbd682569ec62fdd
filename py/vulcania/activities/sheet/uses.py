"""What a sheet uses: an Action, a dose given or taken, and a jam cleared. Foes are left on paper."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Annotated

from vulcania.activities.acting import acting, character_in
from vulcania.activities.sheet import asking
from vulcania.activities.sheet.asking import Asking, does
from vulcania.catalogue.effects import Action
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.held_doses import CHARGE, contents
from vulcania.catalogue.in_force import Held, InForce, phrase
from vulcania.character.inventory import doses, gizmos
from vulcania.character.inventory.companions import companion, mind_touch_range, require_control
from vulcania.character.sheet import Sheet
from vulcania.core.bounds import Between
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import action_costs, dosing, equipment, health, paper, powers
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fight import Combatant
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def usable(in_force: InForce) -> list[Held[Action]]:
    """List the Actions to tap. One that changes a roll already made is offered on that roll."""
    return [held for held in in_force.all(Action) if not does(held, "last-test")]


@dataclass(frozen=True, kw_only=True)
class Use(Activity):
    """Use the feature with this `key`, on a `friend` or on someone on paper. `amount` and `item` answer `question`."""

    kind: str = "use"
    key: str
    possession: str = ""
    companion: str = ""
    friend: str = ""
    amount: Annotated[int, Between(0, 99)] | None = None
    item: str = ""

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, self.friend)

    def held(self, sheet: Sheet) -> Held[Action]:
        in_force = companion(sheet, self.companion).in_force if self.companion else sheet.in_force
        for held in usable(in_force):
            if (held.key, held.source.possession) == (self.key, self.possession):
                return held
        raise Refusal(f"{sheet.character.name} no longer has that.")

    def question(self, sheet: Sheet, friend: Sheet | None) -> Asking | None:
        """Find the next question that is still open."""
        held = self.held(sheet)
        number = asking.for_amount(sheet, held, friend) if self.amount is None else None
        return number or (None if self.item else asking.for_item(sheet, held, friend, self.companion))

    def carry_out(self, scene: Scene) -> None:
        player = character_in(scene, self.who)
        friend = _living(scene, self.friend)
        held = self.held(player.sheet)
        self._require_answers(player.sheet, held, friend.sheet if friend else None)
        self._require_means(scene, player.sheet, held)
        who = _companion_in(scene, player, self.companion) if self.companion else player
        damage = asking.DAMAGE.get(self.item, 0)
        facing = paper.foe(scene) if does(held, "attack") and not friend else nullcontext(friend)
        with acting(scene, who, powers.cost_of(scene, who, held)), facing as target:
            amount = (self.amount or 0) + damage
            usage = powers.Usage(held, [target] if target else [], self.item, amount=amount, from_sheet=True)
            powers.carry_out(scene, who, usage)

    def _require_answers(self, sheet: Sheet, held: Held[Action], friend: Sheet | None) -> None:
        if question := self.question(sheet, friend):
            raise Refusal(question.text)
        offered = asking.for_item(sheet, held, friend, self.companion)
        if self.item and self.item not in dict(offered.items if offered else ()):
            raise Refusal(f"{held.feature.name} has no such thing to work on.")
        if does(held, "recharge"):
            gizmos.recharge(sheet, self.item, kick=True)

    def _require_means(self, scene: Scene, sheet: Sheet, held: Held[Action]) -> None:
        entry = held.source.entry
        if self.companion and not scene.waived:
            require_control(sheet, companion(sheet, self.companion))
        if unmet := [fact for fact in held.when if not sheet.facts.get(fact, True)]:
            scene.forbid(f"{held.feature.name} works only {phrase(unmet)}.", entry.page)
        if isinstance(entry, Item) and entry.category == "remote" and not sheet.has_rule("uses-remotes"):
            scene.forbid("Working a remote takes Academic Knowledge of Markonism.", 78)


def _living(scene: Scene, id: str) -> Fighter | None:
    who = character_in(scene, id) if id else None
    if who and who.status == "dead":
        raise Refusal(f"{who.name} is dead.", 120)
    return who


def _companion_in(scene: Scene, master: Fighter, id: str) -> Fighter:
    own = companion(master.sheet, id)
    if found := next((each for each in scene.companions.get(master.id, ()) if each.companion == id), None):
        return found
    if not scene.alone:
        raise Refusal(f"{own.name} is not in the fight.")
    return scene.enter(Combatant(id=f"{master.id}-{id}", name=own.name, side="party", master=master.id, companion=id))


def note(sheet: Sheet, held: Held[Action]) -> str:
    """Say what there is to know before this Action is rolled."""
    check, entry = held.effect.test, held.source.entry
    notes = [held.feature.summary]
    if check and check.against:
        notes.append(f"The Difficulty is their {title(check.against)}.")
    if "mind-touched" in held.when:
        notes.append(f"Mind Touch reaches {mind_touch_range(sheet) or 0} cubitus.")
    if powers.is_bomb(held) or contents(entry.id, CHARGE):
        reach = sheet.skills["strength"].value + sheet.modifiers("bomb-range").value
        notes.append(f"You throw {reach} cubitus; each one beyond adds 1 to the Difficulty (p. 165).")
    if isinstance(entry, Item) and doses.is_second_dose(sheet, entry):
        notes.append(
            "A dose too many: it works only on an Opportunity, and a Failure knocks you out (p. 171)."
            if sheet.has_rule("no-mutagen-catastrophe")
            else "A second dose: it works only on an Opportunity, a Failure knocks you out, and a 1 kills (p. 171)."
        )
    return " ".join(notes)


def _dose(who: Fighter, item: str) -> Item:
    dose = who.stats.catalogue.items.get(item)
    if dose is None or dose.category not in dosing.DOSES:
        raise Refusal("That is not a dose.")
    return dose


def is_resisted(dose: Item) -> bool:
    """Whether its taker has a Test to roll, or a Gear of Fate to decide on."""
    held = equipment.action_of(dose)
    return held is not None and (held.effect.test is not None or dose.category == "toxin")


def _stocked(who: Fighter, item: str) -> Item:
    dose = _dose(who, item)
    if equipment.stock(who, dose.id) <= 0:
        raise Refusal(f"{who.name} has no {dose.name} left.")
    return dose


def _give(scene: Scene, who: Fighter, friend: Fighter | None, dose: Item) -> None:
    equipment.use_up(who, dose.id)
    scene.say(f"{who.name} gives {friend.name if friend else 'someone'} {dose.name}.", "activity", who)
    dosing.administer(scene, who, friend, dose)


@dataclass(frozen=True, kw_only=True)
class GiveDose(Activity):
    """Give one of their doses to a `friend`, who rolls for it, or to someone on paper."""

    kind: str = "give-dose"
    item: str
    friend: str = ""

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, self.friend)

    def carry_out(self, scene: Scene) -> None:
        who, friend = character_in(scene, self.who), _living(scene, self.friend)
        dose = _stocked(who, self.item)
        with acting(scene, who, "action") as turn:
            action_costs.pay(scene, who, turn, "action")
            if friend is None or powers.reaches(scene, who, turn, friend, 1, dose.page):
                _give(scene, who, friend, dose)


@dataclass(frozen=True, kw_only=True)
class Dosed(Activity):
    """Take a dose out of the stock of a `giver`, or of someone on paper, whose Toxin has already found its mark."""

    kind: str = "dosed"
    item: str
    giver: str = ""

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, self.giver)

    @property
    def acts(self) -> bool:
        return False

    def carry_out(self, scene: Scene) -> None:
        who = _living(scene, self.who)
        if who is None:
            raise Refusal("Choose who takes the dose.")
        if giver := _living(scene, self.giver):
            health.require_awake(scene, giver)
            _give(scene, giver, who, _stocked(giver, self.item))
        else:
            dosing.administer(scene, None, who, _dose(who, self.item))


@dataclass(frozen=True, kw_only=True)
class Unjam(Activity):
    """Clear a jammed weapon (p. 142)."""

    kind: str = "unjam"
    possession: str

    def carry_out(self, scene: Scene) -> None:
        who = character_in(scene, self.who)
        if not who.character.possession(self.possession).jammed:
            raise Refusal("That is not jammed.")
        with acting(scene, who, "action") as turn:
            action_costs.pay(scene, who, turn, "action")
            equipment.clear_jam(scene, who, self.possession)
