"""Fights, by chapter 4, and the one interpreter of what Arts, gear and creatures do."""
