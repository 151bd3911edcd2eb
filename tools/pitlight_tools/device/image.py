"""Checks that the MicroPython on a board can run the firmware."""

from typing import NamedTuple

from pitlight_host import firmware_build
from pitlight_tools.device import DeviceError
from pitlight_tools.device.ports import INSTALL_MICROPYTHON
from pitlight_tools.device.repl import Repl

OLDEST_VERSION = (1, 25)
# Other RP2040 images, the Pico W's among them, differ in heap, file system or pins.
MACHINE = "Raspberry Pi Pico with RP2040"
_NATIVE_SAMPLE = b"@micropython.viper\ndef sample(): pass\n"


class Image(NamedTuple):
    name: str
    version: tuple[int, ...]
    machine: str
    mpy: int  # The .mpy format: its version, then 2 bits of subversion, then the processor.

    def __str__(self) -> str:
        name = self.name.title().replace("python", "Python")
        return f"{name} {'.'.join(map(str, self.version))} for {self.machine}"


def identify(repl: Repl) -> Image:
    repl.run("from sys import implementation as _it")
    facts = "_it.name, _it.version[:3], getattr(_it, '_machine', '?'), getattr(_it, '_mpy', 0)"
    return Image(*repl.value(f"({facts})"))


def _compiled_format() -> int:
    header = firmware_build.compile_module(_NATIVE_SAMPLE, "sample.py", firmware_build.CHIP_ARCH)
    return int.from_bytes(header[1:3], "little")


def check(image: Image) -> None:
    oldest = ".".join(map(str, OLDEST_VERSION))
    if image.name != "micropython" or image.machine != MACHINE:
        need = f"MicroPython for {MACHINE}"
    elif image.version < OLDEST_VERSION:
        need = f"version {oldest} or later"
    elif image.mpy != _compiled_format():
        need = f"a version that loads its .mpy files, such as {oldest}"
    else:
        return
    raise DeviceError(f"the board runs {image}, but Pitlight needs {need}: {INSTALL_MICROPYTHON}")
