"""The Narrator's side of the table (chapters 6 to 9)."""
