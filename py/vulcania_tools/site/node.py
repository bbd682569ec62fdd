"""Runs the build's Node scripts."""

import json
import subprocess
import tempfile
from pathlib import Path

from vulcania_tools.project import ROOT, ToolError, say
from vulcania_tools.site.cache import Files, read_tree, write_tree
from vulcania_tools.workspace.packages import program

SCRIPTS = Path(__file__).parent / "scripts"


def run_script(step: str, script: str, inputs: Files, **options: object) -> Files:
    """Run a script of `scripts/` with its inputs in one folder, and return what it wrote to another."""
    say(step)
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, "in"), Path(scratch, "out")
        source.mkdir()
        target.mkdir()
        write_tree(source, inputs)
        argument = json.dumps({"source": str(source), "target": str(target), **options})
        done = subprocess.run([program("node"), SCRIPTS / script, argument], cwd=ROOT, capture_output=True, check=False)
        if done.returncode:
            raise ToolError(f"{step} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-4000:]}")
        return read_tree(target)
