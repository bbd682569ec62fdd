"""What a character owns, and the rules of keeping and using it (chapter 5)."""
