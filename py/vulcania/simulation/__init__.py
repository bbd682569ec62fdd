"""Playing an encounter hundreds of times on the combat engine, to tell how it is likely to go."""
