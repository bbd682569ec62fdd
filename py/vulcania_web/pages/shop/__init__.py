"""Buying and making equipment."""
