"""Gives the emulated chip the files of a folder, and keeps there what it saves."""

from pathlib import Path

from littlefs import LittleFSError

from pitlight.errors import InputError
from pitlight_host.records import stored
from pitlight_host.whole_files import write_whole
from pitlight_sim.chip.rig import ChipRig
from pitlight_sim.rigs.interface import Sensors


class ChipFolder:
    def __init__(self, folder: Path, image: Path | None) -> None:
        self._folder, self._image = folder, image
        self._rig: ChipRig

    def make_rig(self, sensors: Sensors) -> ChipRig:
        """This is a simulation.MakeRig."""
        contents = stored.read_folder(self._folder)
        files = {f"{stored.ON_BOARD}/{name}": content for name, content in contents.items()}
        try:
            self._rig = ChipRig(sensors, self._image, files=files)
        except LittleFSError:
            raise InputError(f"{self._folder} holds more than the chip has room for") from None
        return self._rig

    def keep(self) -> None:
        old, new = stored.read_folder(self._folder), stored.by_name(self._rig.stored_files())
        self._folder.mkdir(exist_ok=True)
        for name, content in new.items() - old.items():
            write_whole(self._folder / name, content)
        for name in old.keys() - new.keys():
            (self._folder / name).unlink()
