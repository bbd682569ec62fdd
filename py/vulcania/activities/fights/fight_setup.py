"""Starting a fight, and bringing people into one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from vulcania.battlefield.deployment import deployed
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character
from vulcania.character.inventory.companions import Companion, companions, controlled_at_once
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.play import require_decided
from vulcania.engine.rules import turns
from vulcania.engine.state.fight import MOST_COMBATANTS, Combatant, Fight, Mark, Side, Status
from vulcania.engine.state.scene import Scene


def new_fight(
    catalogue: Catalogue, sheets: Sequence[Sheet], blocks: Sequence[Adversary], starting_gears: int, name: str = "Fight"
) -> Fight:
    """Ready for surprise and Initiative. `blocks` has one entry for each adversary."""
    return joined(Fight(name=name), catalogue, sheets, blocks, starting_gears)


def joined(
    fight: Fight,
    catalogue: Catalogue,
    sheets: Sequence[Sheet] = (),
    blocks: Sequence[Adversary] = (),
    starting_gears: int = 0,
    side: Side = "foes",
) -> Fight:
    """With more combatants, who act last (p. 111). `side` is the one that the `blocks` fight on."""
    require_decided(fight)
    scene = Scene(fight, catalogue, RealDice())
    newcomers = [each for sheet in sheets for each in _party_member(sheet, starting_gears)]
    if any(each.id in scene.fighters for each in newcomers):
        raise Refusal("That character is in the fight already.")
    if not has_room(scene, len(newcomers) + len(blocks)):
        raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    # One Gear a player, and whatever the players have spent since the session began (p. 64).
    scene.narrator_gears += sum(1 + sheet.character.gears_spent for sheet in sheets)
    scene.narrator_gears = max(0, scene.narrator_gears)
    for combatant in (*newcomers, *_adversaries(scene, blocks, side)):
        who = scene.enter(combatant)
        turns.submerge(scene, who)
        if scene.phase == "rounds" and not who.master:
            scene.order += (who.id,)
            scene.say(f"{who.name} joins the fight, and acts last.")
    scene.field = scene.field and _placed(scene.field, [each.frozen() for each in scene.fighters.values()])
    return scene.frozen()


def has_room(scene: Scene, more: int) -> bool:
    return len(scene.fighters) + more <= MOST_COMBATANTS


def with_map(fight: Fight, field: Battlefield | None) -> Fight:
    """On this map, where everyone is given a square, or on none. Leaving a map keeps who is in melee with whom."""
    require_decided(fight)
    combatants, old = fight.combatants, fight.battlefield
    if field is None and old:
        standing = [each for each in combatants if each.status == "standing"]
        combatants = tuple(
            replace(each, engaged=tuple(o.id for o in standing if o.side != each.side and old.adjacent(each.id, o.id)))
            if each in standing
            else each
            for each in combatants
        )
    return replace(fight, combatants=combatants, battlefield=field and _placed(field, combatants), script=None)


def with_number(fight: Fight, who: str, number: str, value: int) -> Fight:
    """With a number that the book omits. It holds for the order under way too, even if that is played again."""

    def given(combatants: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
        return tuple(replace(c, numbers={**c.numbers, number: value}) if c.id == who else c for c in combatants)

    script = fight.script and replace(fight.script, combatants=given(fight.script.combatants))
    return replace(fight, combatants=given(fight.combatants), script=script)


def _placed(field: Battlefield, combatants: Sequence[Combatant]) -> Battlefield:
    for gone in field.positions.keys() - {each.id for each in combatants}:
        field = field.without(gone)
    party, foes = ([each.id for each in combatants if each.side == side] for side in ("party", "foes"))
    return deployed(field, party, foes)


def for_a_fight(character: Character) -> Character:
    """Without what a fight has no use for."""
    return replace(character, story="", notes="", appearance="", history=())


def enlisted(sheet: Sheet, starting_gears: int) -> Combatant:
    character = sheet.character
    status: Status = "knocked-out" if sheet.knocked_out else "standing"
    if character.dead or sheet.dying:
        status = "dead" if character.dead else "stable" if character.stable else "dying"
    return Combatant(
        id=character.id.replace(" ", "_"),
        name=character.name,
        side="party",
        joined=for_a_fight(character),
        status=status,
        wounds_lost=min(character.wounds_lost, sheet.wounds.value),
        non_lethal=character.non_lethal,
        rounds_dying=character.rounds_dying,
        conditions=tuple(Mark(condition=c.condition, rounds=c.rounds, minutes=c.minutes) for c in character.conditions),
        gears=sheet.gears(starting_gears),
        next_test=character.next_test,
    )


def _party_member(sheet: Sheet, starting_gears: int) -> Iterable[Combatant]:
    master = enlisted(sheet, starting_gears)
    return (master, *followers(sheet, master.id))


def followers(sheet: Sheet, master: str) -> Iterable[Combatant]:
    """The drones and animals that can fight for them."""
    for each in companions(sheet):
        if controlled_at_once(sheet, each.kind) and each.wounds_left != 0:
            yield Combatant(
                id=f"{master}-{each.id}".replace(" ", "_"),
                name=f"{each.name} ({sheet.character.name})" if each.name == each.entry.name else each.name,
                side="party",
                master=master,
                companion=each.id,
                wounds_lost=harm_to(each),
            )


def harm_to(companion: Companion) -> int:
    """Its Wounds lost, or 1 for a swarm that is repairing itself."""
    return companion.wounds_lost or int(companion.repairing > 0)


def _adversaries(scene: Scene, blocks: Sequence[Adversary], side: Side) -> list[Combatant]:
    """Those who share a name are numbered."""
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
