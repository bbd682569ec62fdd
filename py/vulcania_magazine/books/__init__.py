"""Balancing the Books, by Alex Greene, for Traveller (Signs & Portents 90, pp. 40-45)."""
