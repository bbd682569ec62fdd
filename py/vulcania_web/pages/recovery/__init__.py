"""Healing, rest, the passing of time, and lasting marks."""
