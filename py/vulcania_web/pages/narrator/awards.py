"""Awarding Growth Points and money, and handing the characters back."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.activities.campaign.awards import shares
from vulcania.character.growth import award
from vulcania.character.inventory.trade import transact
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import keep, party_of, required_sheets, sheets_of
from vulcania_web.framework.actions import action, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import money as as_money
from vulcania_web.framework.templates import render

DEAREST_FARE = 1_000_000


@dataclass(frozen=True)
class LeftOut:
    """The characters who get no share."""

    over: frozenset[str] = frozenset()


@action
def ask(app: App, fare: int | None = None, reason: str = "", money: int | None = None) -> None:
    required_sheets(app)
    app.set_view(LeftOut())
    app.open(form, fare=fare, reason=reason, money=money)


def form(app: App, fare: int | None, reason: str, money: int | None) -> Markup:
    values = {"sheets": sheets_of(app), "passed_over": app.view(LeftOut).over, "fare": fare, "reason": reason}
    return render("pages/narrator/awards.html", app=app, money=money, **values)


@action
def include(app: App, id: str) -> None:
    app.set_view(LeftOut(app.view(LeftOut).over ^ {id}))


@action
def charge(app: App, money: str, split: bool, reason: str) -> None:
    give(app, None, -whole_number("money", money, 1, DEAREST_FARE), split, reason)


@action
def give(app: App, growth: int | None, money: int | None, split: bool, reason: str) -> None:
    characters = [sheet.character for sheet in sheets_of(app) if sheet.character.id not in app.view(LeftOut).over]
    if not characters:
        raise Refusal("Choose who gets it.")
    if not (growth or money):
        raise Refusal("Type some Growth Points or some money.")
    sums = shares(money or 0, len(characters)) if split else [money or 0] * len(characters)
    for character, share in zip(characters, sums, strict=True):
        grown = award(character, growth) if growth else character
        why = reason.strip() or ("Reward" if share > 0 else "Expenses")
        app.store.put(transact(grown, share, why) if share else grown)
    parts = [f"{plural(growth, 'Growth Point')} each"] if growth else []
    parts += [f"{'paid ' * (money < 0)}{as_money(abs(money))} {'between them' if split else 'each'}"] if money else []
    news = f"{', '.join(each.name for each in characters)}: {', '.join(parts)}."
    keep(app, party_of(app).noting(f"{news} {reason.strip()}".strip(), "award"))
    app.close()
    app.open(send_back, ids=tuple(each.id for each in characters))
    app.say(news, undo=True)


@action
def hand_back(app: App) -> None:
    app.open(send_back, ids=())


def send_back(app: App, ids: tuple[str, ...]) -> Markup:
    return render("pages/narrator/send_back.html", sheets=sheets_of(app, ids), table=app.table)
