"""Import: read something, show what it would change, and take it in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania.battlefield.prepared import Map
from vulcania.catalogue.pack import KINDS, Pack
from vulcania.character.character import Character
from vulcania.character.merging.joining import has_news, merged
from vulcania.character.sheet import Sheet
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.engine.state.table_settings import Table
from vulcania_web.components.handout import file_away
from vulcania_web.components.map.choosing import map_facts
from vulcania_web.components.sharing.meeting import Meeting, as_it_came, meeting, merge_in, points_to_spend
from vulcania_web.components.sharing.packing import whole
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import HOME, address
from vulcania_web.framework.templates import render
from vulcania_web.storage import universal_vtt
from vulcania_web.storage.copies import with_copies
from vulcania_web.storage.differences import Difference, differences
from vulcania_web.storage.files import Bundle, gears_of, read_file
from vulcania_web.storage.links import MARK
from vulcania_web.storage.packs import note_received
from vulcania_web.storage.parsing import require_size
from vulcania_web.storage.records import Record, is_part, is_single, kind_of, name_of
from vulcania_web.storage.upkeep import put_in_bin

DIFFERENCES_SHOWN = 25
NO_ROOM = "This device’s storage has no room for that, so nothing was imported. Delete what you no longer need."

# Where a record of each kind is shown once it has been imported.
SHOWN_AT = {
    "character": "characters/{id}",
    "fight": "fight/{id}",
    "party": "narrator/campaign",
    "adventure": "narrator/adventures/{id}",
    "person": "narrator/people/{id}",
    "handout": "handouts/{id}",
    "encounter": "narrator/encounters/{id}",
    "map": "narrator/maps/{id}",
    "pack": "settings/homebrew/{id}",
    "mass-battle": "narrator/tools/battles/{id}",
    "ship-books": "narrator/tools/books/{id}",
    "spirit-quest": "narrator/tools/quests/{id}",
    "sky-battle": "narrator/skies/{id}",
    "vehicle": "narrator/vehicles",
}


@dataclass(frozen=True)
class Incoming:
    """The file being previewed. `left_out` holds the places of the records that have been unticked."""

    bundle: Bundle = Bundle(())
    link: str = ""
    left_out: frozenset[int] = frozenset()
    answers: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """To the questions of a merge, by a character's place and the question's key."""


class Arrival(NamedTuple):
    """An incoming record, beside this device's version if it has one."""

    place: int
    record: Any
    mine: Any
    same: bool
    wanted: bool

    @property
    def clashes(self) -> bool:
        return self.mine is not None and not self.same

    @property
    def merges(self) -> bool:
        return self.clashes and isinstance(self.mine, Character)


@dialog
def ask(app: App) -> Markup:
    return render("components/sharing/importing.html", app=app)


@action
def read_text(app: App, text: str) -> None:
    try:
        look_at(app, read_file(text, app.catalogue))
    except Refusal as refusal:
        raise FieldRefusal("text", str(refusal)) from refusal


@action
def read_bytes(app: App, size: int, content: bytes, name: str = "") -> None:
    """Preview a file that was picked or dropped. `content` is only its start if the file is too large to read."""
    if len(content) < size:
        if universal_vtt.is_one(content):
            universal_vtt.require_size(size)
        require_size(size)
    look_at(app, read_file(content, app.catalogue, name=name))


def look_at(app: App, bundle: Bundle) -> None:
    app.set_view(Incoming(bundle))
    app.open(_preview)


def page(app: App, link: str) -> Markup:
    """Preview what a link holds. Opening a link changes nothing by itself."""
    if app.view(Incoming).link != link and not app.dialogs:
        app.set_view(Incoming(read_file(MARK + link, app.catalogue), link))
    return render("components/sharing/link.html", preview=_preview(app))


@action
def tick(app: App, place: int, wanted: bool) -> None:
    incoming = app.view(Incoming)
    app.set_view(replace(incoming, left_out=incoming.left_out - {place} if wanted else incoming.left_out | {place}))


@action
def answer(app: App, place: int, key: str, choice: str) -> None:
    incoming = app.view(Incoming)
    answers = {**incoming.answers.get(place, {}), key: choice}
    app.set_view(replace(incoming, answers={**incoming.answers, place: answers}))


@action
def take(app: App, keep_both: bool = False, merge: bool = False) -> None:
    """Take in what is ticked. With `merge`, characters that are here already are merged and not replaced."""
    incoming = app.view(Incoming)
    bundle, wanted = incoming.bundle, [each for each in _arrivals(app) if each.wanted]
    records = [each.record for each in wanted if each.mine is None and not each.same]
    note_received(app.store, () if bundle.backup else records)
    merging = [each for each in wanted if merge and each.merges]
    if keep_both:
        copied = [each.record for each in wanted if _can_copy(each, bundle)]
        records = with_copies(copied, records, bundle.records)
    elif clashing := [each for each in wanted if each.clashes and not (merge and each.merges)]:
        records += [each.record for each in clashing]
        put_in_bin(app.store, *(each.mine for each in clashing))
    for record in records:
        if isinstance(record, Character):
            app.store.take_in(as_it_came(record))
        else:
            app.store.put(record)
    for each in merging:
        merge_in(app, each.mine, each.record, incoming.answers.get(each.place, {}))
    records = [*(each.record for each in merging), *records]
    app.store.must_fit(NO_ROOM)
    app.command("keep-pictures", pictures=dict(bundle.pictures))
    app.set_view(Incoming())
    subject = next((each for each in (*records, *bundle.records) if type(each) is type(bundle.records[0])), None)
    gathering_a_party = app.route == address("narrator") and isinstance(subject, Character)
    app.go(app.route if gathering_a_party else address_of(None if bundle.backup else subject))
    if records:
        named = [name_of(each) for each in records if not (is_single(each) or is_part(each))] or [name_of(records[0])]
        more = f" and {len(named) - 1} more" * (len(named) > 1)
        app.say(f"{'Merged' if merging else 'Imported'} {named[0]}{more}.", undo=True)
    if isinstance(subject, Handout) and not bundle.backup and len(own := app.store.all(Character)) == 1:
        file_away(app, subject, own[0])
        app.go(address("characters", own[0].id, "story"))
    if merging and len(bundle.records) == 1 and not gathering_a_party:
        mine = merging[0].mine
        if app.store.need(Character, mine.id).growth_points > mine.growth_points:
            app.open(points_to_spend, id=mine.id)


