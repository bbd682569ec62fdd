"""Runs as the browser's Python starts. All its modules are bytecode in zip files."""

from zipimport import zipimporter


def get_filename(self: zipimporter, fullname: str) -> str:
    """Name a module's file without loading it. The library's own would load each module twice."""
    path = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
    return f"{path}/__init__.pyc" if self.is_package(fullname) else f"{path}.pyc"


zipimporter.get_filename = get_filename  # type: ignore[method-assign]
