"""The plain tactics that stand in for the players and the Narrator. docs/simulation.md lists them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from vulcania.activities.fights.scenery import UseDoor
from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Cost, Selector
from vulcania.dice.tests import Roll, Test
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import action_costs, powers, readiness, recipients, rolling
from vulcania.engine.rules.opportunities import BASE_OPPORTUNITIES
from vulcania.engine.state.arms import UNARMED, Arm
from vulcania.engine.state.combat_stats import CombatStats
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order, Verb, Way, order_to
from vulcania.engine.state.scene import Chooser, Scene, Turn
from vulcania.engine.state.script import Ask, GearOffer
from vulcania.simulation import gears
from vulcania.simulation.aids import Aid, aids_of, is_due, is_ready
from vulcania.simulation.offence import CAUGHT, Means, is_plain, ranked

END_TURN = Order(do="end-turn")
_MAPLESS = {
    f"{BASE_OPPORTUNITIES.id}/{feature.id}"
    for feature in BASE_OPPORTUNITIES.features
    for effect in feature.effects
    if all(step.do in ("push", "move") for step in getattr(effect, "steps", ()))
}
"""The base Opportunities that only change where someone stands, which is worth nothing without a map."""


class Tactics(Chooser):
    """Gives each order and makes each choice. It notes the bars and powers used. This one needs no map."""

    def __init__(self, *, spends_gears: bool = False, takes_aids: bool = True) -> None:
        self._spends_gears, self._takes_aids = spends_gears, takes_aids
        self.bars: dict[str, DamageBar] = {}
        self.powers_used: set[str] = set()
        self.saw_dying = False
        self._means: dict[tuple[CombatStats, CombatStats, int, int], list[Means]] = {}
        self._commands: dict[CombatStats, list[str]] = {}
        self._aids: dict[CombatStats, list[Aid]] = {}
        self._tried: set[tuple[str, str]] = set()

    def begin_fight(self) -> None:
        self.saw_dying = False
        self._tried.clear()

    def choose(self, scene: Scene, ask: Ask) -> str:
        if ask.about == "opportunity":
            return next(each.key for each in ask.options if not each.rare and each.key not in _MAPLESS)
        return ask.default

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        if who.status == "dying":
            self.saw_dying = True

    def amend(self, who: Fighter, roll: Roll, offers: Callable[[], list[GearOffer]]) -> str:
        use = gears.wanted(who, roll) if self._spends_gears else ""
        return use if use and any(each.key == use for each in offers()) else ""

    def settle(self, bar: DamageBar) -> DamageBar:
        self.bars[bar.id] = bar
        return bar

    def next_order(self, scene: Scene) -> Order | UseDoor:
        turn = scene.turns[-1]
        who = scene.fighters[turn.who]
        order: Order | UseDoor | None = None
        if not turn.used_up:
            if "flees" in who.stats.rules:
                return _flight(who, turn)
            order = _recovery(scene, who, turn) if who.conditions else None
            if order is None and who.stat_block:
                order = self._command(scene, who, turn, ("maneuver",))
            if order is None and (
                (turn.attacks and "no-actions" not in who.stats.rules) or action_costs.actions_left(who, turn)
            ):
                order = self._first_aid(scene, who, turn) or self._aid(scene, who, turn)
                order = order or self.attack(scene, who, turn)
        order = order or self._command(scene, who, turn, ("maneuver", "free"))
        order = order or (self._aid(scene, who, turn, attacks_over=True) if turn.maneuvers else None) or END_TURN
        if isinstance(order, Order) and order.do == "use":
            self.powers_used.add(who.stats.powers[order.power].name)
        return order

    def means(self, scene: Scene, who: Fighter, target: Fighter) -> list[Means]:
        """Rank their attacks, once for all that the ranking depends on, so that no fight sways a later one."""
        armor: Selector = "damage-reduction"
        key = (who.stats, target.stats, facts.bonus(scene, who, armor), facts.bonus(scene, target, armor))
        if key not in self._means:
            self._means[key] = ranked(scene, who, target)
        return self._means[key]

    def target(self, scene: Scene, who: Fighter) -> Fighter:
        return _target(scene, who)

    def reaches(self, scene: Scene, who: Fighter, held: Held[Action], target: Fighter) -> bool:
        """Whether the target is within a power's range. With no map, everyone is."""
        return True

    def gets_to(self, scene: Scene, who: Fighter, turn: Turn, friend: Fighter) -> bool:
        """Whether they can go to a friend and still act."""
        return not who.engaged and "no-movement" not in who.stats.rules

    def _first_aid(self, scene: Scene, who: Fighter, turn: Turn) -> Order | None:
        if not who.is_character or (who.engaged and not scene.field):
            return None
        for friend in scene.fighters.values():
            if friend.status == "dying" and action_costs.actions_left(who, turn):
                return _order("revive", "", (friend.id,)) if self.gets_to(scene, who, turn, friend) else None
        return None

    def attack(self, scene: Scene, who: Fighter, turn: Turn) -> Order | UseDoor | None:
        """Attack with the best that is ready. Someone out of melee reloads sooner than fight bare-handed."""
        target = _target(scene, who)
        for means in self.means(scene, who, target):
            if means.arm is None:
                order = _power(scene, who, turn, means, target)
            elif means.id == UNARMED and (reload := reloading(who, turn)):
                order = reload
            else:
                order = _blow(scene, who, turn, means, means.arm, target)
            if order:
                return order
        return reloading(who, turn)

    def _aid(self, scene: Scene, who: Fighter, turn: Turn, *, attacks_over: bool = False) -> Order | None:
        stats = who.stats
        if stats not in self._aids:
            self._aids[stats] = aids_of(stats) if self._takes_aids else []
        for aid in self._aids[stats]:
            if (who.id, aid.key) in self._tried or not is_due(scene, who, turn, aid, attacks_over=attacks_over):
                continue
            held, targets = stats.powers[aid.key], [self.target(scene, who)] if aid.does == "weakens" else []
            if all(self._may_aim(scene, who, held, each) for each in targets):
                self._tried.add((who.id, aid.key))
                return _order("use", aid.key, tuple(each.id for each in targets))
        return None

    def _may_aim(self, scene: Scene, who: Fighter, held: Held[Action], target: Fighter) -> bool:
        return _may_use_on(scene, who, held, target) and self.reaches(scene, who, held, target)

    def _command(self, scene: Scene, who: Fighter, turn: Turn, costs: tuple[Cost, ...]) -> Order | None:
        """A power that has a friend or a drone act. An adversary puts its Maneuver to that before anything else."""
        stats = who.stats
        if stats not in self._commands:
            self._commands[stats] = _commands(stats)
        if turn.extra or "no-actions" in stats.rules:
            return None
        for key in self._commands[stats]:
            held = stats.powers[key]
            affordable = held.effect.cost == "free" or action_costs.maneuvers_left(who, turn)
            if held.effect.cost in costs and affordable and powers.is_available(scene, who, held):
                aim = powers.aims_at(held)
                if aim == "enemy" and self._may_aim(scene, who, held, target := self.target(scene, who)):
                    return _order("use", key, (target.id,))
                if aim == "ally" and (allies := [e for e in scene.allies(who) if self.reaches(scene, who, held, e)]):
                    return _order("use", key, (max(allies, key=lambda each: len(space.engaged(scene, each))).id,))
                if not aim and any(not each.activated for each in recipients.companions(scene, who)):
                    return _order("use", key)
        return None


