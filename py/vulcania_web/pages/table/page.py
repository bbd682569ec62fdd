"""The live table's page: the way in, pairing, and who is there."""

from functools import lru_cache

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.core.names import by_name
from vulcania_web.components.sharing.codes import drawn
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.table.pairing import Pairing

_drawn = lru_cache(maxsize=1)(drawn)


def page(app: App) -> Markup:
    pairing = app.view(Pairing)
    return render(
        "pages/table/page.html",
        app=app,
        pairing=pairing,
        qr=pairing.code and _drawn(pairing.code),
        characters=[each for each in by_name(app.store.all(Character)) if not each.dead]
        if pairing.step == "choosing"
        else [],
    )
