"""The Tests that a Narrator calls for, and traps.

Public: `calls` for a Test and what follows from it,
`calling` for the call under way, and `hazards` for traps, doors and locks.
"""
