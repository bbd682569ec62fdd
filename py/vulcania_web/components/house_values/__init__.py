"""The one question about what the app lacks of the book: its damage bars, and two numbers of Gears of Fate.

Public: `question`.
"""
