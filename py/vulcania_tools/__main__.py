"""`python -m vulcania_tools` is the `vulcania` command."""

import sys

from vulcania_tools.cli import main

sys.exit(main())
