"""The roll panel: set any command's Test up, see its chance, roll it, and see what came of it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from markupsafe import Markup

from vulcania.activities.sheet.on_paper import PaperAttack, PaperDefence, PaperInitiative
from vulcania.activities.sheet.tests import BareTest, SkillTest
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.dice.log import Line
from vulcania.dice.tests import LADDER, Roll
from vulcania.dice.variants import EXTENDED_TIME, opposed_by
from vulcania.engine.play import Preview, preview
from vulcania.engine.state.command import Amend, Command
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.table.commands import read_command
from vulcania_web.components import playing
from vulcania_web.components.fight.playing import spoken
from vulcania_web.components.roll import combat
from vulcania_web.components.roll.script import follow_up, saved_scene
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

TestKind = Literal["simple", "opposed", "extended", "item"]
ITEM_DIFFICULTY = 10


@dataclass(frozen=True)
class RollPanel:
    command: Command = field(default_factory=BareTest)
    """As it is set up now."""
    title: str = ""
    note: str = ""
    """Something to know before rolling."""
    repeats: bool = True
    """It can be rolled again and again. Otherwise it is done once, and a later change is meant for that roll."""
    judged: bool = True
    """It has a Difficulty to show."""
    then: "Callable[[App], RollPanel | None] | None" = None
    """Gives what follows it, if anything."""
    waived: bool = False
    """The Narrator overrode a refusal of it as the panel opened."""
    kind: TestKind = "simple"
    item_difficulty: int = ITEM_DIFFICULTY
    given: Command | None = None
    """As it was last given, in `scene`."""
    scene: str = ""
    said: tuple[Line, ...] = ()
    """What it wrote in the log then."""
    blind: bool = False
    """It was rolled before the Difficulty was known."""
    changed: bool = False
    """The settings have changed since, perhaps for the next roll."""
    throws: int = 0

    @property
    def planned(self) -> Command:
        if self.kind == "item":
            return BareTest(setup=self.command.setup, item_difficulty=self.item_difficulty)
        return self.command


# Opening it


def set_up(app: App, command: Command, **how: Any) -> None:
    """Have `panel` show a command. `how` are fields of `RollPanel`; a plain Test repeats unless they say otherwise."""
    repeats = isinstance(command, SkillTest | BareTest | PaperAttack | PaperDefence | PaperInitiative)
    app.set_view(RollPanel(command, **{"repeats": repeats, "judged": not isinstance(command, PaperInitiative), **how}))


def open_panel(app: App, command: Command, **how: Any) -> None:
    """Open the panel over the page. A command that would be refused is refused now, unless it repeats."""
    set_up(app, command, **how)
    view = app.view(RollPanel)
    waived = view.waived or app.waived
    if refusal := None if view.repeats else previewed(app, command, waived=waived).refusal:
        raise refusal
    app.set_view(replace(view, waived=waived))
    app.dialogs = []
    app.open(over_page)


def carry_out(app: App, command: Command, **how: Any) -> None:
    """Give a command at once, and show what it rolls, asks and does."""
    open_panel(app, command, **how)
    roll(app)


@action
def begin(app: App, character: str, subject: str, difficulty: int | None = None) -> None:
    """Open the panel over the page, for one of a character's Tests."""
    open_panel(app, command_for(character, subject, RollSetup(difficulty=difficulty)))


def command_for(character: str, subject: str, setup: RollSetup, companion: str = "") -> Command:
    """Make the command for a Skill, "dodge", "evade", "initiative", or the id of a weapon or an attack."""
    if subject in SKILLS:
        return SkillTest(who=character, skill=subject, companion=companion, setup=setup)
    if subject == "initiative":
        return PaperInitiative(who=character)
    if subject in ("dodge", "evade"):
        return PaperDefence(who=character, guard="dodge" if subject == "dodge" else "evade", setup=setup)
    return PaperAttack(who=character, arm=subject, companion=companion, setup=setup)


# Drawing it


def previewed(app: App, command: Command, *, waived: bool = False) -> Preview:
    saved = playing.afresh(playing.scene_of(app, command.who))
    return preview(playing.state_of(app, saved, command.people), command, waived=waived)


def played_in(app: App, view: RollPanel) -> SavedScene | None:
    """Find the scene whose script is the panel's roll, for as long as that can still change."""
    saved = saved_scene(app, view.scene) if view.given else None
    script = saved and saved.script
    return (
        saved if script and view.given and _unruled(script.commands[0].command) == _unruled(view.given.text) else None
    )


def first_roll(app: App) -> Roll | None:
    """Give the roll that the panel made, as any Gear of Fate has left it."""
    view = app.view(RollPanel)
    saved = played_in(app, view)
    rolls = [each.roll for each in saved.script.thrown] if saved and saved.script else [e.roll for e in view.said]
    return next(filter(None, rolls), None)


@lru_cache(maxsize=4)
def _unruled(text: str) -> Command:
    """A Gear of Fate withdraws the Narrator's ruling, and leaves it the same command."""
    command = read_command(json.loads(text))
    return replace(command, setup=replace(command.setup, ruled=None))


@dialog
def over_page(app: App) -> Markup:
    return panel(app, titled=True)