@lru_cache(maxsize=4096)
def _order(do: Verb, named: str = "", targets: tuple[str, ...] = (), ways: tuple[Way, ...] = ()) -> Order:
    return replace(order_to(do, named), targets=targets, ways=ways)


def _commands(stats: CombatStats) -> list[str]:
    return [
        key
        for key, held in stats.powers.items()
        if (held.effect.cost == "maneuver" or (held.effect.cost == "free" and held.effect.once_per))
        and any(step.do in ("action", "attack") for step in held.effect.steps)
        and is_plain(held)
    ]


def has_whole_round(who: Fighter, turn: Turn) -> bool:
    rested = "action-or-maneuver" not in who.stats.rules
    return bool(rested and action_costs.actions_left(who, turn) and action_costs.maneuvers_left(who, turn))


def _flight(who: Fighter, turn: Turn) -> Order:
    return _order("run") if has_whole_round(who, turn) and "no-movement" not in who.stats.rules else END_TURN


def _recovery(scene: Scene, who: Fighter, turn: Turn) -> Order | None:
    """Break free, put out the fire or staunch the wound, with the better Skill; or else stand up."""
    stats = who.stats
    if turn.actions and action_costs.maneuvers_left(who, turn) and not turn.spent:
        cures = {
            key: rolling.score(scene, who, held.effect.test.skill) if held.effect.test else 0
            for key, held in stats.powers.items()
            if isinstance(held.source.entry, Condition)
            and held.effect.cost in ("round", "action")
            and any(step.do == "cure" and step.who == "self" for step in held.effect.steps)
            and powers.is_available(scene, who, held)
        }
        if cures:
            return _order("use", max(cures, key=cures.__getitem__))
    prone = any(active.condition == "prone" for active in who.conditions)
    return _order("stand") if prone and action_costs.maneuvers_left(who, turn) else None


