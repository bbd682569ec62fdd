"""The app itself: actions, routes and templates.

Public: `app.App`, `actions.action` and `actions.dialog`, `routes.address`, `templates.render`, and the macros of
`ui.html`.
"""
