"""The dialogs one tap deeper: a combatant, an attack's circumstances, the fight's menu and its whole log."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.adventure import reinforcements
from vulcania.activities.campaign.party import Party
from vulcania.activities.fights.summary import without_the_fight
from vulcania.catalogue.conditions import GRAVELY_WOUNDED
from vulcania.core.names import alphabetical
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Skill
from vulcania.engine import play as engine
from vulcania.engine.queries import space
from vulcania.engine.rules import conditions, health, overrides, powers
from vulcania.engine.state.combat_stats import feature_key
from vulcania.engine.state.fight import Fight, LogPage
from vulcania.engine.state.orders import Order
from vulcania_web.components.fight.playing import play
from vulcania_web.components.party import weathers
from vulcania_web.components.playing import looked_at, save, state_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.fight import ahead, plan

_ENDURES: tuple[Skill, ...] = ("resistance", "discipline")
"""The Skills that count the rounds of an Extended Test: physical, and mental (p. 60)."""


@dialog
def combatant(app: App, id: str, who: str) -> Markup:
    scene = looked_at(app, app.store.need(Fight, id))
    fighter = scene[who]
    offered = sorted(fighter.stats.catalogue.conditions, key=lambda each: (not each.core, alphabetical(each.name)))
    usable = powers.available(scene, fighter) if fighter.standing else {}
    return render(
        "pages/fight/seen.html" if app.store.is_lent(scene.saved) else "pages/fight/combatant.html",
        app=app,
        id=id,
        scene=scene,
        who=fighter,
        status=health.STATUS_NAMES[fighter.status],
        marks=[(mark, conditions.name_of(fighter, mark.condition)) for mark in fighter.conditions],
        conditions=[(each.id, each.name) for each in offered if each.id != GRAVELY_WOUNDED],
        enemies=scene.enemies(fighter) if fighter.standing and not scene.field else [],
        engaged=space.engaged(scene, fighter),
        numbers=(numbers := overrides.number_names(fighter)),
        scores={number: overrides.number_now(fighter, number) for number in numbers},
        toggles=[(feature_key(held), held) for held in fighter.stats.toggles],
        skill_toggles=[(feature_key(held), held) for held in fighter.stats.skill_toggles],
        anytime={key: held for key, held in usable.items() if held.effect.cost in ("free", "reaction")},
    )


@action
def set_number(app: App, id: str, who: str, **typed: str) -> None:
    """Set one of a combatant's numbers. The one field that was changed is named for its number."""
    for number, text in typed.items():
        play(app, id, Order(do="set-number", who=who, number=number, amount=whole_number(number, text, -99, 999)))


@dialog
def circumstances(app: App, id: str) -> Markup:
    scene = ahead.of(app, id).scene
    order = plan.planned(app, scene)
    if order is None:
        raise Refusal("There is no roll to adjust.")
    who = scene[order.who]
    arm = plan.arm_for(who, order)
    return render(
        "pages/fight/circumstances.html",
        guest=app.store.is_lent(scene.saved),
        id=id,
        order=order,
        ways=plan.ways_for(scene, who, arm) if arm else {},
        toggles=[
            (each, feature_key(held), held)
            for each in (who, *map(scene.__getitem__, order.targets[:1]))
            for held in each.stats.toggles
            if each is who or not app.store.is_lent(scene.saved)
        ],
        skill_test=who.rolls and arm is None and engine.preview(scene.state, order).who == who.id,
        covers=who.stats.sheet and {each: max(1, who.stats.sheet.skills[each].value) for each in _ENDURES},
        shot=arm is not None and arm.ranged,
        reach=plan.range_to_judge(scene, order),
        others=plan.candidates(scene, order)[1] if plan.most_targets(scene, order) else [],
    )


@dialog
def menu(app: App, id: str) -> Markup:
    fight = app.store.need(Fight, id)
    arrivals = reinforcements(fight.encounter)
    return render(
        "pages/fight/menu.html",
        app=app,
        id=id,
        fight=fight,
        weathers=weathers(app),
        arrivals=arrivals,
        gears=looked_at(app, fight).narrator_gears,
    )


@dialog
def surprise(app: App, id: str) -> Markup:
    scene = looked_at(app, app.store.need(Fight, id))
    return render(
        "pages/fight/surprise.html", id=id, party=[each for each in scene.standing("party") if each.is_character]
    )


@dialog
def earlier(app: App, id: str, back: int = 0) -> Markup:
    """The log, a page at a time from its end."""
    fight = app.store.need(Fight, id)
    back = max(0, min(back, len(fight.pages)))
    page = app.store.get(LogPage, fight.pages[-back]) or LogPage() if back else None
    return render(
        "pages/fight/earlier.html", id=id, lines=page.lines if page else fight.log, back=back, pages=len(fight.pages)
    )


@action
def turn_page(app: App, id: str, back: int) -> None:
    app.close()
    app.open(earlier, id=id, back=back)


@action
def rename(app: App, id: str, name: str) -> None:
    app.store.put(replace(app.store.need(Fight, id), name=name.strip()[:80] or "Fight"))


@action
def rename_adversary(app: App, id: str, who: str, called: str) -> None:
    if not called.strip():
        raise FieldRefusal("called", "Type a name.")
    fight = app.store.need(Fight, id)
    named = (replace(each, name=called.strip()[:80]) if each.id == who else each for each in fight.combatants)
    app.store.put(replace(fight, combatants=tuple(named)))


@action
def discard(app: App, id: str) -> None:
    fight = app.store.need(Fight, id)
    for page in filter(None, (app.store.get(LogPage, each) for each in fight.pages)):
        app.store.delete(page)
    if fight.progress.phase != "over":
        save(app, without_the_fight(state_of(app, fight)))
    app.store.delete(fight)
    ended_at_the_desk = fight.progress.phase == "over" and app.store.all(Party)
    app.go(address("narrator" if ended_at_the_desk else "fight"))
    if fight.progress.phase != "over":
        app.say("The fight is discarded, and all that it did is taken back.", undo=True)
