"""Giving a fight its orders, from any page.

Public: the actions of `playing`.
"""
