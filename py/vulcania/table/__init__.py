"""A table of people: their seats, the commands they can give, and who may give which. `apply` is the way in."""
