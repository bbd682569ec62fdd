"""Procedures from Signs & Portents 90, written for other games. The Vulcania rules never import them.

Public: `battles`, `books` and `quests`.
"""
