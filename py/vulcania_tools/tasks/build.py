"""Write the site to dist/."""

import argparse

from vulcania_tools.project import DIST, say
from vulcania_tools.site.assemble import build_site


def perform(arguments: argparse.Namespace) -> None:
    build_site(DIST, warm=not arguments.plain)
    say(f"The site is in {DIST}")
