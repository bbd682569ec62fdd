"""The plain tactics that stand in for the players and the Narrator. docs/simulation.md lists them."""

from functools import lru_cache

from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Cost
from vulcania.combat import budget, facts, powers, readiness, recipients, rolling, space
from vulcania.combat.aftermath import BASE_OPPORTUNITIES
from vulcania.combat.arms import UNARMED, Arm
from vulcania.combat.bars import DamageBar
from vulcania.combat.bout import Bout, Chooser, Go
from vulcania.combat.fight import Ask
from vulcania.combat.fighter import Fighter
from vulcania.combat.form import Form
from vulcania.combat.orders import Order, Verb, Way
from vulcania.dice.tests import Test
from vulcania.simulation.aids import Aid, aids_of, is_due, is_ready
from vulcania.simulation.offence import CAUGHT, Means, is_plain, ranked

END_TURN = Order(do="end-turn")
_MAPLESS = {
    feature.name
    for feature in BASE_OPPORTUNITIES.features
    for effect in feature.effects
    if all(step.do in ("push", "move") for step in getattr(effect, "steps", ()))
}
"""The base Opportunities that only change where someone stands, which is worth nothing without a map."""


class Tactics(Chooser):
    """Gives each order and makes each choice. It spends no Gear of Fate, and notes the bars and powers used."""

    def __init__(self) -> None:
        self.bars: dict[str, DamageBar] = {}
        self.powers_used: set[str] = set()
        self.saw_dying = False
        self._means: dict[tuple[Form, Form], list[Means]] = {}
        self._commands: dict[Form, list[str]] = {}
        self._aids: dict[Form, list[Aid]] = {}
        self._tried: set[tuple[str, str]] = set()

    def begin_fight(self) -> None:
        self.saw_dying = False
        self._tried.clear()

    def choose(self, bout: Bout, ask: Ask) -> str:
        if ask.about == "opportunity":
            return next(each.key for each in ask.options if not each.rare and each.label not in _MAPLESS)
        return ask.default

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        if who.status == "dying":
            self.saw_dying = True

    def settle(self, bar: DamageBar) -> DamageBar:
        self.bars[bar.id] = bar
        return bar

    def next_order(self, bout: Bout) -> Order:
        go = bout.turns[-1]
        who, order = bout.fighters[go.who], None
        if not go.used_up:
            if "flees" in who.form.rules:
                return _flight(who, go)
            order = _recovery(bout, who, go) if who.marks else None
            if order is None and who.stats:
                order = self._command(bout, who, go, ("maneuver",))
            if order is None and ((go.attacks and "no-actions" not in who.form.rules) or budget.actions_left(who, go)):
                order = _first_aid(bout, who, go) or self._aid(bout, who, go) or self._attack(bout, who, go)
        order = order or self._command(bout, who, go, ("maneuver", "free"))
        order = order or (self._aid(bout, who, go, attacks_over=True) if go.maneuvers else None) or END_TURN
        if order.do == "use":
            self.powers_used.add(who.form.powers[order.using].name)
        return order

    def _attack(self, bout: Bout, who: Fighter, go: Go) -> Order | None:
        """With the best that is ready. Someone out of melee reloads sooner than fight bare-handed."""
        target = _target(bout, who)
        key = (who.form, target.form)
        if key not in self._means:
            self._means[key] = ranked(bout, who, target)
        for means in self._means[key]:
            if means.arm is None:
                order = _power(bout, who, go, means, target)
            elif means.id == UNARMED and (reload := _reload(who, go)):
                order = reload
            else:
                order = _blow(bout, who, go, means, means.arm, target)
            if order:
                return order
        return _reload(who, go)

    def _aid(self, bout: Bout, who: Fighter, go: Go, *, attacks_over: bool = False) -> Order | None:
        form = who.form
        if form not in self._aids:
            self._aids[form] = aids_of(form)
        for aid in self._aids[form]:
            if (who.id, aid.key) in self._tried or not is_due(bout, who, go, aid, attacks_over=attacks_over):
                continue
            targets = [_target(bout, who)] if aid.does == "weakens" else []
            if all(_may_use_on(bout, who, form.powers[aid.key], each) for each in targets):
                self._tried.add((who.id, aid.key))
                return _order("use", aid.key, tuple(each.id for each in targets))
        return None

    def _command(self, bout: Bout, who: Fighter, go: Go, costs: tuple[Cost, ...]) -> Order | None:
        """A power that has a friend or a drone act. An adversary puts its Maneuver to that before anything else."""
        form = who.form
        if form not in self._commands:
            self._commands[form] = _commands(form)
        if go.extra or "no-actions" in form.rules:
            return None
        for key in self._commands[form]:
            held = form.powers[key]
            affordable = held.effect.cost == "free" or budget.maneuvers_left(who, go)
            if held.effect.cost in costs and affordable and powers.is_available(bout, who, held):
                aim = powers.aims_at(held)
                if aim == "enemy" and _may_use_on(bout, who, held, target := _target(bout, who)):
                    return _order("use", key, (target.id,))
                if aim == "ally" and (allies := bout.allies(who)):
                    return _order("use", key, (max(allies, key=lambda each: len(each.engaged)).id,))
                if not aim and recipients.companions(bout, who):
                    return _order("use", key)
        return None


