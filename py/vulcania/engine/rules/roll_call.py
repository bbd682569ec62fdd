"""Who is in a scene: characters with their companions coming in, and anyone leaving."""

from collections.abc import Iterator
from contextlib import suppress

from vulcania.character.character import ActiveCondition
from vulcania.character.inventory.companions import Companion, companions, controlled_at_once
from vulcania.core.refusal import Refusal
from vulcania.engine.queries import space
from vulcania.engine.rules import conditions
from vulcania.engine.state.fight import MOST_COMBATANTS, Combatant
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def call(scene: Scene) -> None:
    """Bring the list up to date: whoever was deleted or sold has left, and a new companion has joined."""
    for gone in scene.absent:
        scene.say(f"{gone.name} leaves the fight.", "roster")
        for each in scene.fighters.values():
            for kept_up in (active for active in each.conditions if active.source == gone.id and active.until):
                conditions.cure(scene, each, kept_up.condition)
    for master in [each for each in scene.fighters.values() if each.is_character and not scene.alone]:
        for new in followers(master):
            if new.id not in scene.fighters and new.id not in scene.dismissed and has_room(scene, 1):
                with suppress(Refusal):  # the map is full
                    if field := scene.field:
                        scene.field = field.placed(new.id, field.nearest_free(field.positions[master.id]))
                    scene.say(f"{scene.enter(new).name} joins the fight.", "roster")


def has_room(scene: Scene, more: int) -> bool:
    return len(scene.fighters) + more <= MOST_COMBATANTS


def followers(master: Fighter) -> Iterator[Combatant]:
    """List the drones and animals that can fight for them."""
    stats = master.stats
    assert stats.sheet
    if "followers" not in stats.kept:
        stats.kept["followers"] = [e for e in companions(stats.sheet) if controlled_at_once(stats.sheet, e.kind)]
    for each in stats.kept["followers"]:
        if each.wounds is None or master.harm_to(each.id, each.kind) < each.wounds.value:
            yield follower(master, each)


def follower(master: Fighter, own: Companion) -> Combatant:
    return Combatant(
        id=f"{master.id}-{own.id}".replace(" ", "_"),
        name=f"{own.name} ({master.name})" if own.name == own.entry.name else own.name,
        side="party",
        master=master.id,
        companion=own.id,
    )


def take_out(scene: Scene, who: Fighter) -> None:
    """Take someone out of the fight. A companion that leaves without its master stays out."""
    conditions.source_is_out(scene, who)
    space.leave_melee(scene, who)
    walk_away(who)
    scene.leave(who)
    if who.master in scene.fighters:
        scene.dismissed += (who.id,)
    scene.dismissed = tuple(id for id in scene.dismissed if not id.startswith(f"{who.id}-"))


def walk_away(who: Fighter) -> None:
    """End what lasts only as long as a fight: anything counted in rounds or kept up by an enemy, and lying Prone."""
    if who.is_character:
        who.next_round = 0
        who.conditions = tuple(
            ActiveCondition(
                condition=each.condition, minutes=each.minutes, difficulty=each.difficulty, level=each.level
            )
            for each in who.conditions
            if each.rounds is None and each.until in (None, "removed") and each.condition not in ("prone", "surprised")
        )
        who.touch()
