"""The installable wheel works away from the checkout."""

import json
import os
import re
import subprocess
import sys
import zipfile
from http.client import HTTPConnection

import pytest
from hatchling.builders.wheel import WheelBuilder

from vulcania_tools.project import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The command line and the options that run `vulcania` from an unpacked wheel."""
    folder = tmp_path_factory.mktemp("installed")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    (entry_points,) = folder.glob("*.dist-info/entry_points.txt")
    module, function = re.search(r"^vulcania = (.+):(.+)$", entry_points.read_text(), re.MULTILINE).groups()
    command = [sys.executable, "-c", f"import sys, {module}; sys.exit({module}.{function}())"]
    return command, {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder)}, "text": True}


def test_the_installed_command_serves_the_whole_site(installed):
    command, options = installed
    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, **options) as server:
        try:
            address = re.search(r"http://(127\.0\.0\.1:\d+)/", server.stdout.readline())[1]

            def get(path):
                connection = HTTPConnection(address)
                connection.request("GET", f"/{path}")
                response = connection.getresponse()
                assert response.status == 200, path
                return response.read()

            listing = json.loads(get("sw.js").partition(b";\n")[0].removeprefix(b"self.SITE="))
            assert {"index.html", "snapshot.xz"} <= {path.rpartition("/")[2] for path in listing["files"]}
            assert all(get(path) for path in listing["files"])
        finally:
            server.terminate()


def test_the_installed_command_has_the_books_data(installed):
    command, options = installed
    weapons = json.loads(subprocess.check_output([*command, "catalog", "weapons"], **options))
    assert len(weapons) >= 78
