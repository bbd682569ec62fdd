"""#/fight: the fight under way, or setting one up."""

from markupsafe import Markup

from vulcania.combat import facts, homecoming, powers
from vulcania.combat.bout import Bout
from vulcania.combat.fight import Ask, Fight, Thrown
from vulcania.combat.fighter import Fighter
from vulcania_web.app import App
from vulcania_web.fight import muster, order, plan, turn
from vulcania_web.fight.playing import TAIL_LINES, is_here, latest, looked_at
from vulcania_web.map import ground
from vulcania_web.templates import render


def page(app: App, id: str = "") -> Markup:
    """With several fights on the device and no `id`, they are listed above the set-up."""
    fights = [app.store.need(Fight, id)] if id else app.store.all(Fight)
    if len(fights) != 1:
        return muster.page(app)
    bout = looked_at(app, fights[0])
    fight = bout.fight
    if bout.phase == "over":
        return _summary(app, bout)
    acting = not fight.ask and (bout.actor or plan.planned(app, bout))
    thrown = fight.script.thrown if fight.script else ()
    shown = _in_view(thrown, fight.ask)
    return render(
        "fight/page.html",
        app=app,
        id=fight.id,
        fight=fight,
        bout=bout,
        tiles=order.tiles(bout),
        map=ground.pane(app, bout),
        folded=[each for each in thrown if each not in shown] if shown is not thrown else (),
        shown=shown,
        said=[line for line in latest(fight) if not line.roll],
        turn=turn.panel(app, bout) if acting else "",
        openers=_openers(bout) if bout.phase == "opening" else [],
        watchers=_watchers(bout) if bout.phase == "opening" else [],
        lines=fight.log[::-1][:TAIL_LINES] if app.wide else (),
    )


def _in_view(thrown: tuple[Thrown, ...], ask: Ask | None) -> tuple[Thrown, ...]:
    """More than two rolls are folded away, apart from the one that a waiting choice comes from."""
    if len(thrown) <= 2:
        return thrown
    if ask is None:
        return ()
    striking = (each for each in thrown if each.roll.opportunity or each.roll.catastrophic)
    return tuple(each for each in striking if ask.prompt.startswith(each.roll.test.who))[-1:] or thrown[-1:]


def _openers(bout: Bout) -> list[tuple[str, str, str]]:
    """Who can use what before Initiative is rolled."""
    return [
        (who.id, key, f"{who.name}: {held.name}")
        for who in bout.standing("party")
        for key, held in powers.available(bout, who).items()
        if "before-initiative" in held.when
    ]


def _watchers(bout: Bout) -> list[Fighter]:
    """Who may skip the Initiative roll."""
    return [each for each in bout.standing("party") if facts.rule(bout, each, "may-skip-initiative")]


def _summary(app: App, bout: Bout) -> Markup:
    party = [each for each in bout.fighters.values() if each.joined]
    return render(
        "fight/summary.html",
        app=app,
        fight=bout.fight,
        bout=bout,
        party=[(who, homecoming.summary(who.saved, app.catalogue), is_here(app, who.saved)) for who in party],
        foes=[each for each in bout.fighters.values() if each.side == "foes"],
    )