@action
def keep_mine(app: App) -> None:
    app.go(address_of(app.view(Incoming).bundle.records[0]))
    app.set_view(Incoming())


def address_of(record: Record | None) -> str:
    route = SHOWN_AT.get(kind_of(type(record)), HOME) if record else HOME
    return address(*(record.id if record and part == "{id}" else part for part in route.split("/")))


def _arrivals(app: App) -> list[Arrival]:
    incoming = app.view(Incoming)
    arrivals = []
    for place, record in enumerate(incoming.bundle.records):
        mine = app.store.get(type(record), record.id)
        enclosed = place > 0 and not incoming.bundle.backup
        same = (mine is not None and record in (mine, whole(app, mine))) or (enclosed and _in_force(app, record))
        if same and isinstance(mine, Character) and has_news(mine, record):
            same = merged(mine, record) is None  # two that each paid $5 look alike
        arrivals.append(Arrival(place, record, mine, same, place not in incoming.left_out))
    return arrivals


def _in_force(app: App, record: Any) -> bool:
    """A pack that adds nothing to those already here."""
    shelf = app.catalogue.shelf
    return isinstance(record, Pack) and all(
        shelf(kind).get(entry.id) == entry for kind in KINDS for entry in getattr(record.entries, kind)
    )


def _can_copy(arrival: Arrival, bundle: Bundle) -> bool:
    """Whether to offer keeping both.

    Of the records that are the same here, only a file's own subject is worth a second copy.
    """
    is_subject = arrival.place == 0 and not bundle.backup
    return arrival.mine is not None and not is_single(arrival.record) and (arrival.clashes or is_subject)


def _preview(app: App) -> Markup:
    bundle, arrivals = app.view(Incoming).bundle, _arrivals(app)
    wanted = [each for each in arrivals if each.wanted]
    listed = [each for each in arrivals if not (each.place and is_part(each.record))]
    shown = [each for each in listed if not (each.same and bundle.backup)]
    answers = app.view(Incoming).answers
    meetings = {
        each.place: meeting(app, each.mine, each.record, answers.get(each.place, {})) for each in wanted if each.merges
    }
    return render(
        "components/sharing/preview.html",
        bundle=bundle,
        rows=[
            (each, name_of(each.record), *_about(app, each.record), _differences(app, each, meetings.get(each.place)))
            for each in shown
        ],
        unchanged=len(listed) - len(shown),
        adds=any(each.mine is None and not each.same for each in wanted),
        replaces=any(each.clashes for each in wanted),
        copies=any(_can_copy(each, bundle) for each in wanted),
        most=DIFFERENCES_SHOWN,
        other_gears=_other_gears(app, bundle),
        meetings=meetings,
        nothing_new=len(arrivals) == 1 and not bundle.backup and any(each.nothing_new for each in meetings.values()),
        related=all(each.related for each in meetings.values()),
    )


def _other_gears(app: App, bundle: Bundle) -> list[tuple[str, int, int]]:
    """Each number of Gears that the sender has set otherwise: its name, theirs, and this device's."""
    theirs = bundle.table_gears if isinstance(bundle.table_gears, dict) else {}
    shared = ((name, theirs.get(name), mine) for name, mine in gears_of(app.table).items())
    return [(name, there, mine) for name, there, mine in shared if isinstance(there, int) and there != mine]


def _differences(app: App, arrival: Arrival, met: Meeting | None) -> list[Difference]:
    """What replacing would change. Where there is something to merge, the meeting tells of that instead."""
    if not arrival.clashes or (met and met.related and not met.nothing_new and not app.view(Incoming).bundle.backup):
        return []
    return list(islice(differences(whole(app, arrival.mine), arrival.record, app.catalogue), DIFFERENCES_SHOWN + 1))


def _about(app: App, record: Any) -> tuple[str, list[str]]:
    """A line that says what it is, and the content it names that neither it nor this device has."""
    if isinstance(record, Pack):
        counts = (f"{kind.replace('_', ' ')}: {n}" for kind in KINDS if (n := len(getattr(record.entries, kind))))
        return " · ".join(("Pack", *counts)), []
    if isinstance(record, Map):
        return " · ".join(("Map", *map_facts(record.battlefield))), []
    if not isinstance(record, Character):
        return "Gears of Fate and house bars" if isinstance(record, Table) else title(kind_of(type(record))), []
    sheet = Sheet(record, app.catalogue)
    background = (each.name for kind in ("origins", "past_experiences") for each in sheet.build.entries.get(kind, ()))
    carried = sum(len(getattr(record.homebrew, kind)) for kind in KINDS)
    about = (
        " ".join(background) or "Character",
        title(sheet.build.rank),
        f"carries {carried} homebrew" * (carried > 0),
    )
    return " · ".join(filter(None, about)), sheet.missing
