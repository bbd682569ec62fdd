"""How to play: the primer, and the first fight that explains itself."""
