"""What a checkout needs installed.

Public: `packages`, which runs before any library is installed and so imports none, and `browsers`.
"""