def _target(scene: Scene, who: Fighter) -> Fighter:
    """Pick whom to attack.

    Someone in melee with them if anyone is. Characters finish off the weakest, and adversaries spread out.
    """
    if "hunts-the-wounded" in who.stats.rules:
        among = readiness.likely_targets(scene, who)
        among = [each for each in among if each.id in who.engaged] or among
    else:
        among = space.engaged(scene, who) or [each for each in scene.enemies(who) if not each.master]
    if len(among) > 1 and who.rolls:
        among = [each for each in among if not (each.conditions and "defenseless" in each.stats.rules)] or among
    if len(among) == 1:
        return among[0]
    if who.rolls:
        return min(among, key=lambda each: (each.wounds_left or 0) - each.non_lethal)
    fewest = min(len(each.engaged) for each in among)
    among = [each for each in among if len(each.engaged) == fewest]
    return among[scene.dice.roll("Whom to attack", len(among)) - 1]


def _caught(scene: Scene, who: Fighter, means: Means, target: Fighter) -> tuple[str, ...]:
    if not means.area:
        return (target.id,)
    others = [each.id for each in scene.enemies(who) if each is not target and not each.master]
    while len(others) >= CAUGHT:
        del others[scene.dice.roll("Who is clear of the area", len(others)) - 1]
    return (target.id, *others)


def _blow(scene: Scene, who: Fighter, turn: Turn, means: Means, arm: Arm, target: Fighter) -> Order | None:
    spare = readiness.maneuvers_to_spare(scene, who, turn, arm)
    if spare is None or (arm.id == UNARMED and arm not in readiness.arms(who)):
        return None
    if who.engaged and facts.rule(scene, who, "not-adjacent", arm=arm):
        return None
    if not arm.ranged:
        if who.engaged:
            return _order("attack", arm.id, (target.id,))
        if "no-movement" in who.stats.rules or not action_costs.maneuvers_left(who, turn):
            return None
        if "action-or-maneuver" in who.stats.rules:
            return _order("move", "", (target.id,))
        charging = scene.round == 1 and spare and not turn.attacks and has_whole_round(who, turn)
        charging = charging and "moves-per-round" not in who.stats.rules
        return _order("attack", arm.id, (target.id,), ("charge",) if charging else ())
    if target.id in who.engaged:
        return None
    if not (means.area or spare or turn.aimed or _is_clear(scene, who, arm, target)):
        clear = next((each for each in readiness.likely_targets(scene, who) if _is_clear(scene, who, arm, each)), None)
        return _order("attack", arm.id, (clear.id,)) if clear else None
    return _order("attack", arm.id, _caught(scene, who, means, target), ("aim",) if spare else ())


def _is_clear(scene: Scene, who: Fighter, arm: Arm, target: Fighter) -> bool:
    """Whether a shot is safe for friends. An unaimed shot at them cannot stray to a friend."""
    return target.engaged in ((), (who.id,)) or facts.rule(scene, who, "shoots-into-melee", arm=arm) is not None


def _power(scene: Scene, who: Fighter, turn: Turn, means: Means, target: Fighter) -> Order | None:
    """Pick a power to attack with. One that is resisted by the mind works in melee too."""
    held = who.stats.powers[means.id]
    action = held.effect
    psychic = action.test is not None and action.test.against == "discipline"
    in_reach = psychic or bool(who.engaged) == (action.range == 1)
    if not (in_reach and action_costs.actions_left(who, turn) and is_ready(scene, who, held)):
        return None
    among = [target]
    if action.range != 1:
        among += [each for each in scene.enemies(who) if each is not target and not each.master]
    if len(among) == 1 and any(step.who in ("another", "nearest-to-target") for step in action.steps):
        return None
    open_to_it = [each for each in among if is_open_to(scene, who, means, each)]
    if not open_to_it:
        return None
    aimed_at = tuple(each.id for each in open_to_it[: action.targets])
    return _order("use", means.id, _caught(scene, who, means, open_to_it[0]) if means.area else aimed_at)


def is_open_to(scene: Scene, who: Fighter, means: Means, target: Fighter) -> bool:
    """Whether a power is worth using on this target.

    Combat Advantage is worth setting up only for a lone friend in melee: two have it already (p. 117).
    """
    if means.inflicts and (means.inflicts in target.stats.suffers or "no-actions" in target.stats.rules):
        return False
    if means.sets_up and (len(target.engaged) != 1 or who.id in target.engaged):
        return False
    return _may_use_on(scene, who, who.stats.powers[means.id], target)


def _may_use_on(scene: Scene, who: Fighter, held: Held[Action], target: Fighter) -> bool:
    return not held.when or facts.holds(held, facts.truths(scene, who, target))


def reloading(who: Fighter, turn: Turn) -> Order | None:
    if who.engaged or not action_costs.actions_left(who, turn):
        return None
    for arm in who.stats.arms.values():
        why = readiness.unusable(who, arm)
        refills = arm.weapon and arm.weapon.reload and (who.master or has_whole_round(who, turn))
        if why == "jammed" or (why == "empty" and refills):
            stowed = why == "empty" and (not arm.at_hand or arm.id in who.troubles)
            return _order("draw" if stowed else "reload", arm.id)
    return None
