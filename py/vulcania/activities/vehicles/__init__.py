"""Mounts and ground vehicles (pp. 179-183)."""
