"""The acting combatant's panel: what is left of the turn, the order being planned, and everything else they can do."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.vehicles.fighting import MOUNTED
from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.effects import Opportunity
from vulcania.catalogue.entry import Entry
from vulcania.character.character import HANDS
from vulcania.character.inventory.places import places_for
from vulcania.core.skills import SKILLS
from vulcania.engine import play as engine
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs, conditions, equipment, moving, powers, readiness, timing
from vulcania.engine.rules.damage import bar_of
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order, Verb
from vulcania.engine.state.scene import Scene, Turn
from vulcania.simulation.tactics import END_TURN
from vulcania_web.components.playing import looked_at
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.fight import ahead, plan
from vulcania_web.pages.fight.preselection import previewed
from vulcania_web.storage.seating import Seating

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


def _charge_reaches(app: App, scene: Scene, order: Order) -> bool:
    """A blow at someone too far to walk to may still land at the end of a Charge (p. 114)."""
    arm = plan.arm_for(scene[order.who], order) if scene.field else None
    charging = replace(order, ways=(*order.ways, "charge"))
    return bool(arm and not arm.ranged and not previewed(scene, charging).refusal)


def _their_phone(app: App, who: Fighter) -> str:
    """Tell the Narrator whether to wait for a seated player, or to play for them."""
    if app.live.part != "hosting" or not who.is_character:
        return ""
    if who.character_id in app.live.own_dice:
        return "They are playing on their phone."
    seated = any(who.character_id in place.characters for place in app.store.one(Seating).places)
    return "Their phone is away. You can play for them." if seated else ""


def panel(app: App, scene: Scene) -> Markup:
    order = plan.planned(app, scene)
    who = scene[order.who] if order else scene.actor
    assert who
    turn = scene.turns[-1] if who is scene.actor else None
    arm = plan.arm_for(who, order) if order else None
    held = plan.power_for(who, order) if order else None
    most = plan.most_targets(scene, order) if order else 0
    usual, others = plan.candidates(scene, order) if order and most else ([], [])
    ready = order is not None and bool(order.targets or order.at or not most or (held and held.effect.area))
    preview = previewed(scene, order) if order and ready else engine.Preview()
    guest, chance = app.store.is_lent(scene.saved), preview.test and preview.test.chance
    if guest and order and preview.test:  # only the host knows what it is against
        preview, chance = preview._replace(test=preview.test.against(None)), app.live.odds(scene.saved.id, order)
    shown = ahead.of(app, scene.saved.id)
    return render(
        "pages/fight/turn.html",
        ahead=shown,
        open_turn=looked_at(app, app.store.need(Fight, scene.saved.id)).actor if shown.began else None,
        ends=shown.proposal == END_TURN,
        tactics=turn is not None and not (guest or who.rolls or scene.winner),
        adds=app.view(ahead.Steering).adds_of == scene.saved.id if ahead.is_an_add(who) else None,
        app=app,
        guest=guest,
        chance=chance,
        id=scene.saved.id,
        scene=scene,
        who=who,
        turn=turn,
        actions=action_costs.actions_left(who, turn) if turn else 0,
        maneuvers=action_costs.maneuvers_left(who, turn) if turn else 0,
        pressing=_pressing(scene, who) if turn and not turn.used_up else [],
        flight=_flight(who, turn) if turn and "flees" in who.stats.rules else None,
        order=order,
        arm=arm,
        held=held,
        charge_reaches=order is not None and preview.refusal is not None and _charge_reaches(app, scene, order),
        title=TITLES.get(order.do, "") if order else "",
        arms=[(each, arm_note(who, each)) for each in readiness.arms(who)] if order and order.do == "attack" else [],
        usual=usual,
        others=others,
        near=space.engaged(scene, who),
        many=most > 1,
        ready=ready,
        no_clear_attack=bool(scene.field and usual and arm and not (ready or arm.area)),
        their_phone=_their_phone(app, who),
        reach=plan.range_to_judge(scene, order) if order else None,
        ways=plan.ways_for(scene, who, arm) if arm else {},
        bar=_bar(who, arm, order) if arm and order else None,
        items=_items(who, order, arm) if order else [],
        preview=preview,
        defending=preview.test is not None and preview.who != who.id and preview.who in order.targets
        if order
        else False,
        skills=[(skill, skill.title()) for skill in SKILLS],
    )


def abilities(who: Fighter) -> Markup:
    """Draw an adversary's abilities and Opportunities."""
    features = {each.name: each for each in who.stat_block.features} if who.stat_block else {}
    for held in who.stats.in_force.all(Opportunity):
        features.setdefault(held.feature.name, held.feature)
    seized = [each for each in features.values() if any(isinstance(effect, Opportunity) for effect in each.effects)]
    known = who.stats.catalogue.abilities
    common = [known[id] for id in (who.stat_block.abilities if who.stat_block else ()) if id in known]
    own = [each for each in features.values() if each not in seized]
    groups = (("Abilities", [*common, *own]), ("Opportunities", seized))
    return render("pages/fight/abilities.html", who=who, groups=groups) if features or common else Markup()


