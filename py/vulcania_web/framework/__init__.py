"""The app itself: actions, routes and templates."""
