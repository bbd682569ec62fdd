"""Looking things up: the search, the cards, and terms that open in place."""
