"""Packs Python for the browser: the app's wheel, micropip, the trimmed standard library and the snapshot."""

import hashlib
import json
import lzma
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from vulcania_tools.project import ROOT, metadata
from vulcania_tools.site import bytecode, sources, templates, trimming
from vulcania_tools.site.archives import make_zip
from vulcania_tools.site.bytecode import PYODIDE, Module, bytecode_files, python_sources
from vulcania_tools.site.cache import Files, cached, digest, recipe
from vulcania_tools.site.node import SCRIPTS, run_script


@dataclass(frozen=True)
class Python:
    files: Files
    """By their paths in the site."""
    settings: dict[str, object]
    """What assets/js/boot/python.js needs to know of them."""
    wheel_name: str


def hashed(name: str, content: bytes) -> str:
    """A file's path in the site. The hash is a folder, because a wheel's name has no room for one."""
    return f"hashed/{digest(content)}/{name}"


def dist_info(version: str) -> Files:
    """The least that makes a zip file a wheel."""
    folder = f"vulcania-{version}.dist-info"
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: vulcania\nVersion: {version}\n".encode(),
        f"{folder}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{folder}/RECORD": b"",
    }


def pack(app_files: Files, version: str) -> Files:
    """Archives of bytecode, holding only what the app's imports reach."""
    app_files = templates.precompile(app_files)
    stdlib = bytecode.standard_library()
    micropip_files = sources.micropip_files()
    third_party = bytecode.compile_libraries(sources.library_sources() | python_sources(micropip_files))
    micropip = [module for module in third_party if module.path in micropip_files]
    libraries = [module for module in third_party if module.path not in micropip_files]
    app = bytecode.compile_app(python_sources(app_files))

    trimming.check_imports(app, [*app, *libraries, *stdlib.modules], stdlib.built_in)
    roots = [*app, *(module for module in micropip if module.name == "micropip")]
    needed = trimming.reachable(roots, [*app, *third_party, *stdlib.modules]) - set(stdlib.built_in)

    def wanted(modules: list[Module]) -> Files:
        return bytecode_files([module for module in modules if module.name in needed])

    def resources(files: Files) -> Files:
        return {path: content for path, content in files.items() if not path.endswith(".py")}

    code = {"vulcania.zip": make_zip(wanted(app + libraries), zipfile.ZIP_STORED)}
    return {
        "app.whl": make_zip(code | resources(app_files) | dist_info(version), zipfile.ZIP_STORED),
        "micropip.whl": make_zip(wanted(micropip) | resources(micropip_files)),
        "stdlib.zip": make_zip(wanted(stdlib.modules), zipfile.ZIP_STORED),
        "empty.zip": make_zip({}),
    }


def squeeze(step: str, content: bytes, **options: int) -> bytes:
    """Compress a large file. xz over a whole archive is a third smaller than a zip file's own compression."""
    filters = [{"id": lzma.FILTER_LZMA2, **options}]
    return cached(step, digest(content, str(options)), lambda: {"xz": lzma.compress(content, filters=filters)})["xz"]


def interpreter() -> Files:
    """Pyodide's WebAssembly and its JavaScript, without what only compiled extension modules would use."""
    key = digest((SCRIPTS / "interpreter.mjs").read_bytes(), (ROOT / "package-lock.json").read_bytes())
    return cached("interpreter", key, lambda: run_script("Trimming the interpreter (once)", "interpreter.mjs", {}))


def take_snapshot(inputs: Files) -> Files:
    return run_script("Taking the warm start's snapshot", "pyodide.mjs", inputs, program="warm_up.py", snapshot=True)


def package_lock(micropip: bytes) -> tuple[str, dict[str, object]]:
    """micropip's file name, and Pyodide's index of packages cut down to it."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    entry = lock["packages"]["micropip"] | {"sha256": hashlib.sha256(micropip).hexdigest()}
    path = hashed(entry["file_name"], micropip)
    return path, {"info": lock["info"], "packages": {"micropip": entry | {"file_name": path}}}


def build_python(*, warm: bool, app_files: Files | None = None) -> Python:
    app_files, version = app_files or sources.app_files(), metadata()["version"]
    archives = cached("archives", digest(recipe(), app_files, version), lambda: pack(app_files, version))
    wheel_name = f"vulcania-{version}-py3-none-any.whl"
    micropip_path, lock = package_lock(archives["micropip.whl"])
    files = {micropip_path: archives["micropip.whl"]}
    settings: dict[str, object] = {"lock": lock, "snapshot": None}

    def add(role: str, name: str, content: bytes, **details: object) -> None:
        path = hashed(name, content)
        files[path] = content
        settings[role] = {"path": path, "size": len(content), **details}

    pyodide = interpreter()
    add("glue", "pyodide.asm.js", pyodide["pyodide.asm.mjs"])
    add("emptyZip", "empty.zip", archives["empty.zip"])
    with ThreadPoolExecutor() as meanwhile:
        wasm = meanwhile.submit(squeeze, "wasm-xz", pyodide["pyodide.asm.wasm"])
        stdlib = meanwhile.submit(squeeze, "stdlib-xz", archives["stdlib.zip"])
        wheel = meanwhile.submit(squeeze, "wheel-xz", archives["app.whl"], preset=6 if warm else 0)
        if warm:
            inputs = archives | pyodide | {"main.py": sources.main_script()}
            taken = cached("snapshot", digest(recipe(), inputs), lambda: take_snapshot(inputs))
            packed = squeeze("snapshot-xz", taken["snapshot"], lc=1, lp=3, pb=3)  # memory comes in 8-byte units
            add("snapshot", "snapshot.xz", packed, **json.loads(taken["layout.json"]))
        add("wasm", "pyodide.asm.wasm.xz", wasm.result())
        add("stdlib", "python_stdlib.zip.xz", stdlib.result())
        add("wheel", f"{wheel_name}.xz", wheel.result())
    return Python(files, settings, wheel_name)
