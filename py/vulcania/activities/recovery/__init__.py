"""The commands for time passing, and for getting better or worse (pp. 118-122).

Public: `wounds` and `conditions` record harm, `aid` and `rest` mend it, `passing` plays a round, `fate` moves Gears.
"""
