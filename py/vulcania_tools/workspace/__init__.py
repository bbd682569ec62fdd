"""What `build.py` does in a checkout. Set-up runs before any library is installed, so it imports none."""
