"""Finds the measures, serves the site beside its baselines, and prints each result."""

import importlib
import pkgutil
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from vulcania_tools.bench import measures
from vulcania_tools.bench.baselines import write_baselines
from vulcania_tools.bench.devices import Bench
from vulcania_tools.project import ToolError
from vulcania_tools.server import serving


def run_benchmarks(site: Path, only: list[str] | None, runs: int) -> None:
    names = [found.name for found in pkgutil.iter_modules(measures.__path__)]
    if unknown := set(only or ()) - set(names):
        raise ToolError(f"There is no benchmark named {', '.join(unknown)}. Choose from: {', '.join(names)}.")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host = Path(scratch)
        shutil.copytree(site, host / "app")
        write_baselines(host)
        with serving(host) as server:
            bench = Bench(playwright, server.url, host, runs)
            for name in only or names:
                module = importlib.import_module(f"{measures.__name__}.{name}")
                print(f"\n{name}: {module.__doc__}", flush=True)
                for result in module.measure(bench):
                    print(f"  {result}", flush=True)
