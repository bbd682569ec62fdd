"""Gears of Fate moved by hand, a Vice, a new session, and the bonus carried to the next Test (pp. 49, 63-65)."""

from dataclasses import dataclass

from vulcania.activities.recovery.bookkeeping import Bookkeeping
from vulcania.activities.recovery.rest import renew
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class MoveGear(Bookkeeping):
    """One Gear is `gained`, or else spent on something that the app does not know."""

    kind: str = "move-gear"
    gained: bool

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if not (self.gained or who.gears):
            raise Refusal(f"{who.name} has no Gear of Fate left.", 64)
        rolling.pass_gear(scene, who, 1 if self.gained else -1)
        scene.say(f"{who.name} {'gains' if self.gained else 'spends'} a Gear of Fate.", "activity", who)


@dataclass(frozen=True, kw_only=True)
class Indulge(Activity):
    kind: str = "indulge"

    def carry_out(self, scene: Scene) -> None:
        who, gears = scene[self.who], scene.state.settings.vice_gears
        vice = who.stats.catalogue.vices.get(who.character.vice)
        if vice is None or gears is None:
            raise Refusal("That takes a Vice, and the table's number of Gears for one.", 49)
        rolling.pass_gear(scene, who, gears)
        scene.say(f"{who.name} indulges in {vice.name} and gains {plural(gears, 'Gear')} of Fate.", "activity", who)


@dataclass(frozen=True, kw_only=True)
class NewSession(Bookkeeping):
    """Gears of Fate go back to their starting number, and once-a-session features return."""

    kind: str = "new-session"

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        who.gears_spent = scene.extra_gears = 0
        renew(who, "session")
        scene.say(f"A new session: {who.name}'s Gears of Fate and features are renewed.", "activity", who)


@dataclass(frozen=True, kw_only=True)
class DropCarried(Bookkeeping):
    kind: str = "drop-carried"

    def carry_out(self, scene: Scene) -> None:
        scene[self.who].next_test = 0
