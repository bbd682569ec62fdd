"""Rolling Tests, on the dice page or over any other."""
