"""What a scene holds: the saved records, and the working copy that the rules change."""
