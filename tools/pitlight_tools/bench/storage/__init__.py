"""Long play on MicroPython, with the chip's heap and the Pico's disk: memory, room and wear."""

import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, inf
from pathlib import Path
from statistics import median

from pitlight import games
from pitlight_host import firmware_build
from pitlight_tools.bench.figures import Figure
from pitlight_tools.toolchain import run_unix

MOVES = 100_000  # at effort 1
LEAST_FREE_BYTES = 40 * 1024
MOST_GROWTH_BYTES = 256  # the collector is conservative, so a stale word can hold a little
NO_GAME = "none"

_ROUNDS = 8
_MOVES_A_DAY = 500
_RATED_ERASES = 100_000  # of each sector of the W25Q16JV
_HEAP_BLOCK_BYTES = 16
_HEAP_REPORT = re.compile(
    r"^heap (\S+)\n.*?used: (\d+), free: (\d+).*?max free sz: (\d+)", re.S | re.M
)


@dataclass(frozen=True)
class Heap:
    """After a collection."""

    free_bytes: int
    largest_block_bytes: int


@dataclass
class Soak:
    moves: int = 0
    games_begun: int = 0
    moves_on_a_full_disk: int = 0
    memory_errors: int = 0
    free_share: float = 0  # of the disk, with only the firmware on it
    erases: Counter[int] = field(default_factory=Counter)  # of each block
    heaps: dict[str, list[Heap]] = field(default_factory=dict)  # as visits end
    growths_bytes: list[int] = field(default_factory=list)  # from each round of games to the next

    @property
    def growth_bytes(self) -> float:
        """Infinite if resets came too often to tell."""
        return median(self.growths_bytes or [inf])

    def add(self, printed: str) -> None:
        """What one run of the script printed."""

        def figures(word: str) -> list[list[int]]:
            found = re.findall(rf"^{word} (.*)$", printed, re.M)
            return [[int(number) for number in line.split()] for line in found]

        [[self.moves, begun, unsaved]] = figures("played")
        self.games_begun += begun
        self.moves_on_a_full_disk += unsaved
        self.memory_errors += printed.count("\nMemoryError")
        self.erases.update({block: count for block, [count] in enumerate(figures("erases"))})
        for free_bytes, disk_bytes in figures("free"):
            self.free_share = free_bytes / disk_bytes
        resting = []
        for subject, used, free, blocks in _HEAP_REPORT.findall(printed):
            heap = Heap(int(free), int(blocks) * _HEAP_BLOCK_BYTES)
            self.heaps.setdefault(subject, []).append(heap)
            resting += [int(used)] if subject == NO_GAME else []
        # The first round after a reset may have met only some of the games.
        rounds = pairwise(resting[1:])
        self.growths_bytes += [after - before for before, after in rounds]


def soak(seed: int, moves: int) -> Soak:
    """Raises RuntimeError at any exception in the firmware that a reset does not get past."""
    visit = ceil(moves / (_ROUNDS * len(games.names())))
    installed = "".join(f"{len(data)} {path}\n" for path, data in firmware_build.contents().items())
    run = Soak()
    with tempfile.TemporaryDirectory() as folder:
        while run.moves < moves:
            played = run.moves
            words = [Path(folder, "disk"), seed & 0xFFFFFFF, played, moves, visit]
            script = Path(__file__).with_name("long_play.py")
            result = run_unix(script, [str(word) for word in words], stdin=installed)
            if not result.returncode:
                run.add(result.stdout)
            if run.moves == played:
                raise RuntimeError(f"the firmware failed:\n{result.stdout[-5000:]}{result.stderr}")
    return run


def figures_of(run: Soak) -> list[Figure]:
    method = f"simulated: {run.moves:,} moves of {run.games_begun:,} games on MicroPython"
    worn = max(run.erases.values()) * 3653 * _MOVES_A_DAY / run.moves
    found = [
        Figure(
            "storage",
            "disk left free by the firmware",
            100 * run.free_share,
            "%",
            "simulated: its files on littlefs",
            at_least=25,
        ),
        Figure(
            "storage",
            "moves made on a full disk",
            run.moves_on_a_full_disk,
            "moves",
            method,
            at_most=0,
        ),
        Figure(
            "storage", "resets for lack of memory", run.memory_errors, "errors", method, at_most=0
        ),
        Figure("storage", "erases for each move", run.erases.total() / run.moves, "erases", method),
        Figure(
            "storage",
            "the most worn block after ten years",
            worn,
            "erases",
            f"calculated for {_MOVES_A_DAY} moves a day from {run.moves:,} on littlefs",
            at_most=_RATED_ERASES,
        ),
        Figure(
            "storage",
            "growth of the heap in a round of all games",
            run.growth_bytes,
            "bytes",
            method,
            at_most=MOST_GROWTH_BYTES,
        ),
    ]
    for name in games.names():
        free_kb = min(heap.free_bytes for heap in run.heaps[name]) / 1024
        block_kb = min(heap.largest_block_bytes for heap in run.heaps[name]) / 1024
        found += [
            Figure(
                name,
                "least free heap in long play",
                free_kb,
                "KB",
                method,
                at_least=LEAST_FREE_BYTES / 1024,
            ),
            Figure(name, "largest free block, at its least", block_kb, "KB", method),
        ]
    return found


def measure(seed: int, effort: float) -> list[Figure]:
    return figures_of(soak(seed, round(MOVES * effort)))
