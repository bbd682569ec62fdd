"""The pages of a mass battle."""
