"""A character: what is stored, and the numbers derived from it (chapter 1)."""
