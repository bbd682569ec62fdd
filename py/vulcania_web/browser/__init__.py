"""The modules that only run in a browser."""
