"""Reads the stored records between taps, so that no page has to the first time it is opened."""

import time

import js
from pyodide.ffi import create_once_callable

from vulcania_web.storage.store import Store

FIRST_REST_MS, REST_MS, WORK_SECONDS = 300, 12, 0.004


def read_ahead(store: Store) -> None:
    unread = store.listing()

    def read_some() -> None:
        until = time.monotonic() + WORK_SECONDS
        while unread and time.monotonic() < until:
            store.at(unread.pop())
        if unread:
            js.setTimeout(create_once_callable(read_some), REST_MS)

    js.setTimeout(create_once_callable(read_some), FIRST_REST_MS)
