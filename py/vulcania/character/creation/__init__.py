"""Making a character, step by step or from a paper sheet (chapter 1)."""
