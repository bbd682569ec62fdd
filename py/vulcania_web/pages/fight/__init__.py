"""The fight page: setting up, Initiative, turns and the summary."""
