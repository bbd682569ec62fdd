"""What assets/js/workers/simulation.js calls. It runs in an interpreter of its own, with no app and no storage.

Every argument and result but a number is JSON text.
"""

import json
from functools import lru_cache

from vulcania.core.refusal import Refusal
from vulcania.core.stored import prepare, read, write
from vulcania.simulation.study import Request, Series, Study
from vulcania.simulation.tally import Tally, joined


def preload() -> None:
    prepare(Request)
    prepare(Series)


def plan(request: str, played: str) -> str:
    """Say what follows the series `played`, each a list of the tallies of its parts.

    That is `news`, each some arguments for `panel.hear`, and the next `series` if there is one.
    """
    study = _study(request)
    tallies = [joined([read(part, Tally) for part in parts]) for parts in json.loads(played)]
    news = [{"tally": write(tallies[0])}] if len(tallies) == 1 and not study.request.known else []
    following = study.next_after(tallies)
    if isinstance(following, Series):
        return json.dumps({"news": news, "series": write(following)})
    return json.dumps({"news": [*news, {"advice": write(following)}]})


def play(request: str, series: str, first: int, count: int) -> str:
    """Play a part of a series, and give its `tally`, or the `failure` that stopped it."""
    try:
        tally = _study(request).play(read(json.loads(series), Series), range(first, first + count))
    except Refusal as refusal:
        return json.dumps({"failure": str(refusal)})
    return json.dumps({"tally": write(tally)})


@lru_cache(maxsize=1)
def _study(request: str) -> Study:
    return Study(read(json.loads(request), Request))
