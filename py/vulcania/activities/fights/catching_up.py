"""During a fight: bringing in what has been done to a character's sheet since the fight last saw it.

The edited sheet becomes the combatant's `joined`, so the fight takes home only what happened in it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from vulcania.activities.fights import fight_setup, homecoming
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Response
from vulcania.character.character import Animal, Character, Possession
from vulcania.character.inventory.companions import companions
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.effects import effect_steps
from vulcania.engine.queries import space
from vulcania.engine.rules import conditions, health, overrides
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fight import Combatant, Fight, Mark, Status
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

_AMPLE_GEARS = 999
"""A starting number at which no spending runs out, to compare two sheets."""


def caught_up(fight: Fight, catalogue: Catalogue, sheets: Sequence[Sheet]) -> Fight:
    """It rolls nothing. The latest result stays to be read, but can no longer be played again for a Gear."""
    scene = Scene(fight, catalogue, RealDice())
    scene.alone = True
    now = {sheet.character.id: sheet for sheet in sheets}
    for who in [*scene.fighters.values()]:
        if who.joined and who.joined.id in now:
            _catch_up(scene, who, Sheet(who.joined, catalogue), now[who.joined.id])
    script = fight.script
    if script:
        script = replace(script, thrown=tuple(replace(each, offers=()) for each in script.thrown))
    return replace(scene.frozen(), script=script, fresh=fight.fresh + len(scene.lines))


def _catch_up(scene: Scene, old: Fighter, was: Sheet, now: Sheet) -> None:
    before, sheet = was.character, fight_setup.for_a_fight(now.character)
    gears = max(0, old.gears + now.gears(_AMPLE_GEARS) - was.gears(_AMPLE_GEARS))
    if sheet.gears_spent != before.gears_spent:
        scene.narrator_gears = max(0, scene.narrator_gears + old.gears - gears)
    who = scene.enter(
        replace(
            old.frozen(),
            name=sheet.name,
            joined=sheet,
            changed=old.changed and homecoming.with_belongings(sheet, before, old.changed),
            wounds_lost=homecoming.wounds_lost(old.saved, now),
            non_lethal=max(0, min(99, old.non_lethal + sheet.non_lethal - before.non_lethal)),
            gears=min(gears, 999),
            next_test=old.next_test if sheet.next_test == before.next_test else sheet.next_test,
        )
    )
    hurt = f": {who.wounds_left} of {who.wounds} Wounds left" * (who.wounds_left != old.wounds_left)
    scene.say(f"{who.name}'s sheet has changed{hurt}.")
    _companions(scene, who, was, now)
    _conditions(scene, who, before, sheet)
    _set_status(scene, who, _status(who, before, sheet))
    if who.status == "dying" and old.status != "dying" and not now.dying:
        who.used += (health.OWES_LUCK,)
    if sheet.rounds_dying != before.rounds_dying:
        who.rounds_dying = sheet.rounds_dying


def _conditions(scene: Scene, who: Fighter, before: Character, sheet: Character) -> None:
    """The sheet has carried out their onset, apart from what it does to the order."""
    had = {each.condition for each in before.conditions}
    for ended in sorted(had - {each.condition for each in sheet.conditions}):
        if conditions.find(who, ended):
            conditions.remove(who, ended)
            scene.say(f"{who.name}: {conditions.name_of(who, ended)} ends.")
    for each in sheet.conditions:
        if each not in before.conditions and (each.condition not in had or conditions.find(who, each.condition)):
            new = conditions.find(who, each.condition) is None
            conditions.remove(who, each.condition)
            who.conditions += (Mark(condition=each.condition, rounds=each.rounds, minutes=each.minutes),)
            if new:
                scene.say(f"{who.name}: {conditions.name_of(who, each.condition)}.")
                _shift(scene, who, each.condition)


def _shift(scene: Scene, who: Fighter, condition: str) -> None:
    for held in who.stats.in_force.all(Response):
        for step in held.effect.steps if held.source.entry.id == condition and held.effect.on == "onset" else ():
            if step.do == "slots":
                effect_steps.HANDLERS[step.do](scene, EffectContext(held.name, who), step, who)


def _status(who: Fighter, before: Character, sheet: Character) -> Status:
    if sheet.dead if sheet.dead != before.dead else who.status == "dead":
        return "dead"
    stable = sheet.stable if sheet.stable != before.stable else who.status == "stable"
    return health.status_by_wounds(who, stable=stable)


def _set_status(scene: Scene, who: Fighter, status: Status) -> None:
    if status == who.status:
        return
    was_standing, who.status, who.postures, who.rounds_dying = who.standing, status, (), 0
    who.touch()
    scene.say(f"{who.name} is {health.STATUS_NAMES[status]}.")
    if was_standing:
        space.leave_melee(scene, who)
        conditions.source_is_out(scene, who)
    elif who.standing and not who.master:
        conditions.inflict(scene, who, Mark(condition="prone"))


def _companions(scene: Scene, master: Fighter, was: Sheet, now: Sheet) -> None:
    """One that the Narrator took out of the fight stays out."""
    earlier, later = ({each.id: each for each in fight_setup.followers(sheet, master.id)} for sheet in (was, now))
    harm_before, harm = ({each.id: fight_setup.harm_to(each) for each in companions(sheet)} for sheet in (was, now))
    kept = {each.id for each in companions(Sheet(master.character, scene.catalogue))}
    for old in scene.companions.pop(master.id, []):
        if old.companion not in kept or old.companion not in harm:
            overrides.take_out(scene, old)
            scene.say(f"{old.name} leaves the fight.")
            continue
        lost = max(0, old.wounds_lost + harm[old.companion] - harm_before.get(old.companion, 0))
        who = scene.enter(replace(old.frozen(), name=later.get(old.id, old).name, wounds_lost=min(lost, 999)))
        who.wounds_lost = min(lost, who.wounds or 1)
        if who.wounds:
            _set_status(scene, who, health.status_by_wounds(who))
    for id, new in later.items():
        if id not in earlier and id not in scene.fighters and new.companion in kept and fight_setup.has_room(scene, 1):
            with suppress(Refusal):  # the map is full
                if field := scene.field:
                    scene.field = field.placed(id, field.nearest_free(field.positions[master.id]))
                scene.say(f"{scene.enter(new).name} joins the fight.")


def retold(fight: Fight, copy: Character) -> Fight:
    """`copy` was kept on another device during the fight. What both have recorded happened once."""

    def once(combatants: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
        return tuple(
            _retold(each, fight, copy) if each.joined and each.joined.id == copy.id else each for each in combatants
        )

    script = fight.script and replace(fight.script, combatants=once(fight.script.combatants))
    return replace(fight, combatants=once(fight.combatants), script=script)


def _retold(combatant: Combatant, fight: Fight, copy: Character) -> Combatant:
    """Its `joined` moves as far as the fight and the copy agree."""
    before, after = combatant.joined, combatant.changed or combatant.joined
    assert before and after
    in_fight = {each.companion: each.wounds_lost for each in fight.combatants if each.master == combatant.id}
    on_copy = {each.id: each.wounds_lost for each in _bodies(copy)}
    harm = {
        each.id: _agreed(each.wounds_lost, in_fight[each.id], on_copy[each.id])
        for each in _bodies(before)
        if each.id in in_fight and each.id in on_copy
    }
    before, after = _harmed(before, harm), _harmed(after, harm)
    spent = _agreed(before.gears_spent, before.gears_spent - combatant.gears_gained, copy.gears_spent)
    maimed = min(len(after.mutilations), len(copy.mutilations))
    ours, theirs = ({each.id: each for each in character.equipment} for character in (after, copy))
    equipment = (_agreed_on(each, ours.get(each.id), theirs.get(each.id)) for each in before.equipment)
    joined = replace(
        before,
        wounds_lost=_agreed(before.wounds_lost, combatant.wounds_lost, copy.wounds_lost),
        non_lethal=_agreed(before.non_lethal, combatant.non_lethal, copy.non_lethal),
        gears_spent=spent,
        equipment=tuple(filter(None, equipment)),
        mutilations=after.mutilations[: max(maimed, len(before.mutilations))],
        drug_doses={
            drug: _agreed(before.drug_doses.get(drug, 0), doses, copy.drug_doses.get(drug, 0))
            for drug, doses in after.drug_doses.items()
        },
    )
    if joined == combatant.joined:
        return combatant
    gained = combatant.gears_gained + spent - before.gears_spent
    return replace(combatant, joined=joined, changed=after, gears_gained=gained)


def _bodies(character: Character) -> tuple[Possession | Animal, ...]:
    return (*character.equipment, *character.animals)


def _harmed(character: Character, harm: Mapping[str, int]) -> Character:
    """With these Wounds lost by their drones and animals."""
    return replace(
        character,
        equipment=tuple(replace(e, wounds_lost=harm.get(e.id, e.wounds_lost)) for e in character.equipment),
        animals=tuple(replace(a, wounds_lost=harm.get(a.id, a.wounds_lost)) for a in character.animals),
    )


def _agreed_on(before: Possession, ours: Possession | None, theirs: Possession | None) -> Possession | None:
    quantity = _agreed(before.quantity, ours.quantity if ours else 0, theirs.quantity if theirs else 0)
    shots = _agreed(before.shots_fired, (ours or before).shots_fired, (theirs or before).shots_fired)
    return replace(before, quantity=quantity, shots_fired=shots) if quantity else None


def _agreed(before: int, ours: int, theirs: int) -> int:
    """Where both moved the same way, the nearer of the two; otherwise where it was."""
    return sorted((before, ours, theirs))[1]
