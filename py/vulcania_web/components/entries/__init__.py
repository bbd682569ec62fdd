"""A catalogue entry, as a card."""
