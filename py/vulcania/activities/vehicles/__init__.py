"""Mounts and ground vehicles (pp. 179-183).

Public: `garage` to keep one, `driving` to roll for it, and `fighting` to bring it into a fight.
"""
