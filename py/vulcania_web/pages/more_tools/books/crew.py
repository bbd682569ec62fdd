"""Who is aboard: posts, salaries, shares and votes."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.core.names import by_name, new_id
from vulcania_magazine.books.accounts import ACCOUNTS
from vulcania_magazine.books.money import plain
from vulcania_magazine.books.ship import REGISTRATION, SALARY_PER_LEVEL, Member, Position, Ship
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.books.terms import FORMS
from vulcania_web.pages.more_tools.fields import read_amount, read_count, read_name


def tab(app: App, ship: Ship) -> Markup:
    bills = [("Salaries", sum(map(ship.salary, ship.crew)))]
    bills += [(ACCOUNTS[account].name, amount) for account, amount in ship.bills.items()]
    return render(
        "pages/more_tools/books/crew.html",
        app=app,
        plain=plain,
        ship=ship,
        form=FORMS[ship.form],
        votes=sum(map(ship.votes, ship.crew)),
        bills=bills,
        registration=REGISTRATION,
    )


@dialog
def ask(app: App, id: str, member: str = "") -> Markup:
    ship = app.store.need(Ship, id)
    characters = app.store.all(Character) if ship.coinage == "sesterzii" else []
    return render(
        "pages/more_tools/books/member.html",
        app=app,
        ship=ship,
        member=next((each for each in ship.crew if each.id == member), Member(id="", name="")),
        positions=[(each, "No post" if each == "none" else each.title()) for each in SALARY_PER_LEVEL],
        characters=[(each.id, each.name) for each in by_name(characters)],
        plain=plain,
    )


@action
def save(
    app: App,
    id: str,
    member: str,
    name: str,
    position: Position,
    shares: str,
    salary: str,
    skill: str | None = None,
    per_level: str | None = None,
    character: str | None = None,
) -> None:
    ship = app.store.need(Ship, id)
    before = next((each for each in ship.crew if each.id == member), Member(id=new_id(), name=""))
    if character and not name.strip():
        name = app.store.need(Character, character).name
    after = replace(
        before,
        name=read_name("name", name),
        position=position,
        skill=before.skill if skill is None else read_count("skill", skill, 0, 20),
        shares=read_count("shares", shares, 0, 100),
        salary=read_amount("salary", salary, ship.currency) if salary.strip() else None,
        character=before.character if character is None else character,
    )
    if per_level is not None:
        rate = read_amount("per_level", per_level, ship.currency) if per_level.strip() else None
        after = replace(after, per_level=rate)
    if ship.lacks_salary(after):
        raise FieldRefusal("salary", "Type a salary, or 0. The article's scale is only for Credits.")
    if after.shares > (free := 100 - ship.shares_held + before.shares):
        raise FieldRefusal("shares", f"Shares cannot add up to more than 100%: {free}% are left.")
    crew = {each.id: each for each in (*ship.crew, after)}
    app.store.put(replace(ship, crew=tuple(crew.values())))
    app.close()


@action
def remove(app: App, id: str, member: str) -> None:
    ship = app.store.need(Ship, id)
    app.store.put(replace(ship, crew=tuple(each for each in ship.crew if each.id != member)))
    app.close()
    app.say("Signed off.", undo=True)
