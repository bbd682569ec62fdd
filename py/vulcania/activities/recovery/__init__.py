"""Time passing, and getting better or worse with it (pp. 120-122)."""
