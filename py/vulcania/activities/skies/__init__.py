"""Airships and battles in the sky (pp. 183-189)."""
