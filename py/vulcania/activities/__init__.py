"""What a table does with the engine: fights, sheets, calls, recovery, crafting, vehicles and skies.

Public: `calls`, `campaign`, `crafting`, `fights`, `recovery`, `sheet`, `skies` and `vehicles`.
"""
