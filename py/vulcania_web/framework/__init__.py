"""The app itself: actions, routes and templates.

Public: `app.App`, `actions.action` and `actions.dialog`, `routes.address`, `templates.render`,
`long_lists.start_of`, and the macros of `ui.html`.
"""
