"""Dice, Tests and their outcomes (chapter 2).

Public: `dice.Dice`, `total.Total`, `tests.Test` and `tests.Roll`, their `variants`, and `log.Line`.
"""
