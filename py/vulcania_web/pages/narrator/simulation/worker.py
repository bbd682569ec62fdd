"""What assets/js/workers/simulation.js calls. It runs in an interpreter of its own, with no app and no storage."""

import json
from collections.abc import Callable

from vulcania.core.refusal import Refusal
from vulcania.core.stored import prepare, read, write
from vulcania.simulation.study import Request, study


def preload() -> None:
    prepare(Request)


def work(request: str, on_progress: Callable[[float], object], on_news: Callable[[str], object]) -> None:
    """Run a simulation in the worker. Each piece of news is the JSON of some arguments for `panel.hear`."""
    try:
        for found in study(read(json.loads(request), Request)):
            if isinstance(found, float):
                on_progress(found)
            else:
                on_news(json.dumps({type(found).__name__.lower(): write(found)}))
    except Refusal as refusal:
        on_news(json.dumps({"failure": str(refusal)}))
