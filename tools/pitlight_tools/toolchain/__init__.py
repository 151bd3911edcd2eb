"""MicroPython itself, for running the firmware without a board. Built once, then cached."""

import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock

from pitlight.errors import InputError
from pitlight_host import firmware_build
from pitlight_sim.chip.image import BUILT_IMAGE
from pitlight_sim.chip.repl import image_for_measuring
from pitlight_tools.toolchain.ports import build_pico, build_unix
from pitlight_tools.toolchain.steps import BuildError

__all__ = [
    "CHIP_HEAP_BYTES",
    "BuildError",
    "pico_image",
    "run_unix",
    "unix_arch",
    "unix_micropython",
]

CHIP_HEAP_BYTES = 206 * 1024  # This leaves a game about as much free here as on the chip.
_UNIX_ARCHES = {1: "x86", 2: "x64", 3: "armv6"}


def _cached(name: str, build: Callable[[Path], Path]) -> Path:
    cache = Path(platformdirs.user_cache_dir("pitlight", ensure_exists=True))
    product = cache / name
    with FileLock(cache / f"{name}.lock"):
        if not product.exists():
            print(f"Building {product} from Debian's sources, once...", file=sys.stderr)
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                build(Path(scratch)).rename(product)
    return product


def pico_image() -> Path:
    """The UF2 file for tests and benchmarks, with the emulator ready to measure on it.

    It is built unless the user has named an image, or has saved one whose heap is small enough.
    """
    try:
        return image_for_measuring()
    except InputError:
        if os.environ.get("PITLIGHT_IMAGE"):
            raise
    return image_for_measuring(_cached(BUILT_IMAGE, build_pico))


def unix_micropython() -> Path:
    """MicroPython's unix port, with viper and littlefs."""
    return _cached("micropython-unix", build_unix)


@functools.cache
def unix_arch() -> str:
    """The unix port's processor, as mpy-cross names it. Only "x86" has the chip's word size."""
    ask = "import sys; print(sys.implementation._mpy >> 10 & 15)"
    number = int(subprocess.check_output([unix_micropython(), "-c", ask]))
    if number not in _UNIX_ARCHES:
        raise BuildError("MicroPython's unix port has no viper on this processor")
    return _UNIX_ARCHES[number]


def run_unix(
    script_path: Path | str,
    args: Sequence[str] = (),
    heap_bytes: int = CHIP_HEAP_BYTES,
    *,
    stdin: str = "",
    timeout_s: float | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run a script on the unix port; the caller checks `returncode`, `stdout` and `stderr`.

    The script and the firmware are compiled first, so the compiler's garbage stays out of the
    heap. The script may import modules beside it. Where objects are 64-bit the heap is doubled.
    """
    script, arch = Path(script_path).resolve(), unix_arch()
    if arch == "x64":
        heap_bytes *= 2
    with tempfile.TemporaryDirectory() as folder:
        firmware_build.build(folder, arch)
        library = Path(folder, firmware_build.PACKAGE).parent
        code = firmware_build.compile_module(script.read_bytes(), script.name, arch)
        (library / "pitlight_script.mpy").write_bytes(code)
        options = ["-X", f"heapsize={heap_bytes}", "-m", "pitlight_script"]
        return subprocess.run(
            [str(unix_micropython()), *options, *args],
            env={**os.environ, "MICROPYPATH": f"{library}:{script.parent}"},
            input=stdin,
            capture_output=True,
            text=True,
            timeout=timeout_s,
            check=False,
        )
