"""Airships and battles in the sky (pp. 183-189).

Public: the record in `battle`, `launch` to start one, and `flight`, `orders` and `rounds` to play it.
"""
