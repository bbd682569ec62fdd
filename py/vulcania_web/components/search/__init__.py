"""The one search. Public: `sources.found`, the `box` dialog, and the rows of `found.html`."""
