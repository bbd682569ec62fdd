"""The dialogs that act on a character's sheet."""
