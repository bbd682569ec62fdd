"""Saving, and everything else that keeps a record from being lost.

Public: `store.Store`, the kinds in `records`, `history` for Undo, `files` and `links`, `preferences`, and the bin in
`upkeep`.
"""
