"""Starts `pitlight` in a process of its own, as its users do."""

import os
import subprocess
import sys
import time

WALL_CLOCK = f"wall clock on {os.cpu_count()} cores"


def pitlight(*words: object) -> list[str]:
    program = "from pitlight_tools.main import main; exit(main())"
    return [sys.executable, "-c", program, *map(str, words)]


def environment() -> dict[str, str]:
    """Python keeps its bytecode, as it does by default: else each run times its compiler."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def duration_s(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=environment())
    return time.perf_counter() - began
