"""The one engine under every page. `play` is its door."""
