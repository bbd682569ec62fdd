"""The two pages that the app is set against: a static one, and an empty one on stock PyScript and Pyodide."""

import shutil
from pathlib import Path

from vulcania_tools.project import NODE_MODULES
from vulcania_tools.site.cache import write_tree

HEAD = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'

STATIC = f"""{HEAD}
<html data-ready="static"><h1>A static page</h1><button style="padding: 1em">Nothing</button>
"""

STOCK = f"""{HEAD}
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{{"interpreter": "./pyodide/pyodide.mjs"}}'>
    import js
    js.document.documentElement.dataset.ready = "stock"
</script>
"""


def write_baselines(host: Path) -> None:
    """Write both baseline pages.

    The stock page's files go under hashed/, so that they are as cacheable as the app's.
    """
    write_tree(host, {"static/index.html": STATIC.encode(), "hashed/stock/index.html": STOCK.encode()})
    shutil.copytree(NODE_MODULES / "pyodide", host / "hashed/stock/pyodide")
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", host / "hashed/stock/pyscript")
