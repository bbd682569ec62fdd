"""A table with no Wi-Fi: one scanner that seats each character it sees, and each one's code to take back."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.character.merging.joining import merged
from vulcania.character.merging.questions import questions
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import keep, party_of, sheets_of
from vulcania_web.components.sharing import importing
from vulcania_web.components.sharing.codes import open_codes
from vulcania_web.components.sharing.meeting import as_it_came, merge_in
from vulcania_web.components.sharing.offer import parcel
from vulcania_web.components.sharing.packing import with_needs
from vulcania_web.components.sharing.scanning import Gathered, gathered_with
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Seated:
    """The names of those whom the open scanner has seen, by id."""

    names: tuple[tuple[str, str], ...] = ()


@action
def start(app: App) -> None:
    app.set_view(Gathered())
    app.set_view(Seated())
    app.open(_scanner)


@action
def saw(app: App, text: str) -> None:
    """Seat a character, merging it with this device's copy. Only a question about that stops the scanner."""
    bundle = gathered_with(app, text)
    if bundle is None:
        return
    theirs, party = bundle.records[0], party_of(app)
    if not isinstance(theirs, Character):
        raise Refusal("That code is not a character’s. Use Import for anything else.")
    mine = app.store.get(Character, theirs.id)
    if mine is None:
        app.store.take_in(as_it_came(theirs))
    elif merged(mine, theirs) and not questions(mine, theirs):
        merge_in(app, mine, theirs, {})
    elif mine != theirs:
        importing.look_at(app, bundle)
    keep(app, replace(party, members=tuple(dict.fromkeys((*party.members, theirs.id)))))
    app.store.must_fit(importing.NO_ROOM)
    app.set_view(Seated(tuple({**dict(app.view(Seated).names), theirs.id: theirs.name}.items())))
    app.announce(f"{theirs.name} is seated.")


def _scanner(app: App) -> Markup:
    gathered, seated = app.view(Gathered), [name for _, name in app.view(Seated).names]
    return render("components/sharing/gathering.html", seen=len(gathered.parts), of=gathered.series[1], seated=seated)


@action
def hand_back(app: App, id: str, ids: tuple[str, ...], turning: bool = False) -> None:
    """Show a character's code, with the table's settings inside, and offer the next of these characters."""
    records = [*parcel(app, "character", id), *with_needs(app, app.table)]
    later = [sheet.character for sheet in sheets_of(app, ids)]
    later = later[next((n + 1 for n, each in enumerate(later) if each.id == id), len(later)) :]
    if turning:
        app.close()
    open_codes(app, "components/sharing/return_code.html", records, later=later, ids=ids)
