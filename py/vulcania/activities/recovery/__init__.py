"""Time passing, and getting better or worse with it (pp. 120-122).

Public: `passing` for time, `rest` for sleep and new sessions, and `wounds` for first aid and Dying.
"""
