"""Starting a fight, adding to it, and summing it up."""
