"""Rolling, choosing and removing mutilations and mutations."""

from markupsafe import Markup

from vulcania.activities.recovery.lasting import ChangeLasting
from vulcania.catalogue.equipment import Item
from vulcania.character.mutilations import LastingTable
from vulcania_web.components.playing import give_for
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def show(app: App, id: str, table: LastingTable) -> Markup:
    sheet = app.sheet(id)
    shelf = sheet.catalogue.shelf(table)
    return render(
        "pages/recovery/mutilations.html",
        id=id,
        table=table,
        gained=[shelf[each] for each in getattr(sheet.character, table) if each in shelf],
        rows=[entry for entry in shelf if not entry.rerolls],
        mendable={item.mends for item in sheet.catalogue.items},
        mended={item.mends: item for each, item in sheet.owned if isinstance(item, Item) and each.place == "worn"},
    )


@action
def roll(app: App, id: str, table: LastingTable) -> None:
    applied = give_for(app, ChangeLasting(who=id, table=table))
    app.say(" ".join(line.text for line in applied.events), undo=True)


@action
def gain(app: App, id: str, table: LastingTable, mark: str) -> None:
    give_for(app, ChangeLasting(who=id, table=table, entry=mark))


@action
def lose(app: App, id: str, table: LastingTable, mark: str) -> None:
    give_for(app, ChangeLasting(who=id, table=table, entry=mark, lost=True))
