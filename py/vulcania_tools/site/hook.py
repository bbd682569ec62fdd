"""Builds the site into the installable wheel, so that `vulcania serve` works outside a checkout."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from vulcania_tools.project import ROOT, ToolError
from vulcania_tools.workspace import packages


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [*packages.build_requirements(), "pip"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        from vulcania_tools.site.assemble import build_site  # noqa: PLC0415 - needs the dependencies above

        site = ROOT / "build" / "packaged-site"
        try:
            packages.install_node_packages()
            build_site(site)
        except ToolError as error:
            sys.exit(str(error))
        build_data["force_include"][str(site)] = "vulcania_tools/dist"
