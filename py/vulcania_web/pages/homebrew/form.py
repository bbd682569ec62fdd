"""The form for one entry of a pack. Every change is saved as it is made, and can be undone."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, get_args

from markupsafe import Markup

from vulcania.catalogue.adversaries import Attack
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.editing import GONE, changed, entry_in, part_at, with_entry
from vulcania.catalogue.effects import Area, Check, Feature, Grant, Step
from vulcania.catalogue.pack import Pack
from vulcania.core.names import fold, id_at, new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania_web.framework.actions import FieldRefusal, action, dialog, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.homebrew.controls import form_of, shape_of
from vulcania_web.pages.homebrew.layout import BLANKS, EFFECTS, HURT, REPEATABLE, SIGNED, fields_of

EntryAddress = tuple[str, str, str]
"""The ids of a pack, a kind and an entry."""

LARGEST, LARGEST_SUM = 999, 100_000_000
LONG = ("recharge_seconds", "minutes")


def page(app: App, pack: str, kind: str, id: str) -> Markup:
    return _draw(app, "pages/homebrew/form.html", (pack, kind, id), "")


@dialog
def part(app: App, place: EntryAddress, path: str) -> Markup:
    """One feature or attack."""
    return _draw(app, "pages/homebrew/part.html", place, path)


@action
def change(app: App, place: EntryAddress, **typed: Any) -> None:
    """Save what was typed. Each argument is a field, named by its path."""
    for path, text in typed.items():
        _, entry = opened(app, place)
        *within, name = path.split(".")
        holder = part_at(entry, within)
        value = _read(path, holder, name, text)
        if isinstance(holder, Feature) and name == "name":
            _require_unique(path, value, [feature for feature in entry.features if feature is not holder])
        try:
            new = _settled(changed(holder, [name], value), holder)
        except ValueError as error:
            raise FieldRefusal(path, f"That will not do: it {error}.") from error
        _save(app, place, within, new)


@action
def add(app: App, place: EntryAddress, path: str, choice: str | None = None) -> None:
    """Add a member to a list or table, or switch on an optional group."""
    if choice == "":
        raise Refusal("Choose what to add first.")
    _, entry = opened(app, place)
    steps = path.split(".")
    holder, name, present = part_at(entry, steps[:-1]), steps[-1], part_at(entry, steps)
    if isinstance(present, Mapping):
        skill = read(choice, get_args(shape_of(holder, name).type)[0])
        usual = (entry.difficulty or 10) if name == "skills" else 1
        _save(app, place, steps, {**present, skill: present.get(skill, usual)})
    elif not isinstance(present, tuple):
        if name not in ("area", "test"):
            raise Refusal("That part of the entry has changed, so nothing was added. Look again.")
        _save(app, place, steps, Area(shape="square", size=2) if name == "area" else Check(skill="luck", difficulty=10))
    elif name in REPEATABLE or choice not in present:
        _save(app, place, steps, (*present, _new_member(holder, name, choice)))
        if name in ("features", "attacks"):
            app.open(part, place=place, path=f"{path}.{len(present)}")


@action
def remove(app: App, place: EntryAddress, path: str, member: str = "", close: bool = False) -> None:
    """Remove what is at the path. In a list, `member` is its id."""
    _, entry = opened(app, place)
    *within, name = path.split(".")
    holder = part_at(entry, within)
    ids = [(id_at(holder, at), getattr(each, "id", "")) for at, each in enumerate(holder)] if member else []
    if member and not any(member in each for at, each in enumerate(ids) if str(at) == name):
        raise Refusal("That list has changed, so nothing was removed. Look again.")
    _save(app, place, [*within, name], GONE if isinstance(holder, tuple | Mapping) else None)
    if within[-1:] == ["options"]:
        grant = part_at(opened(app, place)[1], within[:-1])
        _save(app, place, within[:-1], replace(grant, pick=min(grant.pick, len(set(grant.options)))))
    if close:
        app.close()
    app.say("Removed.", undo=True)


def opened(app: App, place: EntryAddress) -> tuple[Pack, Any]:
    pack = app.store.need(Pack, place[0])
    entry = entry_in(pack, place[1], place[2]) if place[1] in BLANKS else None
    if entry is None:
        raise Refusal("That pack has no such entry to edit.")
    return pack, entry


def catalogue_with(app: App, pack: Pack) -> Catalogue:
    return app.catalogue if pack.on else Catalogue([*app.catalogue.packs, pack.entries])


def _draw(app: App, template: str, place: EntryAddress, path: str) -> Markup:
    pack, entry = opened(app, place)
    winning = app.catalogue.shelf(place[1]).get(entry.id) == entry
    catalogue = catalogue_with(app, pack)
    shown = part_at(entry, path.split(".") if path else [])
    values = {"pack": pack, "kind": place[1], "entry": entry, "catalogue": catalogue, "winning": winning}
    return render(template, app=app, place=place, shown=shown, form=form_of(catalogue, entry, path), **values)


def _save(app: App, place: EntryAddress, path: list[str], value: Any) -> None:
    pack, entry = opened(app, place)
    app.store.put(with_entry(pack, place[1], changed(entry, path, value) if path else value))


def _read(path: str, holder: object, name: str, typed: Any) -> Any:
    if not isinstance(holder, Mapping):
        part_at(holder, [name])  # another kind of effect may have taken this place in its list
    shape, optional = (int, False) if isinstance(holder, Mapping) else shape_of(holder, name)
    value = typed.strip() if isinstance(typed, str) else typed
    if name == "aliases":
        return tuple(filter(None, map(str.strip, str(value).splitlines())))
    if value == "" and optional:
        return None
    if value == "" and name in ("name", "school"):
        raise FieldRefusal(path, f"It needs a {name}.")
    if shape is int and name not in SIGNED:
        most = LARGEST_SUM if name.endswith(("price", "money")) else LARGEST * 100 if name in LONG else LARGEST
        most = len(set(holder.options)) if isinstance(holder, Grant) else most
        least = int(name in ("wounds", "size", "targets", "shots"))
        value = whole_number(path, str(value), least, most)
    return read(value, shape)


def _require_unique(path: str, name: str, others: list[Feature]) -> None:
    if any(fold(other.name) == fold(name) for other in others):
        raise FieldRefusal(path, "Another feature of this entry has that name.")


def _settled(new: Any, old: Any) -> Any:
    """Fill or clear the fields whose meaning hangs on the one that changed."""
    if isinstance(new, Grant):
        new = new if new.of == old.of else replace(new, options=(), pick=0)
        return replace(new, id=new_id()) if new.pick and not new.id else new
    if isinstance(new, Step) and new.do != old.do:
        condition = (old.condition or "prone") if new.do in ("inflict", "worsen") else ""
        amount = (old.amount or 1) if "amount" in fields_of(new)[0] else 0
        return replace(new, amount=amount, condition=condition, zone="smoke" if new.do == "zone" else None)
    if isinstance(new, Check) and new.against != old.against:
        return replace(new, difficulty=None if new.against else 10)
    return new


def _new_member(holder: Any, name: str, choice: str | None) -> Any:
    if name == "features":
        taken = {feature.name for feature in holder.features}
        return Feature(name=next(name for n in count(1) if (name := f"Feature {n}") not in taken))
    if name == "attacks":
        return Attack(id=new_id(), name="Attack", difficulty=holder.difficulty)
    if name == "effects" and choice in EFFECTS:
        return EFFECTS[choice][1]
    member = get_args(shape_of(holder, name).type)[0]
    return HURT if member is Step else read(choice, member)
