"""Starting a fight and giving it orders, from any page."""
