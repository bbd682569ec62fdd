"""Build steps, the command line and benchmarks. Never sent to the browser.

Public: `cli.main` is the `vulcania` command, `tasks.main` is `build.py`, and `schemas` writes docs/schemas.
"""
