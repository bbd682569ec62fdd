"""The pages of a ship's books."""
