"""Dice, Tests and their outcomes (chapter 2)."""
