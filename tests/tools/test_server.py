"""The static server, and the `serve` command around it."""

from http.client import HTTPConnection

import pytest

from vulcania_tools import cli
from vulcania_tools.commands import serve
from vulcania_tools.server import serving
from vulcania_tools.site.cache import write_tree


@pytest.fixture
def server(tmp_path):
    write_tree(tmp_path, {"secret.txt": b"private", "site/index.html": b"<p>", "site/hashed/1/a.wasm": b"\0asm"})
    with serving(tmp_path / "site") as running:
        yield running


def get(server, path):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path)
    return connection.getresponse()


def test_only_files_named_by_their_content_may_be_kept(server):
    assert get(server, "/").headers["Cache-Control"] == "no-cache"
    assert get(server, "/hashed/1/missing.js").headers["Cache-Control"] == "no-cache"
    wasm = get(server, "/hashed/1/a.wasm")
    assert "immutable" in wasm.headers["Cache-Control"]
    assert (wasm.headers["Content-Type"], wasm.read()) == ("application/wasm", b"\0asm")


@pytest.mark.parametrize("path", ["/../secret.txt", "/%2e%2e/secret.txt", "/hashed/"])
def test_it_serves_nothing_but_the_sites_files(server, path):
    assert get(server, path).status == 404


def test_it_listens_on_loopback_unless_asked(server):
    assert server.server_address[0] == "127.0.0.1"


def test_a_port_in_use_is_named(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(serve, "PACKAGED_SITE", tmp_path)
    assert cli.main(["serve", "--port", str(server.server_port)]) == 1
    assert f"Cannot listen on port {server.server_port}" in capsys.readouterr().err
