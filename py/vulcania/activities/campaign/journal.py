"""A campaign's journal: one entry for each game night, and the line that a fight writes in it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from vulcania.activities.campaign.party import Happening, Party
from vulcania.core.names import plural
from vulcania.engine.state.scene import Scene

_ENDINGS = {"party": "Victory over", "foes": "Defeat by"}


class Night(NamedTuple):
    """A session. `words` are the Narrator's own."""

    session: int
    date: str
    lines: tuple[Happening, ...]
    words: str


def nights(party: Party) -> Iterator[Night]:
    """Give the present session, and each earlier one of which something is written. The latest comes first."""
    words = {each.session: each.text for each in party.accounts}
    lines: dict[int, list[Happening]] = {session: [] for session in (party.session, *words)}
    for session, run in groupby(party.log, attrgetter("session")):
        lines.setdefault(session, []).extend(run)
    return (
        Night(session, its[0].date if its else "", tuple(e for e in its if e.sort != "start"), words.get(session, ""))
        for session, its in sorted(lines.items(), reverse=True)
    )


def last_time(party: Party) -> Night | None:
    """Find the latest earlier session that has something to recap (p. 197)."""
    return next((each for each in nights(party) if each.session < party.session and (each.lines or each.words)), None)


def how_it_ended(scene: Scene) -> str:
    """Tell of a finished fight: who won, against whom, and which characters fell."""
    everyone = scene.fighters.values()
    foes = Counter(
        each.stat_block.name if each.stat_block and each.name.startswith(each.stat_block.name) else each.name
        for each in everyone
        if each.side == "foes"
    )
    against = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in foes.items()) or "nobody"
    length = f", after {plural(scene.round, 'round')}" if scene.round else ""
    fallen = (each for each in everyone if each.is_character and not each.standing)
    losses = (f" {each.name} {'died' if each.status == 'dead' else 'went down'}." for each in fallen)
    return f"{_ENDINGS.get(scene.winner or '', 'Broke off the fight with')} {against}{length}.{''.join(losses)}"
