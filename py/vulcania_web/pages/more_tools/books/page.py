"""A ship's page: its purse, and a tab for the ledger, the crew and the reports."""

from markupsafe import Markup

from vulcania_magazine.books.payouts import unsettled_profit
from vulcania_magazine.books.reports import cash
from vulcania_magazine.books.ship import Ship
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.books import crew, ledger, reports

TABS = {"ledger": ledger.tab, "crew": crew.tab, "reports": reports.tab}


def page(app: App, id: str, tab: str = "ledger") -> Markup:
    ship, tab = app.store.need(Ship, id), tab if tab in TABS else "ledger"
    return render(
        "pages/more_tools/books/page.html",
        app=app,
        ship=ship,
        cash=cash(ship.ledger.totals()),
        profit=unsettled_profit(ship),
        tabs=TABS,
        shown=tab,
        body=TABS[tab](app, ship),
    )
