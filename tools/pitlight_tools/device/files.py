"""A board's files. Paths start at its root and have no leading slash."""

import ast
import base64
import hashlib
from collections.abc import Callable
from typing import NamedTuple

from pitlight_tools.device import DeviceError
from pitlight_tools.device.repl import Repl

# mpremote's own copy waits for the board after every 256 bytes; larger pieces wait far less.
CHUNK_BYTES = 6144

# Looking a path up takes littlefs milliseconds, so these do it as seldom as they can.
_HELPERS = """
import binascii, hashlib, os, sys
os.chdir("/")
_buffer = memoryview(bytearray(4096))
def _digest(path):
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while size := file.readinto(_buffer):
            digest.update(_buffer[:size])
        return file.tell(), digest.digest()
def _kind(path):
    try:
        return os.stat(path)[0] & 0xC000
    except OSError:
        return 0
def _survey(path, kind):
    if kind == 0x4000:
        print(repr((path, 0, None)))
        for entry in list(os.ilistdir(path)):
            _survey(path + "/" + entry[0], entry[1])
    elif kind:
        print(repr((path,) + _digest(path)))
def _receive(size):
    return binascii.a2b_base64(sys.stdin.buffer.read(size))
def _create(path):
    try:
        return open(path, "wb")
    except OSError:
        parts = path.split("/")
        for end in range(1, len(parts)):
            if not _kind("/".join(parts[:end])):
                os.mkdir("/".join(parts[:end]))
    return open(path, "wb")
def _finish(draft, path, digest):
    _file.close()
    if _digest(draft)[1] == digest:
        os.rename(draft, path)
    else:
        os.remove(draft)
        print("damaged")
"""


class Entry(NamedTuple):
    size_bytes: int
    sha256: bytes | None  # None for a folder.

    @classmethod
    def of(cls, content: bytes) -> "Entry":
        return cls(len(content), hashlib.sha256(content).digest())


FOLDER = Entry(0, None)


class Space(NamedTuple):
    block_bytes: int
    free_blocks: int


class BoardFiles:
    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        repl.run(_HELPERS)

    def survey(self, *paths: str) -> dict[str, Entry]:
        """Lists those of the paths that exist, and all that is under them."""
        printed = self._repl.run(f"for _path in {paths!r}: _survey(_path, _kind(_path))")
        lines = printed.splitlines()
        return {path: Entry(*facts) for path, *facts in map(ast.literal_eval, lines)}

    def space(self) -> Space:
        block_bytes, _, _, free_blocks, *_ = self._repl.value("os.statvfs('/')")
        return Space(block_bytes, free_blocks)

    def read(self, path: str) -> bytes:
        pieces = self._repl.run(
            f"with open({path!r}, 'rb') as _file:\n"
            f" while _chunk := _file.read({CHUNK_BYTES}):\n"
            "  print(binascii.b2a_base64(_chunk).decode(), end='')"
        )
        return b"".join(map(base64.b64decode, pieces.split()))

    def write(
        self, path: str, content: bytes, advance: Callable[[int], object] = lambda sent: None
    ) -> None:
        """Make the folders, and give the file its name only once the board's copy is verified."""
        draft = path + ".part"
        # Each exchange costs milliseconds, so a small file is made, filled and checked in one.
        for start in range(0, max(len(content), 1), CHUNK_BYTES):
            chunk = content[start : start + CHUNK_BYTES]
            # As base64, because a control character among the bytes would stop the board.
            encoded = base64.b64encode(chunk)
            code = f"_chunk = _receive({len(encoded)})"
            if start == 0:
                code += f"\n_file = _create({draft!r})"
            code += "\n_file.write(_chunk)"
            if start + len(chunk) == len(content):
                code += f"\n_finish({draft!r}, {path!r}, {Entry.of(content).sha256!r})"
            if self._repl.run(code, stdin=encoded):
                raise DeviceError(
                    f"{path} was damaged on its way to the board: try again, with another cable"
                )
            advance(len(chunk))

    def rename(self, old: str, new: str) -> None:
        self._repl.run(f"os.rename({old!r}, {new!r})")

    def remove(self, path: str) -> None:
        """Remove a file or an empty folder."""
        self._repl.run(f"(os.rmdir if _kind({path!r}) == 0x4000 else os.remove)({path!r})")
