"""Questions about a scene. They change nothing."""
