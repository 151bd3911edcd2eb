"""Shortens the time that the chip takes to find its code.

For each module, MicroPython asks whether there is a folder, a `.py` file or an `.mpy` file, and
then opens one. littlefs reads every folder on the way afresh for each of the four. This file
system stands in front of it, and answers the three questions from one listing of each folder.
"""

import os
import sys

import vfs

import pitlight
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_MOUNT_POINT = const("/p")  # The chip keeps each module's path for good, so this is short.
_FOLDER = const(0x4000)
_FILE = const(0x8000)
_NO_SUCH_FILE = const(2)


class CodeFolder:
    """Until `close`, only the firmware and MicroPython's own modules can be imported."""

    _interrupted = False

    def __init__(self) -> None:
        self._folder: Any = pitlight.__path__
        self._search_path = sys.path[:]
        self._packages: dict[str, str] = {}
        vfs.mount(self, _MOUNT_POINT)
        pitlight.__path__ = _MOUNT_POINT  # type: ignore[assignment]
        # Otherwise each import of a module such as `time` would look on the disk first.
        sys.path[:] = [".frozen"]

    def close(self) -> None:
        """The mount stays, because packages that are loaded know their place by it."""
        sys.path[:] = self._search_path

    def mount(self, read_only: bool, make_new: bool) -> None:
        pass

    def stat(self, path: str) -> "Any":  # noqa: ANN401
        """The importer takes any exception here for a missing file, so Ctrl-C waits for `open`."""
        try:
            return (_FILE if self._interrupted else self._kind(path),) * 10
        except KeyboardInterrupt:
            self._interrupted = True
            return (_FILE,) * 10

    def _kind(self, path: str) -> int:
        """The firmware is all compiled, so each name is either a package or an `.mpy` file."""
        parent, _, name = path.rpartition("/")
        if name.endswith(".mpy") and name != "__init__.mpy":
            return _FILE
        if parent not in self._packages:
            entries = self.ilistdir(parent)
            names = (each[0] for each in entries if each[1] == _FOLDER or each[0][0] == "_")
            self._packages[parent] = "/" + "/".join(names) + "/"
        if "/" + name + "/" not in self._packages[parent]:
            raise OSError(_NO_SUCH_FILE)
        return _FILE if "." in name else _FOLDER

    def open(self, path: str, mode: str) -> "Any":  # noqa: ANN401
        if self._interrupted:
            self._interrupted = False
            raise KeyboardInterrupt
        return open(self._folder + path, mode)

    def ilistdir(self, path: str) -> "Any":  # noqa: ANN401
        return os.ilistdir(self._folder + path)
