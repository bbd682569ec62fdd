"""What someone can attack with and whom: shots, jams, reach, and drawing a weapon."""

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.equipment import Weapon
from vulcania.character.character import HANDS, Place
from vulcania.character.inventory import ammunition
from vulcania.character.inventory.places import places_for, put
from vulcania.character.sheet import Owned
from vulcania.core.refusal import Refusal
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import action_costs, conditions, equipment, moving
from vulcania.engine.state.arms import UNARMED, Arm
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn


def arm_of(who: Fighter, id: str) -> Arm:
    if id not in who.stats.arms:
        raise Refusal(f"{who.name} has no such weapon to hand.")
    return who.stats.arms[id]


def arms(who: Fighter) -> list[Arm]:
    """List what they attack with. An adversary thinks of its fists only once something befalls a weapon."""
    return [
        arm for arm in who.stats.arms.values() if arm.id != UNARMED or who.is_character or arm.attack or who.troubles
    ]


def owned(who: Fighter, arm: Arm) -> Owned[Weapon] | None:
    """The possession behind a weapon as it is now, with its shots."""
    if arm.id == arm.possession and arm.weapon:
        for each in who.possessions:
            if each.id == arm.possession:
                return Owned(each, arm.weapon)
    return None


def shots_left(who: Fighter, arm: Arm) -> int | None:
    if who.stat_block:
        full = _magazine(who.stat_block, arm)
        return None if full is None else full - who.shots_fired.get(arm.id, 0)
    weapon = owned(who, arm)
    return ammunition.shots_left(weapon) if weapon else None


def _magazine(block: Adversary, arm: Arm) -> int | None:
    """A gun holds what its profile says (p. 142). Thrown weapons are counted where the block gives their number."""
    if arm.weapon is None or not arm.ranged or (arm.attack and arm.attack.delivers):
        return None
    if arm.weapon.form == "thrown":
        return listed if (listed := block.equipment.count(arm.weapon.id)) > 1 else None
    return arm.weapon.shots


def needs_reloading(who: Fighter, arm: Arm) -> bool:
    if who.stat_block:
        return who.shots_fired.get(arm.id, 0) > 0
    return (weapon := owned(who, arm)) is not None and weapon.possession.shots_fired > 0


def reload(who: Fighter, arm: Arm) -> None:
    if who.stat_block:
        who.shots_fired = {id: count for id, count in who.shots_fired.items() if id != arm.id}
    else:
        who.keep(ammunition.reload(who.character, arm.possession), same_gear=True)


def spend_shots(scene: Scene, who: Fighter, arm: Arm, shots: int | None = None) -> None:
    """Use up an adversary's shots: those of one attack, unless `shots` says more."""
    if arm.weapon and (left := shots_left(who, arm)) is not None:
        if shots and left < shots:
            scene.forbid(f"That takes {shots} shots, and {who.name}'s {arm.name} has {left}.", 114)
        fired = min(left, shots or ammunition.shots_per_attack(arm.weapon))
        who.shots_fired = {**who.shots_fired, arm.id: who.shots_fired.get(arm.id, 0) + fired}


def injects(who: Fighter, arm: Arm) -> bool:
    """Whether its hit delivers a dose."""
    on_a_hit = who.stats.responses.get("hit")
    if not (on_a_hit and arm.weapon):
        return False
    own = (held for held in on_a_hit if held.source.possession in arm.using)
    return any(step.do == "inject" for held in own for step in held.effect.steps)


def unusable(who: Fighter, arm: Arm) -> str:
    """Why it cannot attack before it is seen to: "jammed", "broken", "taken", "empty", or "" if it can."""
    if who.stat_block:
        if (trouble := who.troubles.get(arm.id, "dropped")) != "dropped":
            return trouble
        if arm.attack and arm.attack.delivers:
            return "" if deliverable(who, arm) else "empty"
        left = shots_left(who, arm)
    elif weapon := owned(who, arm):
        if weapon.possession.jammed:
            return "jammed"
        if injects(who, arm) and not equipment.carried(who, ["mutagen", "toxin"]):
            return "empty"
        left = ammunition.shots_left(weapon)
    else:
        return ""
    if left is None or arm.weapon is None or arm.weapon.reload == "maneuver":
        return ""
    return "empty" if left < ammunition.shots_per_attack(arm.weapon) else ""


def require_usable(scene: Scene, who: Fighter, arm: Arm, *, loaded: bool = True) -> None:
    """Forbid a weapon that cannot attack now. Cover Fire counts its own shots, so does not ask for `loaded`."""
    if (why := unusable(who, arm)) and (loaded or why != "empty"):
        scene.forbid(f"{who.name}'s {arm.name} is {why}.", 113 if why == "empty" else 142)
    if arm.ranged and (cause := action_costs.hindered_by(who, "shots-fail")):
        scene.forbid(f"Every shot fails in the {cause}.", 218)


def deliverable(who: Fighter, arm: Arm) -> list[str]:
    """The Bombs or doses left for an attack that delivers one. Those that its block does not count never run out."""
    listed = who.stat_block.equipment if who.stat_block else ()
    return [
        id for id in (arm.attack.delivers if arm.attack else ()) if id not in listed or equipment.stock(who, id) > 0
    ]


def usable_arms(scene: Scene, who: Fighter) -> list[Arm]:
    """What the acting combatant could attack with right now, with no override."""
    turn = scene.turns[-1]
    if (
        "flees" in who.stats.rules
        or "no-actions" in who.stats.rules
        or not (turn.attacks or action_costs.actions_left(who, turn))
    ):
        return []
    stranded = moving.held_back(who, turn) and not space.engaged(scene, who)
    goaded = goaded_by(scene, who)
    fitting = (arm for arm in arms(who) if not (goaded if arm.ranged else stranded))
    return [arm for arm in fitting if maneuvers_to_spare(scene, who, turn, arm) is not None]


