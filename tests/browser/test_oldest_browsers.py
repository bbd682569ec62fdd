"""The built styles and scripts, against what the oldest promised browsers have."""

import json
import subprocess
from pathlib import Path

from vulcania_tools.workspace.packages import program

# What the app does without where it is missing. A CSS property stands for all its values.
DISPENSABLE = {
    "ClipboardItem": "the text is awaited, then written",
    "navigator.deviceMemory": "the simulator assumes a modest phone",
    "navigator.share": "offered only where it exists",
    "navigator.wakeLock": "the screen sleeps as usual",
    "showDirectoryPicker": "PyScript's, and never called",
    ":selection": "selected words of the book take the usual colour",
    "@page": "the browser's own margins",
    "break-after": "a printed heading may end a page",
    "cursor": "a touch screen has none",
    "field-sizing": "the field scrolls instead of growing",
    "forced-color-adjust": "Safari has no forced colours",
    "justify-content: safe": "follows a plain value",
    "print-color-adjust": "the build adds the prefixed form",
    "resize": "a touch screen has no handle",
    "scrollbar-width": "the usual scroll bar shows",
    "text-decoration: dotted": "the build adds the prefixed form",
    "text-size-adjust": "only phones enlarge text, and they take the prefixed form",
    "text-wrap": "lines break as usual",
}


def too_new(*files):
    script = Path(__file__).with_name("too_new.mjs")
    return json.loads(subprocess.check_output([program("node"), script, *files]))


def test_the_site_needs_nothing_that_a_promised_browser_lacks(site_folder):
    found = too_new(site_folder / "sw.js", *site_folder.glob("hashed/*.js"), *site_folder.glob("hashed/*.css"))
    needed = {name: where for name, where in found.items() if not {name, name.partition(": ")[0]} & set(DISPENSABLE)}
    assert not needed, "Use something older, or make it optional and say so in DISPENSABLE"


def test_the_check_knows_what_is_too_new(tmp_path):
    """Safari gained these in 17 to 18.2. It has had `:has()`, `dvh`, `.at()` and `Object.hasOwn` since 15.4."""
    styles, script = tmp_path / "a.css", tmp_path / "a.js"
    styles.write_text("a:has(b):popover-open { --ink: light-dark(red, tan); height: 1dvh } @starting-style { a {} }")
    script.write_text("Object.groupBy(a.union(b).at(0)); Object.hasOwn(a, b); c.checkVisibility(); new Float16Array(1)")
    assert set(too_new(styles)) == {":popover-open", "light-dark()", "@starting-style"}
    assert set(too_new(script)) >= {"Object.groupBy", ".union()", ".checkVisibility()", "Float16Array"}
    assert not {".at()", "Object.hasOwn"} & set(too_new(script))
