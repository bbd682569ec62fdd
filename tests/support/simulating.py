"""A simulation with no browser, shared out as assets/js/bridge/commands/simulate.js does it."""

import json

from vulcania_web.pages.narrator.simulation.worker import plan, play


def news_of(request):
    """Yield each piece of news for `panel.hear` that the JSON of a request leads to."""
    played = []
    while True:
        step = json.loads(plan(request, json.dumps(played)))
        yield from step["news"]
        if not (series := step.get("series")):
            return
        half = series["fights"] // 2
        played.append([json.loads(play(request, json.dumps(series), first, half))["tally"] for first in (0, half)])
