"""The command that gives or takes away a mutilation or a mutation."""

from dataclasses import dataclass

from vulcania.character.mutilations import LastingTable, gain_lasting, lose_lasting, roll_lasting
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene


@dataclass(frozen=True, kw_only=True)
class ChangeLasting(Activity):
    """A character gains an `entry` of a table or, with `lost`, is rid of it. With no entry, one is rolled."""

    kind: str = "change-lasting"
    table: LastingTable
    entry: str = ""
    lost: bool = False

    @property
    def acts(self) -> bool:
        return False

    @property
    def corrects(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        who = scene[self.who]
        if self.lost:
            who.keep(lose_lasting(who.character, self.table, self.entry))
        elif self.entry:
            who.keep(gain_lasting(who.sheet, self.table, self.entry))
        else:
            rolled = roll_lasting(who.sheet, self.table, scene.dice)
            who.keep(rolled.character)
            scene.say(" ".join(rolled.lines), "activity", who)
