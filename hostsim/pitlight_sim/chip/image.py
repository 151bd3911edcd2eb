"""The contents of the Pico's flash: MicroPython, then a littlefs file system."""

import os
import struct
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import platformdirs
from littlefs import LittleFS, UserContext
from rp2040py.device.load_flash import UF2_BLOCK_SIZE, decode_block
from rp2040py.memory_map import FLASH_START_ADDRESS

from pitlight.errors import InputError

FLASH_BYTES = 2 * 1024 * 1024
SECTOR_BYTES = 4096
PAGE_BYTES = 256
HEAP_BYTES = 233_792  # MicroPython 1.29's, the smallest of the versions that Pitlight runs on
BUILT_IMAGE = f"RPI_PICO-heap-{HEAP_BYTES}.uf2"
_DISK_SECTORS = 352
_DISK_START = FLASH_BYTES - _DISK_SECTORS * SECTOR_BYTES

_WHERE_FROM = "get the Pico's UF2 file from https://micropython.org/download/RPI_PICO/"


def find_image(image: Path | str | None = None) -> Path:
    """The one given, else PITLIGHT_IMAGE, else the cache's: built there, or saved there."""
    cache = Path(platformdirs.user_cache_dir("pitlight"))
    cached = cache / (BUILT_IMAGE if (cache / BUILT_IMAGE).exists() else "RPI_PICO.uf2")
    named = image or os.environ.get("PITLIGHT_IMAGE")
    path = Path(named or cached)
    if not path.is_file():
        advice = "give its path" if named else "save it there, or name it in PITLIGHT_IMAGE"
        raise InputError(f"there is no MicroPython image at {path}: {_WHERE_FROM} and {advice}")
    return path


def _program(path: Path) -> bytearray:
    flash = bytearray(b"\xff" * FLASH_BYTES)
    wrong = InputError(f"{path} is not MicroPython for the Raspberry Pi Pico: {_WHERE_FROM}")
    if path.stat().st_size > 2 * _DISK_START:  # a UF2 block is twice its payload
        raise wrong
    uf2 = path.read_bytes()
    for start in range(0, len(uf2), UF2_BLOCK_SIZE):
        try:
            block = decode_block(uf2[start : start + UF2_BLOCK_SIZE])
        except (ValueError, struct.error):
            raise wrong from None
        offset = block.flash_address - FLASH_START_ADDRESS
        if not 0 <= offset <= _DISK_START - len(block.payload):
            raise wrong
        flash[offset : offset + len(block.payload)] = block.payload
    if b"MicroPython" not in flash or b"with RP2040" not in flash:
        raise wrong
    return flash


def _disk(content: bytearray) -> LittleFS:
    return LittleFS(
        UserContext(buffer=content),
        mount=False,
        block_size=SECTOR_BYTES,
        block_count=_DISK_SECTORS,
        prog_size=PAGE_BYTES,
        cache_size=4 * PAGE_BYTES,
        read_size=32,
    )


def make_flash(image: Path, files: Mapping[str, bytes]) -> bytearray:
    """With no files the disk is left erased, as on a new Pico."""
    flash = _program(image)
    if files:
        content = flash[_DISK_START:]
        disk = _disk(content)
        disk.format()
        disk.mount()
        for name, data in files.items():
            path = PurePosixPath("/", name)
            disk.makedirs(str(path.parent), exist_ok=True)
            with disk.open(str(path), "wb") as file:
                file.write(data)
        disk.unmount()
        flash[_DISK_START:] = content
    return flash


def read_files(flash: bytes | bytearray) -> dict[str, bytes]:
    """Every file by its path, such as `data/settings`."""
    disk = _disk(bytearray(flash[_DISK_START:]))
    disk.mount()
    files = {}
    for folder, _, names in disk.walk("/"):
        for name in names:
            path = str(PurePosixPath(folder, name))
            with disk.open(path, "rb") as file:
                files[path.lstrip("/")] = file.read()
    return files
