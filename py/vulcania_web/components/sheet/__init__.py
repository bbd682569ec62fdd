"""Parts of a character's sheet that other pages show too.

Public: `harm`, `time`, `timers`, `friends` and `labels`.
"""
