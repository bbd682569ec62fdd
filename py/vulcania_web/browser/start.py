"""Connects the app to the page."""

import json
from typing import Any

import js
from pyodide.ffi import create_proxy

from vulcania_web.browser.local_storage import LocalStorage
from vulcania_web.browser.reading_ahead import read_ahead
from vulcania_web.framework.app import App


def start() -> None:
    app = App(LocalStorage())

    def handle(text: str, content: Any = None) -> str:
        message = json.loads(text)
        if content is not None:
            message["args"]["content"] = content.to_bytes()
        return json.dumps(app.handle(message))

    js.vulcania.connect(create_proxy(handle))
    read_ahead(app.store)
