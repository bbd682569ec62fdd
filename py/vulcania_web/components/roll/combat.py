"""The roll panel in a fight that is run on paper: damage dealt and taken, Opportunities and Catastrophic Failures."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from vulcania.activities.sheet.kills import on_a_kill
from vulcania.activities.sheet.openings import Opening, catastrophes, opportunities
from vulcania.activities.sheet.strikes import Blow
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.dice.total import Total
from vulcania_web.components.roll.setup import Setup, tell
from vulcania_web.components.sheet import harm
from vulcania_web.components.sheet.labels import weapon_state
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import environment


class Parts(NamedTuple):
    """What the panel shows among its settings and under its result, and its name for the Difficulty."""

    before: Markup
    after: Markup
    against: str


def parts(app: App, sheet: Sheet, setup: Setup) -> Parts:
    blow = setup.strike.of(sheet) if setup.strike else None
    struck = _struck(app, setup)
    defending = setup.subject in ("dodge", "evade")
    macros = environment.get_template("components/roll/combat.html").module
    hit = setup.roll is not None and setup.success is not defending
    after = macros.after(  # type: ignore[attr-defined]
        setup=setup,
        blow=struck,
        damage=_damage(struck, setup) if hit else None,
        harm=harm.controls(app, setup.character, "components.roll.combat.take")
        if defending and hit and not setup.hurt
        else "",
        on_a_kill=on_a_kill(sheet) if blow and hit and not (blow.companion or blow.non_lethal or setup.killed) else [],
        openings=_openings(sheet, struck, setup),
    )
    state = weapon_state(sheet, blow.weapon) if blow and blow.weapon else ""
    before = macros.before(setup=setup, blow=blow, state=state)  # type: ignore[attr-defined]
    return Parts(
        before, after, ("Their Evade" if blow.ranged else "Their Dodge") if blow else "Their attack" * defending
    )


def _struck(app: App, setup: Setup) -> Blow | None:
    """The blow as it was rolled, before it used up a shot or a dose."""
    return setup.strike.of(Sheet(setup.before, app.catalogue)) if setup.strike and setup.before else None


def _damage(blow: Blow | None, setup: Setup) -> Total | None:
    if not (blow and setup.roll):
        return None
    damage = blow.damage(setup.roll, advantage=setup.advantage)
    return damage.flip(setup.flipped).plus("Opportunity", setup.extra_damage)


def _openings(sheet: Sheet, blow: Blow | None, setup: Setup) -> list[Opening]:
    if setup.roll is None or setup.settled:
        return []
    if setup.roll.catastrophic:
        return catastrophes(blow, setup.subject, everything=setup.show_all)
    if setup.roll.opportunity:
        return opportunities(
            sheet,
            blow,
            setup.subject,
            companion=bool(setup.companion),
            everything=setup.show_all,
            missed=setup.success is False,
        )
    return []


@action
def set_advantage(app: App, on: bool) -> None:
    app.set_view(replace(app.view(Setup), advantage=on))


@action
def flip_damage(app: App, toggle: str) -> None:
    setup = app.view(Setup)
    app.set_view(replace(setup, flipped=setup.flipped ^ {toggle}))


@action
def show_all(app: App) -> None:
    app.set_view(replace(app.view(Setup), show_all=True))


@action
def choose(app: App, key: str) -> None:
    setup = app.view(Setup)
    sheet = app.sheet(setup.character)
    opening = next((each for each in _openings(sheet, _struck(app, setup), setup) if each.key == key), None)
    if opening is None:
        raise Refusal("That is not open on this roll.", 115)
    character, lines, *_ = opening.take(sheet, app.dice)
    app.set_view(replace(setup, settled=True, extra_damage=opening.extra_damage))
    app.store.put(character)
    tell(app, f"{opening.name}:", *lines)


@action
def take(app: App, id: str, amount: int) -> None:
    character, lines, *_ = harm.taken(app, id, amount)
    app.store.put(character)
    app.set_view(replace(app.view(Setup), hurt=True))
    tell(app, *lines)
