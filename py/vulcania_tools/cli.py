"""The `vulcania` command. Each module in `commands/` is a subcommand."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from vulcania_tools import commands
from vulcania_tools.project import ToolError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="vulcania", description="An unofficial companion for the game Vulcania.")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        subcommand = subcommands.add_parser(found.name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(subcommand)
        subcommand.set_defaults(run=command.run)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a name's script
    try:
        arguments.run(arguments)
    except ToolError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
