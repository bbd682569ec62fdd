"""The Narrator's side of the table (chapters 6 to 9).

Public: `party`, `awards`, `encounters` and their `generator`; an `adventure`, its `outline`, the `names` and `cues` in
its text; `people` and `villains`; and the book's `charts` and `world`.
"""
