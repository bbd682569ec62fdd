"""Buying, comparing and making equipment."""
