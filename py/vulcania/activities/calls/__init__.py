"""The Tests that a Narrator calls for, and traps.

Public: `calls` for a Test and what follows from it, and `hazards` for traps, doors and locks.
"""
