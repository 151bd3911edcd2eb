"""Builds engine.cpp against the installed rp2040py, once, into Pitlight's cache folder."""

import ctypes
import functools
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import platformdirs
import rp2040py
from filelock import FileLock

from pitlight_sim.chip.pins import LOGGED_EDGES

# A miss takes 28 flash clocks, and from MicroPython 1.26 each is four of the CPU's at 200 MHz.
MISS_CYCLES = 112

_SOURCE = Path(__file__).with_name("engine.cpp")
_HEADERS = Path(rp2040py.__file__).parent / "native" / "core"
_OPTIONS = (
    *("-std=c++17", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off"),
    # rp2040py has no interface for a loop of one's own, so the engine uses its private members.
    *("-fno-access-control", "-fno-exceptions", "-fno-rtti"),
    f"-DMISS_CYCLES={MISS_CYCLES}",
    f"-DLOGGED_EDGES={LOGGED_EDGES}",
)


class NoEngineError(OSError):
    """The engine cannot be built on this machine, so nothing on the chip can be timed."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"timing the chip needs the model of its flash cache, but {reason}")


def library_path() -> Path:
    """The name changes with everything that goes into the library."""
    recipe = repr((_SOURCE.read_text(), _OPTIONS, version("rp2040py"), platform.machine()))
    name = f"engine-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}.so"
    return Path(platformdirs.user_cache_dir("pitlight"), name)


def build() -> Path:
    if not hasattr(rp2040py.RP2040, "_native_mcu_address") or os.name == "nt":
        raise NoEngineError("that needs the compiled rp2040py, on Linux or macOS")
    library = library_path()
    if library.exists():
        return library
    compiler = shutil.which("g++") or shutil.which("clang++")
    if not compiler:
        raise NoEngineError("there is no C++ compiler to build it: install g++")
    library.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{library}.lock"), tempfile.TemporaryDirectory(dir=library.parent) as scratch:
        if not library.exists():
            print("Compiling the emulator's engine, once...", file=sys.stderr)
            draft = Path(scratch, library.name)
            command = [compiler, *_OPTIONS, f"-I{_HEADERS}", str(_SOURCE), "-o", str(draft)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise NoEngineError(f"{compiler} failed to build it:\n{done.stderr[-2000:]}")
            draft.rename(library)
    return library


@functools.cache
def load() -> ctypes.PyDLL:
    """The library keeps Python's lock while it runs, because rp2040py calls back into Python."""
    library = ctypes.PyDLL(str(build()))
    library.engine_bytes.restype = ctypes.c_size_t
    library.run.restype = ctypes.c_bool
    return library
