"""The list of characters and their sheets."""
