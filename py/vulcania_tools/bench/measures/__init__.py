"""One module for each feature that is timed. `--only NAME` picks one by its name.

A module's docstring is its heading. It defines `measure(bench: Bench) -> Iterator[Figure]`.
"""
