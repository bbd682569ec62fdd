"""Remembers each build step's files under a hash of its inputs, so only what changed is done again."""

import hashlib
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from vulcania_tools.project import ROOT

CACHE = ROOT / "build" / "cache"
KEPT_RESULTS = 12
KEPT_SOURCES = 2000

Files = dict[str, bytes]
"""File contents by path, with forward slashes."""


def digest(*parts: str | bytes | Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            total.update(digest(*(piece for name in sorted(part) for piece in (name, part[name]))).encode())
        else:
            total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def read_tree(folder: Path, prefix: str = "") -> Files:
    """Every file below a folder, but for hidden files and the local Python's bytecode."""
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")
    }


def replace_file(path: Path, content: bytes) -> None:
    """Write a file so that a reader sees the old content or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def write_tree(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@cache
def recipe() -> str:
    """A hash of the build's own code and pins, which are inputs of every step."""
    locks = [(ROOT / name).read_bytes() for name in ("package-lock.json", "requirements.lock")]
    return digest(read_tree(Path(__file__).parent), *locks)


def cached(step: str, key: str, make: Callable[[], Files]) -> Files:
    """The files that `make` gave for this key. Builds may run side by side: a result appears whole or not at all."""
    result = CACHE / step / key
    if not result.is_dir():
        files = make()
        result.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch, suppress(OSError):  # another build finished first
            write_tree(Path(scratch, key), files)
            Path(scratch, key).rename(result)
        for stale in sorted(result.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[KEPT_RESULTS:]:
            shutil.rmtree(stale, ignore_errors=True)
    result.touch()
    return read_tree(result)


def cached_each(step: str, key: str, sources: Files, make: Callable[[Files], Iterable[tuple[str, Files]]]) -> Files:
    """The files made from each source. `make` is given only the sources that no recent build has seen."""
    record = CACHE / f"{step}.pickle"
    keys = {path: digest(key, path, content) for path, content in sources.items()}
    known: dict[str, Files] = pickle.loads(record.read_bytes()) if record.exists() else {}
    if changed := {path: content for path, content in sources.items() if keys[path] not in known}:
        known |= {keys[path]: files for path, files in make(changed)}
        replace_file(record, pickle.dumps(dict(list(known.items())[-KEPT_SOURCES:])))
    return {name: content for key in keys.values() for name, content in known[key].items()}
