"""The packs on this device."""

from markupsafe import Markup

from vulcania.catalogue.pack import KINDS, Pack
from vulcania.core.names import by_name, new_id, unused
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

FIRST_NAME = "Our homebrew"


def page(app: App) -> Markup:
    packs = by_name(app.store.all(Pack))
    sizes = {pack.id: sum(len(getattr(pack.entries, kind)) for kind in KINDS) for pack in packs}
    return render("pages/homebrew/packs.html", app=app, packs=packs, sizes=sizes)


def new_pack(app: App) -> Pack:
    return Pack(id=new_id(), name=unused(FIRST_NAME, {pack.name for pack in app.store.all(Pack)}))


@action
def create(app: App) -> None:
    pack = new_pack(app)
    app.store.put(pack)
    app.go(address("settings", "homebrew", pack.id))
