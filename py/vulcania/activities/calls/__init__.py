"""The Tests that a Narrator calls for, and traps."""
