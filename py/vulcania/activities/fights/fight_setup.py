"""Starting a fight, and bringing people into one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vulcania.battlefield.deployment import deployed
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fog import looked
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.obeying import opened
from vulcania.engine.rules import roll_call, turns
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fight import MOST_COMBATANTS, Combatant, Fight, Side
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table


@dataclass(frozen=True, kw_only=True)
class Join(Activity):
    """More combatants, who act last (p. 111). `blocks` has one entry for each adversary, and `side` is theirs."""

    kind: str = "join"
    characters: tuple[str, ...] = ()
    blocks: tuple[Adversary, ...] = ()
    side: Side = "foes"

    @property
    def corrects(self) -> bool:
        return True

    @property
    def people(self) -> tuple[str, ...]:
        return self.characters

    def carry_out(self, scene: Scene) -> None:
        if any(each.character_id in self.characters for each in scene.fighters.values()):
            raise Refusal("That character is in the fight already.")
        if not set(self.characters) <= scene.state.characters.keys():
            raise Refusal("That character is not on this device.")
        newcomers = []
        for master in map(scene.enlist, dict.fromkeys(self.characters)):
            newcomers += [master, *map(scene.enter, roll_call.followers(master))]
        if not roll_call.has_room(scene, len(self.blocks)):
            raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
        welcome(scene, [*newcomers, *map(scene.enter, adversaries(scene, self.blocks, self.side))])


def welcome(scene: Scene, newcomers: Sequence[Fighter]) -> None:
    """Give those who have just entered a slot and a square."""
    scene.field = scene.field and _placed(scene.field, [each.saved for each in scene.fighters.values()])
    for who in newcomers:
        turns.submerge(scene, who)
        if scene.phase == "rounds" and not who.master:
            scene.order += (who.id,)
            scene.say(f"{who.name} joins the fight, and acts last.", "roster", who)


def new_fight(
    catalogue: Catalogue,
    characters: Sequence[Character],
    blocks: Sequence[Adversary],
    settings: Table,
    name: str = "Fight",
) -> State:
    """Set up a fight, ready for surprise and Initiative. `blocks` has one entry for each adversary."""
    party = {each.id: each for each in characters}
    scene = opened(State(catalogue=catalogue, settings=settings, saved=Fight(name=name), characters=party), RealDice())
    Join(characters=tuple(party), blocks=tuple(blocks)).carry_out(scene)
    return scene.frozen()


def with_map(state: State, field: Battlefield | None) -> State:
    """Move a fight onto a map, where everyone is given a square, or off one, keeping who is in melee with whom."""
    combatants, old = state.saved.combatants, state.saved.battlefield
    if field is None and old:
        standing = {each.id: each.side for each in Scene(state, RealDice()).fighters.values() if each.standing}
        combatants = tuple(
            replace(each, engaged=tuple(o for o in standing if standing[o] != each.side and old.adjacent(each.id, o)))
            if each.id in standing
            else each
            for each in combatants
        )
    if field:
        standing_already, field = field.positions, _placed(field, combatants)
        lairs = {each.at for each in field.starts if each.hidden}
        lurking = set(field.standing_on(lairs)) - standing_already.keys()
        combatants = tuple(replace(e, hidden=True) if e.id in lurking and e.side == "foes" else e for e in combatants)
        field = looked(field, [each.id for each in combatants if not each.block])
    return state.with_saved(combatants=combatants, battlefield=field)


def _placed(field: Battlefield, combatants: Sequence[Combatant]) -> Battlefield:
    for gone in field.positions.keys() - {each.id for each in combatants}:
        field = field.without(gone)
    party, foes = ([each.id for each in combatants if each.side == side] for side in ("party", "foes"))
    return deployed(field, party, foes)


def adversaries(scene: Scene, blocks: Sequence[Adversary], side: Side) -> list[Combatant]:
    """Make a combatant for each block. Those who share a name are numbered."""
    names = Counter(block.name for block in blocks)
    names.update(each.stat_block.name for each in scene.fighters.values() if each.stat_block)
    taken = {each.name for each in scene.fighters.values()}
    ids, found = set(scene.fighters), []
    for block in blocks:
        scene.blocks.setdefault(block.id, block)
        numbered = (f"{block.name} {n}" for n in range(1 + (block.name in taken), MOST_COMBATANTS + 2))
        name = (
            block.name
            if names[block.name] == 1 and block.name not in taken
            else next(n for n in numbered if n not in taken)
        )
        id = next(f"a{n}" for n in range(1, MOST_COMBATANTS + 2) if f"a{n}" not in ids)
        taken.add(name)
        ids.add(id)
        found.append(Combatant(id=id, name=name, side=side, block=block.id))
    return found
