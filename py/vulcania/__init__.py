"""The rules of Vulcania. Nothing here touches a browser.

From the bottom up: `core`, `dice`, `catalogue`, `character`, `battlefield`, `engine`, `activities`, `simulation` and
`table`. Each imports only those before it. Import from the modules themselves: no `__init__` loads anything.
"""
