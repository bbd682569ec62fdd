"""The Narrator's side of the table (chapters 6 to 9).

Public: `party`, its `journal`, `loot` and `awards`; `encounters` and their `generator`; an `adventure`, its `outline`,
the `names` and `cues` in its text; `people` and `villains`; and the book's `charts`, `world` and `lore`.
"""
