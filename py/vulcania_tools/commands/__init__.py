"""One module for each subcommand, named after it.

A module's docstring is its help. It defines `add_arguments(parser)` and `run(arguments)`, and raises `ToolError`
to exit with status 1 and a one-line cause.
"""
