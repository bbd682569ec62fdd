"""The sheet's commands for damage and time, and `recording`, which gives one and tells what came of it."""
