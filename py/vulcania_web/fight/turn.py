"""The acting combatant's panel: what is left of the turn, the order being planned, and everything else they can do."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.catalogue.entry import Entry
from vulcania.character.character import HANDS
from vulcania.character.hands import places_for
from vulcania.combat import budget, engine, facts, marks, powers, readiness, space, timing
from vulcania.combat.arms import Arm
from vulcania.combat.bars import DamageBar
from vulcania.combat.bout import Bout, Go
from vulcania.combat.cast import Blow
from vulcania.combat.circumstances import advantage
from vulcania.combat.fight import Fight
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order, Verb, Way
from vulcania.combat.strikes import bar_of
from vulcania.skills import SKILLS
from vulcania.vehicles.fighting import MOUNTED
from vulcania_web.actions import dialog
from vulcania_web.app import App
from vulcania_web.fight import plan
from vulcania_web.fight.playing import looked_at
from vulcania_web.templates import render

TITLES: dict[Verb, str] = {
    "move": "Move into melee",
    "sprint": "Sprint",
    "delay": "Delay until after",
    "cover-fire": "Cover Fire",
    "grapple": "Grapple",
    "sneak": "Sneak up",
    "test": "Use a Skill",
    "revive": "Revive",
}


class Pressing(NamedTuple):
    """Something that this turn is likely to be spent on, so it is one tap away."""

    label: str
    do: Verb
    using: str = ""
    planned: bool = False
    targets: tuple[str, ...] = ()


def _charge_reaches(app: App, bout: Bout, order: Order) -> bool:
    """A blow at someone too far to walk to may still land at the end of a Charge (p. 114)."""
    arm = plan.arm_for(bout[order.who], order) if bout.field else None
    charging = replace(order, ways=(*order.ways, "charge"))
    return bool(arm and not arm.ranged and not engine.preview(bout.fight, charging, app.catalogue).refusal)


def panel(app: App, bout: Bout) -> Markup:
    order = plan.planned(app, bout)
    who = bout[order.who] if order else bout.actor
    assert who
    go = bout.turns[-1] if who is bout.actor else None
    arm = plan.arm_for(who, order) if order else None
    held = plan.power_for(who, order) if order else None
    most = plan.most_targets(bout, order) if order else 0
    usual, others = plan.candidates(bout, order) if order and most else ([], [])
    ready = order is not None and bool(order.targets or order.at or not most or (held and held.effect.area))
    target = bout[order.targets[0]] if order and order.targets else None
    preview = engine.preview(bout.fight, order, app.catalogue) if order and ready else engine.Preview()
    return render(
        "fight/turn.html",
        app=app,
        id=bout.fight.id,
        bout=bout,
        who=who,
        go=go,
        actions=budget.actions_left(who, go) if go else 0,
        maneuvers=budget.maneuvers_left(who, go) if go else 0,
        pressing=_pressing(bout, who) if go and not go.used_up else [],
        flight=_flight(who, go) if go and "flees" in who.form.rules else None,
        order=order,
        arm=arm,
        held=held,
        charge_reaches=order is not None and preview.refusal is not None and _charge_reaches(app, bout, order),
        title=TITLES.get(order.do, "") if order else "",
        arms=[(each, arm_note(who, each)) for each in readiness.arms(who)] if order and order.do == "attack" else [],
        usual=usual,
        others=others,
        near=space.engaged(bout, who),
        many=most > 1,
        ready=ready,
        reach=plan.range_to_judge(bout, order) if order else None,
        ways=ways_for(bout, who, arm) if arm else {},
        bar=_bar(who, arm, order) if arm and order else None,
        edge=_edge(bout, who, arm, order, target) if arm and order and target else "",
        items=_items(who, order, arm) if order else [],
        reactions={k: h for k, h in powers.available(bout, target).items() if h.effect.cost == "reaction"}
        if arm and target and target.rolls
        else {},
        preview=preview,
        defending=preview.test is not None and preview.who != who.id and preview.who in order.targets
        if order
        else False,
        skills=[(skill, skill.title()) for skill in SKILLS],
    )


def arm_note(who: Fighter, arm: Arm) -> str:
    shots = readiness.shots_left(who, arm)
    notes = [
        f"{who.printed(f'attack/{arm.id}') or '?'}" if who.stats else "",
        f"{arm.area.shape} {arm.area.size}" if arm.area else f"range {arm.range}" if arm.ranged and arm.range else "",
        readiness.unusable(who, arm) or ("" if shots is None else f"{shots} left"),
        "dropped" if who.troubles.get(arm.id) == "dropped" else "" if arm.at_hand else "stowed",
    ]
    return " · ".join(filter(None, notes))


def _flight(who: Fighter, go: Go) -> Verb | None:
    """How the Terrorized can still get away in this turn: at a run if the whole round is left."""
    actions, maneuvers = budget.actions_left(who, go), budget.maneuvers_left(who, go)
    if "no-movement" in who.form.rules or not (actions or maneuvers):
        return None
    hampered = "prone" in who.form.suffers or "action-or-maneuver" in who.form.rules
    return "run" if actions and maneuvers and not hampered else "move"


def _pressing(bout: Bout, who: Fighter) -> list[Pressing]:
    found = [Pressing("Stand up", "stand")] * ("prone" in who.form.suffers)
    for key, held in powers.available(bout, who).items():
        commands = any(step.do == "action" and step.who != "self" for step in held.effect.steps)
        if commands or (held.source.entry.id in who.form.suffers - {MOUNTED} and not held.source.possession):
            skill = f" ({held.effect.test.skill.title()})" if held.effect.test else ""
            found.append(Pressing(f"{held.feature.name}{skill}", "use", key, planned=True))
    for arm in who.form.arms.values():
        why = readiness.unusable(who, arm) if arm.at_hand else ""
        if why == "jammed" or (why == "empty" and readiness.needs_reloading(who, arm)):
            verb = "Unjam" if why == "jammed" else "Pick up" if arm.facts["thrown"] else "Reload"
            found.append(Pressing(f"{verb} {arm.name}", "reload", arm.id))
    for each in bout.fighters.values():
        if each.status == "dying" and each.side == who.side and not any(p.do == "revive" for p in found):
            found.append(Pressing("Revive", "revive", planned=True))
    if marks.captives(bout, who, "source-turns"):
        found.append(Pressing("Keep the hold", "grapple", planned=True))
    if not bout.turns[-1].spent and bout.in_own_slot(who):
        found += [Pressing(f"Tie: {e.name} first", "delay", targets=(e.id,)) for e in timing.tied_with(bout, who)]
    return found


def ways_for(bout: Bout, who: Fighter, arm: Arm) -> dict[Way, str]:
    """The first is the commonest."""
    if not arm.ranged:
        ways: dict[Way, str] = {"charge": "Charge", "non-lethal": "Non-lethal"}
    else:
        ways = {"aim": "Aim", "no-aim": "Never aim", "blind": "Blind"}
        if not bout.field:
            ways["close"] = "Within 3 cubitus"
        if space.engaged(bout, who):
            ways["from-melee"] = "Shoot from melee"
        if facts.rule(bout, who, "may-unload", arm=arm):
            ways["unload"] = "Unload"
    return ways | {"advantage": "Combat Advantage"}


def _blow(who: Fighter, arm: Arm, order: Order) -> Blow:
    ways = order.ways
    known = {**arm.facts, "charging": "charge" in ways, "non-lethal": "non-lethal" in ways, "within-3": "close" in ways}
    return Blow(who, arm, order, known)


def _bar(who: Fighter, arm: Arm, order: Order) -> DamageBar | None:
    return None if arm.attack and arm.attack.delivers else bar_of(_blow(who, arm, order))


def _edge(bout: Bout, who: Fighter, arm: Arm, order: Order, target: Fighter) -> str:
    """With no map, the blow itself brings them into melee, so it is judged on a copy in which it has."""
    if not (bout.field or arm.ranged):
        bout = Bout(bout.fight, bout.catalogue, bout.dice)
        who, target = bout[who.id], bout[target.id]
        space.engage(who, target)
    return advantage(bout, _blow(who, arm, order), target)


def _items(who: Fighter, order: Order, arm: Arm | None) -> list[tuple[str, str]]:
    """What an attack can deliver, or what a power can work on."""
    catalogue = who.form.catalogue
    things: list[Entry] = []
    if arm and len(left := readiness.deliverable(who, arm)) > 1:
        things += map(catalogue.items.__getitem__, left)
    held = plan.power_for(who, order)
    if held and powers.needs_item(held):
        kinds = held.effect.test.things if held.effect.test else ()
        things += [each for each in catalogue.items if each.complexity and (not kinds or each.category in kinds)]
        return [("", "Choose one"), *((each.id, each.name) for each in things)]
    return [(each.id, each.name) for each in things]


@dialog
def more(app: App, id: str) -> Markup:
    bout = looked_at(app, app.store.need(Fight, id))
    who = bout.actor
    if who is None:
        return Markup("<h2>Nobody is acting</h2>")
    holdable = [each for each in who.sheet.owned if {*places_for(each.entry)} & {*HANDS}] if who.joined else []
    return render(
        "fight/more.html",
        id=id,
        bout=bout,
        who=who,
        engaged=space.engaged(bout, who),
        powers=[(key, held, powers.cost_of(bout, who, held)) for key, held in powers.available(bout, who).items()],
        holdable=[(*each, each.possession.place in HANDS, "off-hand" in places_for(each.entry)) for each in holdable],
        guns=[(arm, readiness.needs_reloading(who, arm)) for arm in who.form.arms.values() if arm.ranged],
    )
