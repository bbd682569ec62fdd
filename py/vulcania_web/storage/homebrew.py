"""Copies of the homebrew that a record uses, so that it stays whole without its packs."""

from collections.abc import Iterable, Iterator

from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.editing import entry_in, with_entry, without_entry
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS, Entries, Pack
from vulcania.catalogue.references import dangling
from vulcania.character.build import Build
from vulcania.character.character import Character
from vulcania.core.replacing import replace
from vulcania.core.stored import write

PROSE = frozenset(("name", "summary", "text", "notes", "story", "appearance", "gender", "aliases", "ask"))
_NONE = Entries()


def mentions(value: object) -> set[str]:
    """Every text in a JSON value that could be an id."""
    texts, waiting = set[str](), [value]
    for each in waiting:
        if isinstance(each, str):
            texts.add(each)
        elif isinstance(each, list):
            waiting += each
        elif isinstance(each, dict):
            texts.update(keys := each.keys() - PROSE)
            waiting += map(each.__getitem__, keys)
    return set("/".join(texts).split("/")) if texts else texts


def carrying(character: Character, catalogue: Catalogue) -> Character:
    """The character with the present version of each entry in use that a pack adds or corrects, and no others."""
    whole = catalogue.with_homebrew(character.homebrew)
    custom = _custom(whole)
    if not custom:
        return character
    used = replace(_used(_ids_in_use(character, whole), custom), unknown=character.homebrew.unknown)
    return character if used == character.homebrew else replace(character, homebrew=used)


def differing(earlier: Catalogue, later: Catalogue) -> list[tuple[str, Entry]]:
    """The packs' entries that are not the same in both catalogues."""
    before, after = ({(kind, entry.id): entry for kind, entry in _custom(each)} for each in (earlier, later))
    return [(key[0], entry) for key, entry in (before | after).items() if before.get(key) != after.get(key)]


def users_of(entries: Iterable[tuple[str, Entry]], characters: Iterable[Character]) -> list[Character]:
    """Those who may use one of these entries."""
    ids = {entry.id.partition("/")[0] for _, entry in entries}
    return [each for each in characters if ids and not ids.isdisjoint(_named_by(each))]


def _named_by(character: Character) -> set[str]:
    """The ids that a character and the homebrew that they carry name. They are kept with it, as it never changes."""
    kept = vars(character)
    if "_named" not in kept:
        own = _ids_in_use(character, BOOK.with_homebrew(character.homebrew))
        kept["_named"] = own.union(mentions(write(character.homebrew)))
    named: set[str] = kept["_named"]
    return named


def _ids_in_use(character: Character, whole: Catalogue) -> set[str]:
    granted = [entry for entries in Build(character, whole).entries.values() for entry in entries]
    owned = filter(None, (whole.equipment.get(each.item) for each in character.equipment))
    bare = replace(character, homebrew=_NONE, history=(), journal=())
    ids = {*mentions(write(bare)), *(entry.id for entry in granted)}
    ids.update(getattr(entry, profile, "") for entry in (*granted, *owned) for profile in ("weapon", "in_melee"))
    return ids


def added_for(records: Iterable[object], catalogue: Catalogue) -> Entries:
    """The entries that these records use and the book lacks."""
    added = [(kind, entry) for kind, entry in _custom(catalogue) if entry.id not in BOOK.shelf(kind)]
    return _used(mentions([write(each) for each in records if added]), added)


def with_own_bars(pack: Pack, catalogue: Catalogue) -> Pack:
    """The pack with the damage bar in play for each entry that it adds, whichever pack that bar was entered in."""
    added = {each.id for kind in ("weapons", "items", "adversaries") for each in getattr(pack.entries, kind)}
    for bar in catalogue.bars:
        if (
            (owner := bar.id.partition("/")[0]) in added
            and owner not in BOOK.equipment
            and owner not in BOOK.adversaries
        ):
            pack = with_entry(pack, "bars", bar)
    return pack


def borrowed_by(pack: Pack, catalogue: Catalogue) -> Entries:
    """The entries of other packs that this one names."""
    lacking = {each.id for each in dangling(pack.entries, Catalogue([pack.entries]))}
    others = [each for each in _custom(catalogue) if not entry_in(pack, each[0], each[1].id)] if lacking else []
    return _used(lacking, [(kind, entry) for kind, entry in others if entry.id not in BOOK.shelf(kind)])


def without_corrections(carried: Entries) -> Entries:
    """Only the entries that the book lacks."""
    kinds = (kind for kind in KINDS if getattr(carried, kind))
    kept = {kind: tuple(each for each in getattr(carried, kind) if each.id not in BOOK.shelf(kind)) for kind in kinds}
    return replace(carried, **kept)  # type: ignore[arg-type]


def withdrawn_corrections(before: Pack, after: Pack) -> Iterator[tuple[str, Entry]]:
    """The corrections of the book that an edit took out of a pack."""
    for kind in KINDS:
        kept = {entry.id for entry in getattr(after.entries, kind)}
        gone = (entry for entry in getattr(before.entries, kind) if entry.id not in kept)
        yield from ((kind, entry) for entry in gone if entry.id in BOOK.shelf(kind))


def giving_up(character: Character, withdrawn: Iterable[tuple[str, Entry]]) -> Character:
    for kind, entry in withdrawn:
        if entry in getattr(character.homebrew, kind):
            character = replace(character, homebrew=without_entry(character.homebrew, kind, entry.id))
    return character


def _custom(catalogue: Catalogue) -> list[tuple[str, Entry]]:
    """The packs' entries. A bar for one of the book's own weapons belongs to the table, not to a character."""
    latest = {(kind, entry.id): entry for pack in catalogue.packs for kind in KINDS for entry in getattr(pack, kind)}
    owners = {id for kind, id in latest if kind != "bars"}
    return [(kind, entry) for (kind, id), entry in latest.items() if id in owners or id.partition("/")[0] in owners]


def _used(ids: set[str], custom: list[tuple[str, Entry]]) -> Entries:
    """Those named, and those that they name in turn."""
    found: dict[int, tuple[str, Entry]] = {}
    while more := {n: each for n, each in enumerate(custom) if n not in found and each[1].id.split("/")[0] in ids}:
        found |= more
        ids = ids.union(*(mentions(write(entry)) for _, entry in more.values()))
    used = sorted(found.values(), key=lambda each: each[1].id)
    return Entries(**{kind: tuple(entry for of, entry in used if of == kind) for kind in KINDS})  # type: ignore[arg-type]
