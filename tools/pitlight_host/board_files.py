"""Stand-ins for the board's file system (ports.Files): in a folder, or in memory."""

import errno
import io
import os
from pathlib import Path
from typing import IO, Any

CAPACITY_BYTES = 1024 * 1024  # about what the firmware leaves free on a Pico


class FolderFiles:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder

    def open(self, name: str, mode: str) -> IO[Any]:
        if "b" in mode:
            return (self._folder / name).open(mode)
        return (self._folder / name).open(mode, encoding="utf-8", newline="\n")

    def rename(self, old: str, new: str) -> None:
        (self._folder / old).replace(self._folder / new)

    def remove(self, name: str) -> None:
        (self._folder / name).unlink()

    def names(self) -> list[str]:
        return sorted(path.name for path in self._folder.iterdir() if path.is_file())

    def free_bytes(self) -> int:
        used = sum((self._folder / name).stat().st_size for name in self.names())
        return max(0, CAPACITY_BYTES - used)


class _UnflushedFile(io.BytesIO):
    """Like a littlefs file, this keeps what was written only on a flush or a close."""

    def __init__(self, files: "MemoryFiles", name: str) -> None:
        super().__init__(files.contents[name])
        self._files, self._name = files, name

    def flush(self) -> None:
        growth = len(self.getvalue()) - len(self._files.contents.get(self._name, b""))
        if growth > self._files.free_bytes():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self._files.contents[self._name] = self.getvalue()

    def close(self) -> None:
        try:
            if not self.closed:
                self.flush()
        finally:
            super().close()

    def __del__(self) -> None:
        """A file left open at a power cut loses its changes."""


class MemoryFiles:
    def __init__(self, capacity_bytes: int = CAPACITY_BYTES) -> None:
        self.contents: dict[str, bytes] = {}
        self.capacity_bytes = capacity_bytes

    def open(self, name: str, mode: str) -> IO[Any]:
        if "r" not in mode:
            self.contents.setdefault(name, b"")
        data = self._read(name)
        stream = io.BytesIO(data) if "r" in mode and "+" not in mode else _UnflushedFile(self, name)
        if "w" in mode:
            stream.truncate(0)
        elif "a" in mode:
            stream.seek(0, io.SEEK_END)
        return stream if "b" in mode else io.TextIOWrapper(stream, "utf-8", newline="\n")

    def rename(self, old: str, new: str) -> None:
        data = self._read(old)
        del self.contents[old]
        self.contents[new] = data

    def remove(self, name: str) -> None:
        self._read(name)
        del self.contents[name]

    def names(self) -> list[str]:
        return sorted(self.contents)

    def free_bytes(self) -> int:
        return max(0, self.capacity_bytes - sum(map(len, self.contents.values())))

    def _read(self, name: str) -> bytes:
        if name not in self.contents:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
        return self.contents[name]
