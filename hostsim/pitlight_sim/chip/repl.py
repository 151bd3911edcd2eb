"""Runs MicroPython code on an emulated chip, through the raw REPL."""

import functools
import random
from collections.abc import Callable, Mapping
from pathlib import Path

from pitlight.errors import InputError
from pitlight_host import firmware_build
from pitlight_sim.chip import compiled
from pitlight_sim.chip.image import HEAP_BYTES, find_image, make_flash
from pitlight_sim.chip.pico import Pico

_SLICE_US = 5000
_STARTED = b"raw REPL; CTRL-B to exit\r\n>OK"
_END_OF_TEXT = b"\x04"


class ChipError(RuntimeError):
    """The code raised an exception or ran out of time. The message has what it printed."""


def request(code: str) -> bytes:
    """What to send to an idle MicroPython to make it run this code."""
    return b"\r\x01" + code.encode() + _END_OF_TEXT


def await_reply(advance: Callable[[int], bytes], limit_s: float) -> str:
    """What the code printed. `advance` runs for some microseconds and returns the new output."""
    heard = bytearray()
    for _ in range(round(limit_s * 1e6 / _SLICE_US)):
        heard += advance(_SLICE_US)
        if heard.endswith(_END_OF_TEXT + b">"):
            reply = heard.partition(_STARTED)[2].replace(b"\r\n", b"\n").decode(errors="replace")
            printed, traceback, _prompt = reply.rsplit(_END_OF_TEXT.decode(), 2)
            if traceback:
                raise ChipError(printed + traceback)
            return printed
    raise ChipError(f"no end after {limit_s} emulated seconds: {heard.decode(errors='replace')}")


def run_on_chip(
    code: str,
    files: Mapping[str, bytes | str] | None = None,
    image: Path | str | None = None,
    limit_s: float = 600,
) -> str:
    """What the code prints on a bare Pico that can import `pitlight`, with nothing scanning.

    `files` are put on its disk by path. Time the code with time.ticks_us(): that is chip time,
    with misses in the flash cache. It fails wherever `image_for_measuring` does.
    """
    disk = {
        path: data
        for path, data in firmware_build.contents().items()
        if path != firmware_build.MAIN
    }
    for path, content in (files or {}).items():
        disk[path.lstrip("/")] = content.encode() if isinstance(content, str) else content
    return _run(code, make_flash(image_for_measuring(image), disk), limit_s)


def image_for_measuring(image: Path | str | None = None) -> Path:
    """As `find_image`, but it fails if a figure would come out kinder than on a real Pico."""
    compiled.load()
    path = find_image(image)
    heap_bytes = _heap_bytes(path, path.stat().st_mtime_ns)
    if heap_bytes > HEAP_BYTES:
        raise InputError(
            f"{path} has a heap of {heap_bytes:,} bytes, and measuring needs at most "
            f"{HEAP_BYTES:,}: use MicroPython 1.29 or later, or the image that `make tools` builds"
        )
    return path


@functools.cache
def _heap_bytes(image: Path, _changed_ns: int) -> int:
    code = "import gc; print(gc.mem_free() + gc.mem_alloc())"
    return int(_run(code, make_flash(image, {"boot.py": b""}), limit_s=5))


def _run(code: str, flash: bytearray, limit_s: float) -> str:
    received = bytearray()
    pico = Pico(flash, received, random.Random(0))
    pico.usb.unsent += request(code)

    def advance(duration_us: int) -> bytes:
        received.clear()
        pico.run_until(pico.mcu.clock.nanos + 1000 * duration_us)
        return bytes(received)

    return await_reply(advance, limit_s)
