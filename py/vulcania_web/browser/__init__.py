"""The modules that only run in a browser.

Public: `start`, which connects the app to the bridge.
"""
