"""A table's own content: its packs, the forms that fill them, and the damage bars from its book."""
