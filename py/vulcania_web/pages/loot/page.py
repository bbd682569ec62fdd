"""#/loot: the pile that the party has found, and #/loot/treasury: what they hold in common (p. 219)."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.activities.campaign import loot
from vulcania.activities.campaign.cues import loot_in
from vulcania.activities.campaign.hoard import Hoard, Prize
from vulcania.catalogue.equipment import Equipment, Weapon
from vulcania.character.character import MOST_MONEY, Character
from vulcania.character.growth import MOST_POINTS, award
from vulcania.character.inventory.stacks import stackable
from vulcania.character.inventory.trade import transact
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania_web.components.loot import Which, change, hand_out, hoard_of, sharers
from vulcania_web.components.party import keep, party_of
from vulcania_web.components.sheet.labels import profile
from vulcania_web.components.story.index import names_for
from vulcania_web.framework.actions import FieldRefusal, action, dialog, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import money, render
from vulcania_web.live.deeds import TakeLoot

LONGEST_LINE = 2_000


@dataclass(frozen=True)
class Splitting:
    left_out: frozenset[str] = frozenset()
    by_value: bool = True
    """Whoever took things gets less of the money."""


def page(app: App, part: str = "pile") -> Markup:
    if part not in ("pile", "treasury"):
        raise Refusal("There is no page at this address.")
    which: Which = "pile" if part == "pile" else "treasury"
    party, hoard = party_of(app), hoard_of(app, which)
    tonight = (each for each in party.log[::-1] if each.sort == "loot" and each.session == party.session)
    return render(
        "pages/loot/page.html",
        app=app,
        party=party,
        which=which,
        hoard=hoard,
        guest=app.store.is_lent(party),
        things=sorted(hoard.things, key=lambda each: (bool(each.item), -each.value(app.catalogue))),
        profile=profile,
        proceeds=loot.sold(hoard, app.catalogue).money - hoard.money,
        sharers=sharers(app, hoard),
        shares={each.id: share for each, share in _shares(app, hoard)},
        by_value=app.view(Splitting).by_value,
        lately=next(tonight, None),
        won=next((each for each in app.store.all(Fight) if each.progress.phase == "over"), None),
    )


def _shares(app: App, hoard: Hoard) -> list[tuple[Character, int]]:
    how = app.view(Splitting)
    among = [each for each in sharers(app, hoard) if each.id not in how.left_out]
    taken = [max(0, hoard.taken.get(each.id, 0)) * how.by_value for each in among]
    return [*zip(among, loot.levelled(hoard.money, taken), strict=True)]


@dialog
def who_gets(app: App, which: Which, id: str) -> Markup:
    hoard, guest = hoard_of(app, which), app.store.is_lent(party_of(app))
    prize = next((each for each in hoard.things if each.id == id), None)
    if prize is None:
        return Markup("<h2>Gone</h2><p>Someone else has taken it.</p>")
    thing = app.catalogue.equipment.get(prize.item)
    takers = [each for each in sharers(app, hoard) if not guest or each.id in app.live.seat.characters]
    values = {"hoard": hoard, "prize": prize, "thing": thing, "takers": takers, "guest": guest, "profile": profile}
    return render("pages/loot/who_gets.html", app=app, which=which, usual=_usual(prize, thing), **values)


def _usual(prize: Prize, thing: Equipment | None) -> int:
    """Darts and the like go all together, and anything else one at a time."""
    return prize.quantity if isinstance(thing, Weapon) and stackable(thing) else 1


@action
def give(app: App, which: Which, id: str, to: str, amount: str = "1") -> None:
    quantity = whole_number("amount", amount, 1, hoard_of(app, which).prize(id).quantity)
    if app.store.is_lent(party_of(app)):
        app.close()
        app.live.carry(TakeLoot(who=to, prize=id, quantity=quantity))
    else:
        app.say(hand_out(app, which, id, quantity, to), undo=True)
        app.close()


@action
def part_with(app: App, which: Which, id: str, how: str, amount: str = "1") -> None:
    """Sell some of one thing, keep it in the treasury, or leave it behind."""
    hoard = hoard_of(app, which)
    prize = replace(hoard.prize(id), quantity=whole_number("amount", amount, 1, hoard.prize(id).quantity))
    left, price = hoard.less(id, prize.quantity), prize.fetches(app.catalogue) * prize.quantity
    if how == "sell":
        change(app, which, left.plus(price), news := f"Sold {prize.counted} for {money(price)}.")
    elif how == "keep":
        change(app, which, left, news := f"{prize.counted} to the treasury.")
        change(app, "treasury", party_of(app).treasury.plus(0, [prize]))
    else:
        change(app, which, left)
        news = f"Left {prize.counted} behind."
    app.close()
    app.say(news, undo=True)


@action
def sell_rest(app: App, which: Which) -> None:
    hoard = hoard_of(app, which)
    after = loot.sold(hoard, app.catalogue)
    change(app, which, after, news := f"Sold the rest for {money(after.money - hoard.money)}.")
    app.say(news, undo=True)


@action
def keep_rest(app: App) -> None:
    party = party_of(app)
    kept = party.pile.listed
    change(app, "treasury", party.treasury.plus(party.pile.money, party.pile.things))
    change(app, "pile", Hoard(), f"{', '.join(kept)} to the treasury." if kept else "")
    app.say("The rest is in the treasury.", undo=True)


@action
def leave_rest(app: App) -> None:
    change(app, "pile", replace(party_of(app).pile, things=()))
    app.say("The rest is left behind.", undo=True)


@action
def add(app: App, which: Which, found: str) -> None:
    if not found.strip() or len(found) > LONGEST_LINE:
        raise FieldRefusal("found", f"Type a sum or some things, in at most {LONGEST_LINE:,} letters.")
    more = loot.as_written(loot_in([f"Loot: {' '.join(found.split())}"], names_for(app)))
    change(app, which, hoard_of(app, which).plus(more.money, more.things))


@action
def pay(app: App, cost: str, reason: str) -> None:
    """Meet one of the party's expenses from the treasury."""
    amount = whole_number("cost", cost, 1, MOST_MONEY)
    news = f"The treasury paid {money(amount)}{f': {why}' if (why := reason.strip().rstrip('.')) else ''}."
    change(app, "treasury", party_of(app).treasury.plus(-amount), news)
    app.say(news, undo=True)


