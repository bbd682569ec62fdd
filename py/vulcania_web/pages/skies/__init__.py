"""Vehicles, airship sheets and sky battles."""
