"""For MicroPython's unix port: its own littlefs, set up as on the Pico."""

import os
from array import array

from pitlight.board import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCK_BYTES = 4096
PAGE_BYTES = 256
BLOCKS = 352

_ROOT = "/pico"
_COUNT, _SIZE, _ERASE = 4, 5, 6

vfs: "Any" = __import__("vfs")


class Flash:
    """A block device that counts erases. Its bytes are in a stream, and so outside the heap."""

    def __init__(self, stream: "Any") -> None:  # noqa: ANN401
        self.stream = stream
        self.erases = array("I", (0 for _ in range(BLOCKS)))
        self._erased_page = b"\xff" * PAGE_BYTES

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self.stream.seek(block * BLOCK_BYTES + offset)
        self.stream.readinto(buffer)

    def writeblocks(self, block: int, buffer: bytes, offset: int) -> None:
        self.stream.seek(block * BLOCK_BYTES + offset)
        self.stream.write(buffer)

    def erase(self, block: int) -> None:
        self.erases[block] += 1
        self.stream.seek(block * BLOCK_BYTES)
        for _ in range(BLOCK_BYTES // PAGE_BYTES):
            self.stream.write(self._erased_page)

    def ioctl(self, operation: int, block: int) -> int:
        if operation == _ERASE:
            self.erase(block)
        return BLOCKS if operation == _COUNT else BLOCK_BYTES if operation == _SIZE else 0


def mount(flash: Flash) -> files.DataFiles:
    """As at power-on. Raises OSError where the Pico would format the disk."""
    try:  # noqa: SIM105
        vfs.umount(_ROOT)
    except OSError:
        pass
    vfs.mount(vfs.VfsLfs2(flash, progsize=PAGE_BYTES), _ROOT)
    files.FOLDER = _ROOT + "/data"
    return files.DataFiles()


def format_disk(flash: Flash) -> files.DataFiles:
    for block in range(BLOCKS):
        flash.erase(block)
    vfs.VfsLfs2.mkfs(flash, progsize=PAGE_BYTES)
    return mount(flash)


def occupy(path: str, size_bytes: int) -> None:
    """Make a file outside the data folder, as installing the firmware does."""
    folder = _ROOT
    for part in path.split("/")[:-1]:
        folder += "/" + part
        try:  # noqa: SIM105
            os.mkdir(folder)
        except OSError:
            pass
    with open(_ROOT + "/" + path, "wb") as file:
        for start in range(0, size_bytes, PAGE_BYTES):
            file.write(bytes(min(PAGE_BYTES, size_bytes - start)))


def fill_up(data: files.DataFiles, name: str) -> int:
    """Write the largest file that fits, and return its size.

    `statvfs` reports less room than this, because it counts the blocks of each folder twice.
    """
    size_bytes = 0
    try:
        while True:
            with data.open(name, "ab") as file:
                for _ in range(BLOCK_BYTES // PAGE_BYTES // 2):
                    file.write(bytes(PAGE_BYTES))
            size_bytes += BLOCK_BYTES // 2
    except OSError:
        return size_bytes