@action
def include(app: App, id: str) -> None:
    how = app.view(Splitting)
    app.set_view(replace(how, left_out=how.left_out ^ {id}))


@action
def count_things(app: App, by_value: bool) -> None:
    app.set_view(replace(app.view(Splitting), by_value=by_value))


@action
def split(app: App, which: Which, growth: str = "") -> None:
    """Share out the money, and Growth Points with it."""
    hoard, points = hoard_of(app, which), whole_number("growth", growth.strip() or "0", 0, MOST_POINTS)
    if not (shares := _shares(app, hoard)):
        raise Refusal("Choose who gets a share.")
    if not (points or hoard.money):
        raise Refusal("There is no money to split. Type some Growth Points to award.")
    for character, share in shares:
        grown = award(character, points) if points else character
        app.store.put(
            transact(grown, share, f"A share of the {'loot' if which == 'pile' else which}") if share else grown
        )
    paid = ", ".join(f"{money(share)} to {each.name}" for each, share in shares if share)
    change(app, which, replace(hoard, money=0, taken={}), paid and f"{paid}.")
    grew = f"{', '.join(each.name for each, _ in shares)}: {plural(points, 'Growth Point')} each." * bool(points)
    if grew:
        keep(app, party_of(app).noting(grew, "award"))
    app.set_view(Splitting())
    app.say(f"{paid}{'. ' * bool(paid)}{grew}".strip(), undo=True)
