"""Healing, rest, the passing of time, mutilations and mutations."""
