"""The pages: state in, HTML out. Only `browser` touches the browser.

From the bottom up: `storage`, `framework`, `components`, `pages` and `browser`. `framework.app.App` is the way in.
"""
