"""#/fight: the fight under way, or setting one up."""

from markupsafe import Markup

from vulcania.activities.fights import summary
from vulcania.engine.queries import facts
from vulcania.engine.rules import powers
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, RecordedRoll
from vulcania_web.components.fight.playing import has_result, latest
from vulcania_web.components.loot import still_to_find
from vulcania_web.components.playing import TAIL_LINES, looked_at
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.fight import ahead, fight_setup, order, plan, turn
from vulcania_web.pages.fight.map import ground


def page(app: App, id: str = "") -> Markup:
    """Draw a fight. With several fights on the device and no `id`, they are listed above the set-up."""
    fights = [app.store.need(Fight, id)] if id else app.store.borrowed(Fight) or app.store.all(Fight)
    if len(fights) != 1:
        return fight_setup.page(app)
    scene = looked_at(app, fights[0])
    fight = scene.saved
    if scene.phase == "over":
        return _summary(app, scene)
    scene, guest = ahead.of(app, fight.id).scene, app.store.is_lent(fight)
    acting = not fight.ask and (plan.actor(app, scene) or plan.planned(app, scene))
    thrown = fight.script.thrown if fight.script else ()
    earlier = () if has_result(fight) else tuple(each for each in thrown if each.offers)
    thrown = thrown if has_result(fight) else ()
    shown = _in_view(thrown, fight.ask)
    return render(
        "pages/fight/page.html",
        app=app,
        id=fight.id,
        fight=fight,
        scene=scene,
        guest=guest,
        on_a_phone=fight.ask is not None and fight.character_of(fight.ask.who) in app.live.own_dice,
        tiles=order.tiles(app, scene),
        map=ground.pane(app, scene),
        folded=[each for each in thrown if each not in shown] if shown is not thrown else (),
        shown=shown,
        earlier=earlier,
        said=[line for line in latest(fight) if not line.roll],
        turn=turn.panel(app, scene) if acting else "",
        abilities=turn.abilities(scene.actor) if scene.actor and not (guest or scene.actor.rolls) else "",
        openers=_openers(scene) if scene.phase == "opening" else [],
        watchers=_watchers(scene) if scene.phase == "opening" else [],
        lines=fight.log[::-1][:TAIL_LINES] if app.wide or guest else (),
    )


def _in_view(thrown: tuple[RecordedRoll, ...], ask: Ask | None) -> tuple[RecordedRoll, ...]:
    """The rolls to show. More than two rolls are folded away, apart from the one that a waiting choice comes from."""
    if len(thrown) <= 2:
        return thrown
    if ask is None:
        return ()
    striking = (each for each in thrown if each.roll.opportunity or each.roll.catastrophic)
    return tuple(each for each in striking if each.who == ask.concerns)[-1:] or thrown[-1:]


def _openers(scene: Scene) -> list[tuple[str, str, str]]:
    """Who can use what before Initiative is rolled."""
    return [
        (who.id, key, f"{who.name}: {held.name}")
        for who in scene.standing("party")
        for key, held in powers.available(scene, who).items()
        if "before-initiative" in held.when
    ]


def _watchers(scene: Scene) -> list[Fighter]:
    """Who may skip the Initiative roll."""
    return [each for each in scene.standing("party") if facts.rule(scene, each, "may-skip-initiative")]


def _summary(app: App, scene: Scene) -> Markup:
    party = [each for each in scene.fighters.values() if each.is_character]
    return render(
        "pages/fight/summary.html",
        app=app,
        fight=scene.saved,
        scene=scene,
        party=[(who, summary.cost_to(scene.state, who.character_id)) for who in party],
        spoils=[] if app.store.is_lent(scene.saved) else still_to_find(app, scene.saved),
        foes=[each for each in scene.fighters.values() if each.side == "foes"],
    )
