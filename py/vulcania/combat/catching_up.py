"""During a fight: bringing in what has been done to a character's sheet since the fight last saw it.

The edited sheet becomes the combatant's `joined`, so the fight takes home only what happened in it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from vulcania.belongings.companions import companions
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Response
from vulcania.character.character import Animal, Character, Possession
from vulcania.character.sheet import Sheet
from vulcania.combat import deeds, health, homecoming, marks, muster, narrator, space
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Combatant, Fight, Mark, Status
from vulcania.combat.fighter import Fighter
from vulcania.dice.dice import RealDice
from vulcania.refusal import Refusal

_AMPLE_GEARS = 999
"""A starting number at which no spending runs out, to compare two sheets."""


def caught_up(fight: Fight, catalogue: Catalogue, sheets: Sequence[Sheet]) -> Fight:
    """It rolls nothing. The latest result stays to be read, but can no longer be played again for a Gear."""
    bout = Bout(fight, catalogue, RealDice())
    bout.alone = True
    now = {sheet.character.id: sheet for sheet in sheets}
    for who in [*bout.fighters.values()]:
        if who.joined and who.joined.id in now:
            _catch_up(bout, who, Sheet(who.joined, catalogue), now[who.joined.id])
    script = fight.script
    if script:
        script = replace(script, thrown=tuple(replace(each, offers=()) for each in script.thrown))
    return replace(bout.frozen(), script=script, fresh=fight.fresh + len(bout.lines))


def _catch_up(bout: Bout, old: Fighter, was: Sheet, now: Sheet) -> None:
    before, sheet = was.character, muster.for_a_fight(now.character)
    gears = max(0, old.gears + now.gears(_AMPLE_GEARS) - was.gears(_AMPLE_GEARS))
    if sheet.gears_spent != before.gears_spent:
        bout.narrator_gears = max(0, bout.narrator_gears + old.gears - gears)
    who = bout.enter(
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
    bout.say(f"{who.name}'s sheet has changed{hurt}.")
    _companions(bout, who, was, now)
    _conditions(bout, who, before, sheet)
    _set_status(bout, who, _status(who, before, sheet))
    if who.status == "dying" and old.status != "dying" and not now.dying:
        who.used += (health.OWES_LUCK,)
    if sheet.rounds_dying != before.rounds_dying:
        who.rounds_dying = sheet.rounds_dying


def _conditions(bout: Bout, who: Fighter, before: Character, sheet: Character) -> None:
    """The sheet has carried out their onset, apart from what it does to the order."""
    had = {each.condition for each in before.conditions}
    for ended in sorted(had - {each.condition for each in sheet.conditions}):
        if marks.find(who, ended):
            marks.remove(who, ended)
            bout.say(f"{who.name}: {marks.name_of(who, ended)} ends.")
    for each in sheet.conditions:
        if each not in before.conditions and (each.condition not in had or marks.find(who, each.condition)):
            new = marks.find(who, each.condition) is None
            marks.remove(who, each.condition)
            who.marks += (Mark(condition=each.condition, rounds=each.rounds, minutes=each.minutes),)
            if new:
                bout.say(f"{who.name}: {marks.name_of(who, each.condition)}.")
                _shift(bout, who, each.condition)


def _shift(bout: Bout, who: Fighter, condition: str) -> None:
    for held in who.form.in_force.all(Response):
        for step in held.effect.steps if held.source.entry.id == condition and held.effect.on == "onset" else ():
            if step.do == "slots":
                deeds.HANDLERS[step.do](bout, Cast(held.name, who), step, who)


def _status(who: Fighter, before: Character, sheet: Character) -> Status:
    if sheet.dead if sheet.dead != before.dead else who.status == "dead":
        return "dead"
    stable = sheet.stable if sheet.stable != before.stable else who.status == "stable"
    return health.status_by_wounds(who, stable=stable)


def _set_status(bout: Bout, who: Fighter, status: Status) -> None:
    if status == who.status:
        return
    was_standing, who.status, who.postures, who.rounds_dying = who.standing, status, (), 0
    who.touch()
    bout.say(f"{who.name} is {health.STATUS_NAMES[status]}.")
    if was_standing:
        space.leave_melee(bout, who)
        marks.source_is_out(bout, who)
    elif who.standing and not who.master:
        marks.inflict(bout, who, Mark(condition="prone"))


def _companions(bout: Bout, master: Fighter, was: Sheet, now: Sheet) -> None:
    """One that the Narrator took out of the fight stays out."""
    earlier, later = ({each.id: each for each in muster.followers(sheet, master.id)} for sheet in (was, now))
    harm_before, harm = ({each.id: muster.harm_to(each) for each in companions(sheet)} for sheet in (was, now))
    kept = {each.id for each in companions(Sheet(master.character, bout.catalogue))}
    for old in bout.companions.pop(master.id, []):
        if old.companion not in kept or old.companion not in harm:
            narrator.take_out(bout, old)
            bout.say(f"{old.name} leaves the fight.")
            continue
        lost = max(0, old.wounds_lost + harm[old.companion] - harm_before.get(old.companion, 0))
        who = bout.enter(replace(old.frozen(), name=later.get(old.id, old).name, wounds_lost=min(lost, 999)))
        who.wounds_lost = min(lost, who.wounds or 1)
        if who.wounds:
            _set_status(bout, who, health.status_by_wounds(who))
    for id, new in later.items():
        if id not in earlier and id not in bout.fighters and new.companion in kept and muster.has_room(bout, 1):
            with suppress(Refusal):  # the map is full
                if field := bout.field:
                    bout.field = field.placed(id, field.nearest_free(field.positions[master.id]))
                bout.say(f"{bout.enter(new).name} joins the fight.")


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
