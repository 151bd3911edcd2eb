"""Builds two ports of MicroPython from unchanged sources: the Pico's and the desktop's."""

import os
import subprocess
import sys
from pathlib import Path

from pitlight_tools.toolchain.debian import unpack_sources
from pitlight_tools.toolchain.steps import require, run_step

HOST_PACKAGES = ("gcc", "libc6-dev", "make", "xz-utils")
PICO_PACKAGES = (
    *HOST_PACKAGES,
    "bzip2",
    "cmake",
    "g++",
    "gcc-arm-none-eabi",
    "libnewlib-arm-none-eabi",
    "libstdc++-arm-none-eabi-newlib",
)
_HOST_PROGRAMS = ("apt-get", "gcc", "make", "xz")
_JOBS = f"-j{os.cpu_count()}"
_FLASH_ADDRESS = "0x10000000"
# Set aside for C, where nothing uses it, so that 1.25 is left with the smaller heap of 1.29.
_C_HEAP_BYTES = 12_648

# The official list, less four device drivers from micropython-lib, which Debian does not have.
_PICO_MANIFEST = 'freeze("$(PORT_DIR)/modules")\ninclude("$(MPY_DIR)/extmod/asyncio")\n'


def build_pico(scratch: Path) -> Path:
    require(
        (*_HOST_PROGRAMS, "bzip2", "cmake", "arm-none-eabi-gcc"),
        f"on Debian, run `apt-get install {' '.join(PICO_PACKAGES)}`; "
        "or use the Pico's UF2 image, 1.29 or later, from micropython.org",
    )
    tree, build = scratch / "micropython", scratch / "build"
    libraries = {name: tree / "lib" / name for name in ("pico-sdk", "tinyusb", "mbedtls")}
    unpack_sources({"micropython": tree, **libraries}, scratch / "apt")
    (tree / "lib/micropython-lib/README.md").touch()  # The build checks that it exists.
    manifest = scratch / "manifest.py"
    manifest.write_text(_PICO_MANIFEST)
    run_step(["make", _JOBS, "COPT=-O0"], tree / "mpy-cross")
    options = [
        "-DMICROPY_BOARD=RPI_PICO",
        f"-DMICROPY_FROZEN_MANIFEST={manifest}",
        f"-DMICROPY_C_HEAP_SIZE={_C_HEAP_BYTES}",
    ]
    run_step(["cmake", "-S", "ports/rp2", "-B", build, "-DPICO_NO_PICOTOOL=1", *options], tree)
    run_step(["make", _JOBS], build)
    convert = [sys.executable, str(tree / "tools/uf2conv.py"), "--convert", "--family", "RP2040"]
    run_step([*convert, "--base", _FLASH_ADDRESS, "--output", "pico.uf2", "firmware.bin"], build)
    return build / "pico.uf2"


def _can_run_32_bits(scratch: Path) -> bool:
    probe = "#include <errno.h>\nint main(void) { return 0; }"
    try:
        command = ["gcc", "-m32", "-xc", "-", "-o", "probe"]
        subprocess.run(command, input=probe.encode(), cwd=scratch, capture_output=True, check=True)
        subprocess.run([scratch / "probe"], check=True)
    except (subprocess.CalledProcessError, OSError):
        return False
    return True


def build_unix(scratch: Path) -> Path:
    """With gcc-multilib the build is 32-bit, so objects and small integers match the chip's."""
    require(_HOST_PROGRAMS, f"on Debian, run `apt-get install {' '.join(HOST_PACKAGES)}`")
    tree = scratch / "micropython"
    unpack_sources({"micropython": tree}, scratch / "apt")
    options = [
        f"MICROPY_FORCE_32BIT={int(_can_run_32_bits(scratch))}",
        "FROZEN_MANIFEST=",
        # These need libraries from outside the source package, and the firmware uses none.
        "MICROPY_PY_BTREE=0",
        "MICROPY_PY_FFI=0",
        "MICROPY_PY_SSL=0",
        "MICROPY_SSL_MBEDTLS=0",
        "CFLAGS_EXTRA=-Wno-error",
        # This port never frees its note of a viper function. The chip keeps none on its heap.
        "--eval=build-standard/alloc.o: CFLAGS += -Dm_malloc=malloc",
    ]
    run_step(["make", _JOBS, *options], tree / "ports/unix")
    return tree / "ports/unix/build-standard/micropython"
