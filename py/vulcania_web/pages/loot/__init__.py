"""Sharing out loot, and the party's treasury."""
