"""What a table does with the engine: fights, sheets, calls, recovery, crafting, vehicles and skies."""