def maneuvers_to_spare(scene: Scene, who: Fighter, turn: Turn, arm: Arm) -> int | None:
    """Those left beside an attack with it, once it is drawn and nocked. None if it cannot attack now."""
    if (
        unusable(who, arm)
        or repeats(who, turn, arm)
        or ("shots-fail" in who.stats.rules if arm.ranged else turn.shots_only)
    ):
        return None
    if arm.ranged:
        near = in_the_way(scene, who, arm)
        if near and not facts.rule(scene, who, "shoots-from-melee", arm=arm):
            return None
        if (near or "prone" in who.stats.suffers) and facts.rule(scene, who, "not-prone-or-engaged", arm=arm):
            return None
    spare = 0 if "action-or-maneuver" in who.stats.rules else action_costs.maneuvers_left(who, turn)
    drawing = must_draw(scene, who, arm)
    spare -= drawing + (arm.ranged and (shots_left(who, arm) == 0 or (_is_bow(arm) and (drawing or not arm.at_hand))))
    return spare if spare >= 0 else None


def in_the_way(scene: Scene, who: Fighter, arm: Arm) -> list[Fighter]:
    """The enemies whose melee hinders a shot with it."""
    return [] if arm.area and facts.rule(scene, who, "bursts-around", arm=arm) else space.engaged(scene, who)


def likely_targets(scene: Scene, who: Fighter) -> list[Fighter]:
    """Standing enemies, those in melee with them first. One that hunts the wounded has only its prey."""
    if goader := goaded_by(scene, who):
        return [goader]
    near = space.engaged(scene, who)
    enemies = [*near, *(each for each in scene.enemies(who) if each not in near)]
    if hunts := facts.rule(scene, who, "hunts-the-wounded"):
        scented = [each for each in enemies if space.within(scene, who, each, hunts.amount) is not False]
        worst = max((each.wounds_lost for each in scented), default=0)
        return [each for each in scented if each.wounds_lost == worst] if worst > 0 else enemies
    return enemies


def goaded_by(scene: Scene, who: Fighter) -> Fighter | None:
    for held in who.stats.rules.get("attacks-its-source", ()):
        active = conditions.find(who, held.source.entry.id)
        if active and (source := scene.fighters.get(active.source)) and source.standing:
            return source
    return None


def repeats(who: Fighter, turn: Turn, arm: Arm) -> bool:
    if not (turn.attacks and arm.id == who.wielding and "rotates-attacks" in who.stats.rules):
        return False
    return not arm.ranged and any(not other.ranged and other is not arm for other in arms(who))


def must_draw(scene: Scene, who: Fighter, arm: Arm) -> bool:
    if who.stat_block:
        return who.troubles.get(arm.id) == "dropped"
    return not arm.at_hand and not facts.rule(scene, who, "free-draw", arm=arm)


def _is_bow(arm: Arm) -> bool:
    return arm.weapon is not None and arm.weapon.reload == "maneuver"


def take_in_hand(scene: Scene, who: Fighter, turn: Turn, arm: Arm, *, off_hand: bool = False) -> Arm:
    """Draw a weapon that is about to be used, unless it is held. A free hand takes it, so that nothing is stowed."""
    if arm.at_hand and arm.id not in who.troubles:
        return arm
    if who.is_character and "one-hand" not in who.stats.rules:
        off_hand |= {each.place for each in who.character.equipment if each.place in HANDS} == {"main-hand"}
    draw(scene, who, turn, arm.possession or arm.id, off_hand=off_hand)
    return who.stats.arms[arm.id]


def draw(scene: Scene, who: Fighter, turn: Turn, id: str, *, off_hand: bool = False) -> None:
    """Draw a weapon or a shield: a Maneuver with half a move (p. 112). A bow comes with no arrow nocked (p. 141)."""
    arm = who.stats.arms.get(id)
    if arm is None or must_draw(scene, who, arm):
        action_costs.pay(scene, who, turn, "maneuver")
        turn.steps += moving.speed(scene, who) // 2 if scene.field else 0
    if who.stat_block:
        who.troubles = {key: what for key, what in who.troubles.items() if (key, what) != (id, "dropped")}
        if arm and _is_bow(arm):
            spend_shots(scene, who, arm)
        scene.say(f"{who.name} takes up the {arm_of(who, id).name}.", "equipment", who)
        return
    thing = who.stats.catalogue.equipment[who.character.possession(id).item]
    places: tuple[Place, ...] = places_for(thing)
    if not places:
        raise Refusal(f"{thing.name} is not held in the hand.")
    place: Place = "off-hand" if off_hand and "off-hand" in places else places[0]
    if "one-hand" in who.stats.rules and place in ("off-hand", "both-hands"):
        scene.forbid(f"{who.name} can wield with one hand only.", 123)
    held = [each for each in who.sheet.owned if each.possession.place in HANDS and each.possession.id != id]
    who.keep(put(who.character, who.stats.catalogue, id, place))
    if arm and _is_bow(arm) and not arm.at_hand and (bow := owned(who, arm)):
        who.keep(ammunition.empty(who.character, bow), same_gear=True)
    stowed = [entry.name for was, entry in held if who.character.possession(was.id).place not in HANDS]
    making_room = f"stows the {' and the '.join(stowed)}, and " if stowed else ""
    scene.say(f"{who.name} {making_room}draws the {thing.name}.", "equipment", who)
