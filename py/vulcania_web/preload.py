"""Everything the warm start's snapshot must hold: files are not part of it, only memory."""

import importlib
import pkgutil

import vulcania
import vulcania_magazine
import vulcania_web
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS
from vulcania.core.stored import prepare
from vulcania_web.framework.templates import environment, template_names
from vulcania_web.storage import records


def preload() -> None:
    """Import every module, and load the catalogue and templates.

    A module that reads data of its own has a `preload` function, which is called here.
    """
    for package in (vulcania, vulcania_magazine, vulcania_web):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if found.name != __name__ and not found.name.startswith("vulcania_web.browser."):
                getattr(importlib.import_module(found.name), "preload", lambda: None)()
    for kind in KINDS:
        BOOK.shelf(kind)
    for kind in records.KINDS:
        prepare(records.shape_of(kind))
    for name in template_names():
        environment.get_template(name)
