"""The files that the app writes and reads."""