@lru_cache(maxsize=4096)
def _order(do: Verb, using: str = "", targets: tuple[str, ...] = (), ways: tuple[Way, ...] = ()) -> Order:
    return Order(do=do, using=using, targets=targets, ways=ways)


def _commands(form: Form) -> list[str]:
    return [
        key
        for key, held in form.powers.items()
        if (held.effect.cost == "maneuver" or (held.effect.cost == "free" and held.effect.once_per))
        and any(step.do in ("action", "attack") for step in held.effect.steps)
        and is_plain(held)
    ]


def _has_whole_round(who: Fighter, go: Go) -> bool:
    rested = "action-or-maneuver" not in who.form.rules
    return bool(rested and budget.actions_left(who, go) and budget.maneuvers_left(who, go))


def _flight(who: Fighter, go: Go) -> Order:
    return _order("run") if _has_whole_round(who, go) and "no-movement" not in who.form.rules else END_TURN


def _recovery(bout: Bout, who: Fighter, go: Go) -> Order | None:
    """Break free, put out the fire or staunch the wound, with the better Skill; or else stand up."""
    form = who.form
    if go.actions and budget.maneuvers_left(who, go) and not go.spent:
        cures = {
            key: rolling.score(bout, who, held.effect.test.skill) if held.effect.test else 0
            for key, held in form.powers.items()
            if isinstance(held.source.entry, Condition)
            and held.effect.cost in ("round", "action")
            and any(step.do == "cure" and step.who == "self" for step in held.effect.steps)
            and powers.is_available(bout, who, held)
        }
        if cures:
            return _order("use", max(cures, key=cures.__getitem__))
    prone = any(mark.condition == "prone" for mark in who.marks)
    return _order("stand") if prone and budget.maneuvers_left(who, go) else None


def _first_aid(bout: Bout, who: Fighter, go: Go) -> Order | None:
    if who.joined and not who.engaged and budget.actions_left(who, go) and "no-movement" not in who.form.rules:
        for friend in bout.fighters.values():
            if friend.status == "dying":
                return _order("revive", "", (friend.id,))
    return None


def _target(bout: Bout, who: Fighter) -> Fighter:
    """Someone in melee with them if anyone is. Characters finish off the weakest, and adversaries spread out."""
    if "hunts-the-wounded" in who.form.rules:
        among = readiness.likely_targets(bout, who)
        among = [each for each in among if each.id in who.engaged] or among
    else:
        among = space.engaged(bout, who) or [each for each in bout.enemies(who) if not each.master]
    if len(among) > 1 and who.rolls:
        among = [each for each in among if not (each.marks and "defenseless" in each.form.rules)] or among
    if len(among) == 1:
        return among[0]
    if who.rolls:
        return min(among, key=lambda each: (each.wounds_left or 0) - each.non_lethal)
    fewest = min(len(each.engaged) for each in among)
    among = [each for each in among if len(each.engaged) == fewest]
    return among[bout.dice.roll("Whom to attack", len(among)) - 1]


