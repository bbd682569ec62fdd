"""The simulation on an encounter's page, and its side of the worker."""
