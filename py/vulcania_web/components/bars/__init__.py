"""Showing and entering damage bars.

Public: `bars.settled`, and the macros of `bars.html`.
"""