def _caught(bout: Bout, who: Fighter, means: Means, target: Fighter) -> tuple[str, ...]:
    if not means.area:
        return (target.id,)
    others = [each.id for each in bout.enemies(who) if each is not target and not each.master]
    while len(others) >= CAUGHT:
        del others[bout.dice.roll("Who is clear of the area", len(others)) - 1]
    return (target.id, *others)


def _blow(bout: Bout, who: Fighter, go: Go, means: Means, arm: Arm, target: Fighter) -> Order | None:
    spare = readiness.maneuvers_to_spare(bout, who, go, arm)
    if spare is None or (arm.id == UNARMED and arm not in readiness.arms(who)):
        return None
    if who.engaged and facts.rule(bout, who, "not-adjacent", arm=arm):
        return None
    if not arm.ranged:
        if who.engaged:
            return _order("attack", arm.id, (target.id,))
        if "no-movement" in who.form.rules or not budget.maneuvers_left(who, go):
            return None
        if "action-or-maneuver" in who.form.rules:
            return _order("move", "", (target.id,))
        charging = bout.round == 1 and spare and not go.attacks and _has_whole_round(who, go)
        return _order("attack", arm.id, (target.id,), ("charge",) if charging else ())
    if target.id in who.engaged:
        return None
    if not (means.area or spare or go.aimed or _is_clear(bout, who, arm, target)):
        clear = next((each for each in readiness.likely_targets(bout, who) if _is_clear(bout, who, arm, each)), None)
        return _order("attack", arm.id, (clear.id,)) if clear else None
    return _order("attack", arm.id, _caught(bout, who, means, target), ("aim",) if spare else ())


def _is_clear(bout: Bout, who: Fighter, arm: Arm, target: Fighter) -> bool:
    """An unaimed shot at them cannot stray to a friend."""
    return target.engaged in ((), (who.id,)) or facts.rule(bout, who, "shoots-into-melee", arm=arm) is not None


def _power(bout: Bout, who: Fighter, go: Go, means: Means, target: Fighter) -> Order | None:
    """One that is resisted by the mind works in melee too."""
    held = who.form.powers[means.id]
    action = held.effect
    psychic = action.test is not None and action.test.against == "discipline"
    in_reach = psychic or bool(who.engaged) == (action.range == 1)
    if not (in_reach and budget.actions_left(who, go) and is_ready(bout, who, held)):
        return None
    among = [target]
    if action.range != 1:
        among += [each for each in bout.enemies(who) if each is not target and not each.master]
    if len(among) == 1 and any(step.who in ("another", "nearest-to-target") for step in action.steps):
        return None
    open_to_it = [each for each in among if _is_open_to(bout, who, means, each)]
    if not open_to_it:
        return None
    aimed_at = tuple(each.id for each in open_to_it[: action.targets])
    return _order("use", means.id, _caught(bout, who, means, open_to_it[0]) if means.area else aimed_at)


def _is_open_to(bout: Bout, who: Fighter, means: Means, target: Fighter) -> bool:
    """Combat Advantage is worth setting up only for a lone friend in melee: two have it already (p. 117)."""
    if means.inflicts and (means.inflicts in target.form.suffers or "no-actions" in target.form.rules):
        return False
    if means.sets_up and (len(target.engaged) != 1 or who.id in target.engaged):
        return False
    return _may_use_on(bout, who, who.form.powers[means.id], target)


def _may_use_on(bout: Bout, who: Fighter, held: Held[Action], target: Fighter) -> bool:
    return not held.when or facts.holds(held, facts.truths(bout, who, target))


def _reload(who: Fighter, go: Go) -> Order | None:
    if who.engaged or not budget.actions_left(who, go):
        return None
    for arm in who.form.arms.values():
        why = readiness.unusable(who, arm)
        refills = arm.weapon and arm.weapon.reload and (who.master or _has_whole_round(who, go))
        if why == "jammed" or (why == "empty" and refills):
            return _order("reload", arm.id)
    return None
