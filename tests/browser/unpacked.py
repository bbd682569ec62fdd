"""Serves the site's xz files with their content stored rather than compressed, which saves each new device a second.

A device that runs the service worker is sent the real files, since it checks them.
"""

import lzma
import zlib
from functools import cache
from io import BytesIO
from pathlib import Path

from vulcania_tools.server import FileHandler

UNPACKED = {"Prefer": "unpacked"}
CHUNK = 1 << 16


def _number(value):
    return bytes([value]) if value < 128 else bytes([128 | value & 127]) + _number(value >> 7)


def _padded(part):
    return part + bytes(-len(part) % 4)


def _checksum(part):
    return zlib.crc32(part).to_bytes(4, "little")


def stored_xz(content):
    """An xz file of one block of uncompressed LZMA2 chunks, with no check of its content."""
    flags, block_header = bytes(2), b"\x02\x00\x21\x01\x08\x00\x00\x00"
    chunks = (content[at : at + CHUNK] for at in range(0, len(content), CHUNK))
    body = b"".join(b"\x01" + (len(chunk) - 1).to_bytes(2, "big") + chunk for chunk in chunks) + b"\x00"
    block = block_header + _checksum(block_header) + body
    index = _padded(b"\x00\x01" + _number(len(block)) + _number(len(content)))
    footer = (len(index) // 4).to_bytes(4, "little") + flags
    parts = (b"\xfd7zXZ\x00", flags, _checksum(flags), _padded(block), index, _checksum(index))
    return b"".join((*parts, _checksum(footer), footer, b"YZ"))


@cache
def _unpacked(path):
    return stored_xz(lzma.decompress(Path(path).read_bytes()))


class UnpackingHandler(FileHandler):
    def send_head(self):
        if not self.path.endswith(".xz") or self.headers["Prefer"] != UNPACKED["Prefer"]:
            return super().send_head()
        content = _unpacked(self.translate_path(self.path))
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)
