"""A catalogue entry, as a card.

Public: the dialog in `entry`, and the macros of `cards.html`.
"""
