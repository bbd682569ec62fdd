"""A fight's map."""