def arm_note(who: Fighter, arm: Arm) -> str:
    shots = readiness.shots_left(who, arm)
    notes = [
        f"{who.printed(f'attack/{arm.id}') or '?'}" if who.stat_block else "",
        f"{arm.area.shape} {arm.area.size}" if arm.area else f"range {arm.range}" if arm.ranged and arm.range else "",
        readiness.unusable(who, arm) or ("" if shots is None else f"{shots} left"),
        "dropped" if who.troubles.get(arm.id) == "dropped" else "" if arm.at_hand else "stowed",
    ]
    return " · ".join(filter(None, notes))


def _flight(who: Fighter, turn: Turn) -> Verb | None:
    """How the Terrorized can still get away in this turn: at a run if the whole round is left."""
    actions, maneuvers = action_costs.actions_left(who, turn), action_costs.maneuvers_left(who, turn)
    ground_left = moving.allowance(who)
    if "no-movement" in who.stats.rules or ground_left == 0 or not (actions or maneuvers):
        return None
    hampered = "prone" in who.stats.suffers or "action-or-maneuver" in who.stats.rules or ground_left
    return "run" if actions and maneuvers and not hampered else "move"


def _pressing(scene: Scene, who: Fighter) -> list[Pressing]:
    found = [Pressing("Stand up", "stand")] * ("prone" in who.stats.suffers)
    for key, held in powers.available(scene, who).items():
        commands = any(step.do == "action" and step.who != "self" for step in held.effect.steps)
        if commands or (held.source.entry.id in who.stats.suffers - {MOUNTED} and not held.source.possession):
            skill = f" ({held.effect.test.skill.title()})" if held.effect.test else ""
            found.append(Pressing(f"{held.feature.name}{skill}", "use", key, planned=True))
    for arm in who.stats.arms.values():
        why = readiness.unusable(who, arm) if arm.at_hand else ""
        if why == "jammed" or (why == "empty" and readiness.needs_reloading(who, arm)):
            verb = "Unjam" if why == "jammed" else "Pick up" if arm.facts["thrown"] else "Reload"
            found.append(Pressing(f"{verb} {arm.name}", "reload", arm.id))
    for each in scene.fighters.values():
        if each.status == "dying" and each.side == who.side and not any(p.do == "revive" for p in found):
            found.append(Pressing("Revive", "revive", planned=True))
    if conditions.captives(scene, who, "source-turns"):
        found.append(Pressing("Keep the hold", "grapple", planned=True))
    if not scene.turns[-1].spent and scene.in_own_slot(who):
        found += [Pressing(f"Tie: {e.name} first", "delay", targets=(e.id,)) for e in timing.tied_with(scene, who)]
    return found


def _blow(who: Fighter, arm: Arm, order: Order) -> Blow:
    ways = order.ways
    known = {**arm.facts, "charging": "charge" in ways, "non-lethal": "non-lethal" in ways, "within-3": "close" in ways}
    return Blow(who, arm, order, known)


def _bar(who: Fighter, arm: Arm, order: Order) -> DamageBar | None:
    return None if arm.attack and arm.attack.delivers else bar_of(_blow(who, arm, order))


def _items(who: Fighter, order: Order, arm: Arm | None) -> list[tuple[str, str]]:
    """What an attack can deliver, or what a power can work on."""
    catalogue = who.stats.catalogue
    things: list[Entry] = []
    if arm and len(left := readiness.deliverable(who, arm)) > 1:
        things += map(catalogue.items.__getitem__, left)
    held = plan.power_for(who, order)
    if held and powers.rigs(held):
        return [("", "Choose one"), *((each.id, each.name) for each in equipment.carried(who, ["bomb"]))]
    if held and powers.needs_item(held):
        kinds = held.effect.test.things if held.effect.test else ()
        things += [each for each in catalogue.items if each.complexity and (not kinds or each.category in kinds)]
        return [("", "Choose one"), *((each.id, each.name) for each in things)]
    return [(each.id, each.name) for each in things]


@dialog
def more(app: App, id: str) -> Markup:
    scene = ahead.of(app, id).scene
    who = scene.actor
    if who is None:
        return Markup("<h2>Nobody is acting</h2>")
    holdable = [each for each in who.sheet.owned if {*places_for(each.entry)} & {*HANDS}] if who.is_character else []
    return render(
        "pages/fight/more.html",
        id=id,
        scene=scene,
        who=who,
        engaged=space.engaged(scene, who),
        powers=[(key, held, powers.cost_of(scene, who, held)) for key, held in powers.available(scene, who).items()],
        holdable=[(*each, each.possession.place in HANDS, "off-hand" in places_for(each.entry)) for each in holdable],
        guns=[(arm, readiness.needs_reloading(who, arm)) for arm in who.stats.arms.values() if arm.ranged],
    )
