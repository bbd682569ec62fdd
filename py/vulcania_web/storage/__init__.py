"""Saving, and everything else that keeps a record from being lost."""
