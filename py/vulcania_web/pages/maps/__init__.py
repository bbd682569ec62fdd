"""The Narrator's library of maps."""
