"""The dialogs of the Gear tab: one possession, the purse, and loot.

Public: the dialogs of `possession`, `purse` and `loot`, and the search in `stock`.
"""
