"""Tests between fights: looking for something rare (p. 128), and resisting a drug's hold (p. 176)."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.activities.acting import character_in
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.character.inventory import doses, trade
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def thing_for(who: Fighter, item: str) -> Weapon | Armor | Item:
    """Look up what an errand is about."""
    if item not in who.stats.catalogue.equipment:
        raise Refusal("That is no longer in the catalogue.")
    return who.stats.catalogue.equipment[item]


@dataclass(frozen=True, kw_only=True)
class Search(Activity):
    """Look for something rare, and buy it if it is there. `price` is a haggled one, for each."""

    kind: str = "search"
    item: str
    quantity: Annotated[int, Between(1, 9_999)] = 1
    price: int | None = None

    def carry_out(self, scene: Scene) -> None:
        who = character_in(scene, self.who)
        thing = thing_for(who, self.item)
        trade.buy(who.sheet, self.item, self.quantity, price=self.price, found=True)  # refuses before the roll
        test = replace(rolling.skill_test(scene, who, "luck", thing.complexity, 0), name=f"Luck: find {thing.name}")
        if not rolling.succeeded(rolling.roll(scene, who, test)):
            scene.say("None for sale here. Try again when you next pass through town (p. 128).", "activity")
            return
        had = who.character.money
        who.keep(trade.buy(who.sheet, self.item, self.quantity, price=self.price, found=True))
        scene.say(f"Found, and bought for ${had - who.character.money:,}.", "activity")


@dataclass(frozen=True, kw_only=True)
class Craving(Activity):
    """Test against addiction. The Narrator sets the Difficulty, higher the longer the drug has been used."""

    kind: str = "craving"
    drug: str

    def carry_out(self, scene: Scene) -> None:
        who = character_in(scene, self.who)
        name = thing_for(who, self.drug).name
        test = replace(rolling.skill_test(scene, who, "discipline", None, 0), name=f"Discipline: resist {name}")
        if rolling.succeeded(rolling.roll(scene, who, test)):
            scene.say(f"{name} has no new hold on {who.name}.", "activity", who)
        else:
            who.keep(doses.set_addicted(who.character, self.drug, True))
            scene.say(f"{who.name} is addicted to {name} (p. 176).", "activity", who)
