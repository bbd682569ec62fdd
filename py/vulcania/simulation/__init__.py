"""Playing an encounter hundreds of times on the combat engine, to tell how it is likely to go.

Public: a `study.Study` of a `scenario.Scenario` gives a `tally.Tally` and advice. `margins` says how sure they are.
"""
