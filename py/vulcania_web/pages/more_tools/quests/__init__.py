"""The pages of a spirit quest."""