def panel(app: App, *, titled: bool = False) -> Markup:
    view = app.view(RollPanel)
    command, saved = view.planned, played_in(app, view)
    script = saved.script if saved else None
    over = view.given is not None and not view.repeats
    lines = saved.log[max(0, len(saved.log) - script.lines) :] if saved and script else view.said
    rolls = [each.roll for each in script.thrown] if script else [line.roll for line in lines if line.roll]
    ahead = Preview(rolls[0].test if rolls else None) if over else previewed(app, command, waived=view.waived)
    test = previewed(app, command, waived=True).test if ahead.refusal else ahead.test
    test = test or (rolls[0].test if script and rolls else None)
    shown = not view.changed and (over or script is not None)
    sheet = app.sheet(view.command.who) if app.store.get(Character, view.command.who) else None
    skill = command.skill if isinstance(command, SkillTest) and not command.companion else None
    setup, roll = command.setup, rolls[0] if rolls and shown else None
    return render(
        "components/roll/panel.html",
        app=app,
        view=view,
        title=titled and (view.title or (test.name if test else "Roll")),
        setup=setup,
        sheet=sheet,
        skill=skill,
        test=test,
        refusal=ahead.refusal,
        over=over,
        scene=saved if shown else None,
        roll=roll,
        combat=combat.parts(app, command, roll, script if shown else None),
        last=rolls[0] if script and rolls and view.changed else None,
        said=[line.text for line in lines if not line.roll] if shown else [],
        follows=over and view.then and view.then(app),
        uses=[use for use in sheet.catalogue.proficiencies if use.skill == skill] if sheet else [],
        ladder=LADDER,
        blinded=sheet and sheet.has_rule("cannot-see"),
        concentrates=skill == "discipline" and sheet and sheet.has_rule("no-concentration-tests"),
        picks_locks=sheet
        and setup.proficiency == "lock-picking"
        and sheet.in_force.rule("sure-lock-picking", sheet.facts),
        opposed_by=opposed_by(test.skill) if test and test.skill else "",
        covers=EXTENDED_TIME.get(setup.difficulty or 0),
    )


# Rolling, and changing a roll


@action
def roll(app: App) -> None:
    view = app.view(RollPanel)
    if view.given and not view.repeats:
        raise Refusal("That is done already.")
    view = replace(view, command=_unresolved(view.command))
    given = _with(view.planned, ruled=None)
    applied = playing.give_for(app, given, waived=view.waived)
    first = next((line.roll for line in applied.events if line.roll), None)
    if first and not given.who:
        app.live.show_roll(first)
    earlier = given.setup.earlier_tests + (view.kind == "extended")
    app.set_view(
        replace(
            view,
            command=_with(view.command, ruled=None, earlier_tests=earlier),
            given=given,
            scene=applied.state.saved.id,
            said=applied.events,
            blind=first is not None and first.test.difficulty is None and first.test.ruled is None,
            changed=False,
            throws=view.throws + 1,
        )
    )
    app.announce(" ".join(map(spoken, applied.events)))


def _unresolved(command: Command) -> Command:
    """Leave out what was made of the last roll."""
    if isinstance(command, PaperAttack):
        return replace(command, killed=False)
    return replace(command, hit=None) if isinstance(command, PaperDefence) else command


@action
def go_on(app: App) -> None:
    """To what follows from this roll, if anything. A choice that was left open is let go."""
    view = app.view(RollPanel)
    if saved := played_in(app, view):
        playing.let_go(app, saved, view.command.who)
    following = view.then and view.then(app)
    app.set_view(following or RollPanel())
    app.dialogs = app.dialogs if following else []


@action
def recount(app: App) -> None:
    """The settings that were just changed count for the last roll."""
    view = app.view(RollPanel)
    if not (view.given and played_in(app, view)):
        raise Refusal("It is too late to change that roll.")
    amended = _with(view.planned, earlier_tests=view.given.setup.earlier_tests)
    follow_up(app, view.scene, Amend.to(amended))
    app.set_view(replace(view, given=amended, changed=False))


def change(app: App, command: Command, *, for_last_roll: bool = False) -> None:
    """Take a changed command. After a roll that repeats, the change may be for the next, so that roll stands."""
    view = app.view(RollPanel)
    app.set_view(replace(view, command=command, changed=view.given is not None))
    if view.given and (not view.repeats or (for_last_roll and not view.changed and played_in(app, view))):
        recount(app)


def _with(command: Command, **changes: Any) -> Command:
    return replace(command, setup=replace(command.setup, **changes))


def _set(app: App, **changes: Any) -> None:
    change(app, _with(app.view(RollPanel).command, ruled=None, **changes))


@action
def rule(app: App, success: bool) -> None:
    """The Narrator says how it went without naming the Difficulty."""
    change(app, _with(app.view(RollPanel).command, ruled=success), for_last_roll=True)


@action
def set_difficulty(app: App, difficulty: int | None) -> None:
    """A roll made against an unknown Difficulty is judged once the Narrator names it, digit by digit."""
    if difficulty is not None and not 1 <= difficulty <= 99:
        raise FieldRefusal("difficulty", "A Difficulty is from 1 to 99.")
    view = app.view(RollPanel)
    change(app, _with(view.command, difficulty=difficulty, ruled=None), for_last_roll=view.blind)


@action
def flip(app: App, toggle: str) -> None:
    _set(app, flipped=app.view(RollPanel).command.setup.flipping(toggle).flipped)


@action
def set_modifier(app: App, modifier: int) -> None:
    _set(app, modifier=modifier)


@action
def set_friends(app: App, friends: int) -> None:
    _set(app, friends=friends)


@action
def set_use(app: App, use: str) -> None:
    _set(app, proficiency=use)


@action
def set_kind(app: App, kind: TestKind) -> None:
    view = app.view(RollPanel)
    app.set_view(replace(view, kind=kind, command=_with(view.command, earlier_tests=0), given=None, changed=False))


@action
def set_item_difficulty(app: App, item_difficulty: int) -> None:
    view = app.view(RollPanel)
    BareTest(item_difficulty=item_difficulty)  # refuses one that is out of bounds
    app.set_view(replace(view, item_difficulty=item_difficulty))
    change(app, view.command)


@action
def set_real_dice(app: App, real: bool) -> None:
    app.store.put(replace(app.preferences, real_dice=real))
