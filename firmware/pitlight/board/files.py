"""The folder of user data, which `pitlight flash` leaves alone."""

import os

from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

FOLDER = "/data"


def _path(name: str) -> str:
    return FOLDER + "/" + name


class DataFiles:
    def __init__(self) -> None:
        try:
            os.mkdir(FOLDER)
        except OSError:
            pass  # It is there, or else the disk is full and each later call says so.

    def open(self, name: str, mode: str) -> "Any":  # noqa: ANN401
        return open(_path(name), mode)

    def rename(self, old: str, new: str) -> None:
        os.rename(_path(old), _path(new))

    def remove(self, name: str) -> None:
        os.remove(_path(name))

    def names(self) -> list[str]:
        return os.listdir(FOLDER)

    def free_bytes(self) -> int:
        status = os.statvfs(FOLDER)
        free: int = status[0] * status[3]
        return free
