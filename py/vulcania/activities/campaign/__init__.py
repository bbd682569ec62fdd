"""The Narrator's side of the table (chapters 6 to 9).

Public: `party`, `awards`, `encounters` and their `generator`, and the book's `adventure`, `charts` and `world`.
"""
