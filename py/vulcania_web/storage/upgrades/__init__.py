"""Bringing what an older format stored or exported up to this one.

`steps.py` has a step for each kind of record that has changed. `fights.py` has the fight's, which also changes the
fight's characters and vehicles.
"""
