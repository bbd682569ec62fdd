"""Connects the app to the page."""

import json

import js
from pyodide.ffi import create_proxy

from vulcania_web.app import App
from vulcania_web.browser.local_storage import LocalStorage


def start() -> None:
    app = App(LocalStorage())
    js.vulcania.connect(create_proxy(lambda message: json.dumps(app.handle(json.loads(message)))))
