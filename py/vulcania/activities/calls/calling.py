"""The call under way, and the commands that answer it (pp. 60-64).

Each character answers in a scene of their own, so that nobody's roll closes another's offer of a Gear of Fate.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from vulcania.activities.calls.calls import Call, Subject, consequences, test_for, together
from vulcania.catalogue.effects import Step
from vulcania.character.inventory.stacks import consume
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll, Test
from vulcania.engine.rules import rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.roll_setup import AS_IT_IS
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import Matter, State

_NOT_ASKED = "No Test is being asked of them."


@dataclass(frozen=True, kw_only=True)
class Calling(Matter):
    """What the Narrator has called for, of whom, and how each has rolled. Its mappings are by character id."""

    id: str = "call"
    call: Call = field(default_factory=Call)
    asked: tuple[str, ...] = ()
    skill: Subject | None = None
    together: bool = False
    """The best placed of those asked rolls, and the rest help."""
    announced: bool = False
    """At a live table, it has gone out to the players' phones."""
    flipped: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    rolls: Mapping[str, Roll] = field(default_factory=dict)
    ruined: Mapping[str, str] = field(default_factory=dict)
    """The possession that the Narrator has chosen for each to lose."""

    @property
    def people(self) -> tuple[str, ...]:
        return self.asked

    def test_of(self, sheet: Sheet, table: State) -> Test:
        """Give the Test that a character would roll alone."""
        return test_for(self.call, sheet, self.skill, self.flipped.get(sheet.character.id, ()), table)

    def rolling(self, tests: Mapping[str, Test]) -> dict[str, Test]:
        """Keep the Tests of those who roll, with the help that they get."""
        asked = {id: test for id, test in tests.items() if id in self.asked}
        return together(asked) if self.together and asked else asked

    def judged(self, id: str) -> Roll | None:
        """Give a character's roll against the Difficulty as it stands now."""
        roll = self.rolls.get(id)
        return roll and replace(roll, test=roll.test.against(self.call.difficulty))

    def shown_to_players(self) -> "Calling":
        """Leave out the Narrator's notes and what is at stake. Of a hidden Test, leave out everything (p. 60)."""
        if self.call.hidden or self.call.inevitable:
            return Calling()
        told = ("skills", "difficulty", "modifier", "proficiency", "about", "weather")
        return replace(self, call=Call(**{name: getattr(self.call, name) for name in told}), ruined={})


def answering(character: str) -> SavedScene:
    """Make the scene in which a character answers the call or, with nobody, the Narrator's own."""
    return SavedScene(id=f"call/{character}", matter="call:call")


def _tests(scene: Scene, calling: Calling, ids: tuple[str, ...]) -> dict[str, Test]:
    here = (scene.state.characters[id] for id in ids if id in scene.state.characters)
    return calling.rolling({each.id: calling.test_of(Sheet(each, scene.catalogue), scene.state) for each in here})


def _open_to_players(scene: Scene) -> Calling:
    calling = scene.about(Calling)
    if calling.call.hidden or calling.call.inevitable or not calling.asked:
        raise Refusal(_NOT_ASKED)
    return calling


def _require_unrolled(calling: Calling, who: str) -> None:
    if who in calling.rolls or (calling.together and calling.rolls):
        raise Refusal("That Test has been rolled already.")


@dataclass(frozen=True, kw_only=True)
class RollCalled(Activity):
    """A character rolls the Test that was asked of them, on the Narrator's terms and no others."""

    kind: str = "roll-called"

    def carry_out(self, scene: Scene) -> None:
        calling = _open_to_players(scene)
        _require_unrolled(calling, self.who)
        test = _tests(scene, calling, calling.asked if calling.together else (self.who,)).get(self.who)
        if test is None:
            raise Refusal(_NOT_ASKED)
        who = scene[self.who]
        at_worst = consequences(calling.call, who.sheet, Roll(test=test, die=1))
        hurts = any(step.do in ("damage", "die") for step in at_worst)
        roll = rolling.roll(scene, who, test, hurts=hurts, setup=AS_IT_IS)
        scene.matter = replace(calling, rolls={**calling.rolls, self.who: roll})


@dataclass(frozen=True, kw_only=True)
class RollHidden(Activity):
    """The Narrator rolls for everyone asked. It logs nothing, uses nothing up and offers no Gear (p. 60)."""

    kind: str = "roll-hidden"

    @property
    def is_narrators(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        calling = scene.about(Calling)
        rolls = {id: test.roll(scene.dice) for id, test in _tests(scene, calling, calling.asked).items()}
        scene.matter = replace(calling, rolls=rolls)


@dataclass(frozen=True, kw_only=True)
class FlipCalled(Activity):
    """A character switches one of their own toggles before they roll."""

    kind: str = "flip-called"
    toggle: str

    def carry_out(self, scene: Scene) -> None:
        calling = _open_to_players(scene)
        _require_unrolled(calling, self.who)
        test = calling.test_of(scene[self.who].sheet, scene.state)
        if all(term.toggle != self.toggle for term in test.bonus.toggles):
            raise Refusal("That does not bear on this Test.")
        scene.matter = flipping(calling, self.who, self.toggle)


def flipping(calling: Calling, who: str, toggle: str) -> Calling:
    flipped = tuple(sorted({*calling.flipped.get(who, ())} ^ {toggle}))
    return replace(calling, flipped={**calling.flipped, who: flipped})


@dataclass(frozen=True, kw_only=True)
class JoinCall(Activity):
    """A character lends a hand with a group Test, or with `helps` off stands aside (p. 64)."""

    kind: str = "join-call"
    helps: bool = True

    def carry_out(self, scene: Scene) -> None:
        calling = _open_to_players(scene)
        _require_unrolled(calling, self.who)
        if not calling.together:
            raise Refusal("Each rolls this Test alone.", 64)
        others = tuple(id for id in calling.asked if id != self.who)
        scene.matter = replace(calling, asked=(*others, self.who) if self.helps else others)


@dataclass(frozen=True, kw_only=True)
class Befall(Activity):
    """What a call or a hazard does to a character. No attack Test was rolled, so armor is no help (p. 118)."""

    kind: str = "befall"
    name: str
    steps: tuple[Step, ...] = ()
    ruined: str = ""
    """The possession that it destroys (p. 210)."""

    @property
    def corrects(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        scene.effects.run(scene, EffectContext(self.name, who, who, armor_counts=False), self.steps)
        for owned, entry in who.sheet.owned if self.ruined else ():
            if owned.id == self.ruined:
                who.keep(consume(who.character, owned.id))
                scene.say(f"{who.name}'s {entry.name} is destroyed.", "activity", who)
