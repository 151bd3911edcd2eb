"""Long play on MicroPython, with the chip's heap and the Pico's disk: memory, room and wear."""

import random
import re
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from math import ceil, inf
from pathlib import Path
from statistics import median

from pitlight import games
from pitlight_host import firmware_build
from pitlight_sim.chip.rig import ChipRig
from pitlight_sim.simulation import Simulation
from pitlight_tools.bench.figures import Figure
from pitlight_tools.toolchain import CHIP_HEAP_BYTES, pico_image, run_unix

MOVES = 100_000  # at effort 1
LEAST_FREE_BYTES = 40 * 1024
MOST_GROWTH_BYTES = 256  # the collector is conservative, so a stale word can hold a little
LEAST_FREE_SHARE = 0.35  # of the disk

_VISITS = 8  # to each game
_MOVES_A_DAY = 500
_RATED_ERASES = 100_000  # of each sector of the W25Q16JV
_HEAP_BLOCK_BYTES = 16


@dataclass
class Soak:
    moves: int = 0
    games_begun: int = 0
    moves_on_a_full_disk: int = 0
    memory_errors: int = 0
    free_share: float = 0  # of the disk, with only the firmware on it
    erases: Counter[int] = field(default_factory=Counter)  # of each block
    # These have an item for each visit to a game. The heap is weighed after a collection.
    least_free_bytes: dict[str, list[int]] = field(default_factory=dict)  # between moves
    least_ever_free_bytes: dict[str, list[int]] = field(default_factory=dict)
    largest_block_bytes: dict[str, list[int]] = field(default_factory=dict)
    growths_bytes: list[int] = field(default_factory=list)  # from its middle to its end

    @property
    def growth_bytes(self) -> float:
        """Infinite if no visit lasted long enough to tell."""
        return median(self.growths_bytes or [inf])

    def add(self, game: str, printed: str) -> None:
        """What one visit printed."""
        [[moves, begun, unsaved]] = _figures("played", printed)
        [[between_moves, ever]] = _figures("least", printed)
        self.moves += moves
        self.games_begun += begun
        self.moves_on_a_full_disk += unsaved
        self.memory_errors += printed.count("\nMemoryError")
        self.erases.update({block: n for block, [n] in enumerate(_figures("erases", printed))})
        self.least_free_bytes.setdefault(game, []).append(between_moves)
        self.least_ever_free_bytes.setdefault(game, []).append(ever)
        blocks = re.search(r"max free sz: (\d+)", printed)
        block_bytes = int(blocks[1]) * _HEAP_BLOCK_BYTES if blocks else 0
        self.largest_block_bytes.setdefault(game, []).append(block_bytes)
        # By the middle of a visit, nearly every name that it needs has been loaded.
        resting = [free for [free] in _figures("resting", printed)]
        self.growths_bytes += [resting[1] - resting[-1]] if blocks else []


def _figures(word: str, printed: str) -> list[list[int]]:
    found = re.findall(rf"^{word} (.*)$", printed, re.M)
    return [[int(number) for number in line.split()] for line in found]


def _run(*words: object, stdin: str = "", heap_bytes: int = CHIP_HEAP_BYTES) -> str:
    script = Path(__file__).with_name("long_play.py")
    result = run_unix(script, [str(word) for word in words], heap_bytes, stdin=stdin)
    if result.returncode:
        raise RuntimeError(f"the firmware failed:\n{result.stdout[-5000:]}{result.stderr}")
    return result.stdout


def _heap_like_the_chips(game: str, disk: Path) -> int:
    """The size of heap that leaves as much free at this game's opening as the emulated chip has.

    The unix port keeps viper code outside its heap, and has a scripted hand in place of drivers.
    """
    with Simulation(lambda sensors: ChipRig(sensors, pico_image(), seed=0)) as chip:
        chip.start(game)
        chip.press("knob")
        chip.press("back")
        on_chip = int(chip.ask("heap collect")["free"])
    spare_disk = shutil.copy(disk, disk.with_name("spare"))
    [here] = _figures("resting", _run(spare_disk, 0, game, 1))[-1]
    return CHIP_HEAP_BYTES + on_chip - here


def soak(seed: int, moves: int, visits: int = _VISITS) -> Soak:
    """Raises RuntimeError at any exception in the firmware but a MemoryError, which is counted."""
    chance, names = random.Random(seed), games.names() * visits
    chance.shuffle(names)
    installed = "".join(f"{len(data)} {path}\n" for path, data in firmware_build.contents().items())
    run = Soak()
    with tempfile.TemporaryDirectory() as folder:
        disk = Path(folder, "disk")
        disk.touch()
        [[free_bytes, disk_bytes]] = _figures("disk", _run(disk, 0, "none", 0, stdin=installed))
        run.free_share = free_bytes / disk_bytes
        heaps = {name: _heap_like_the_chips(name, disk) for name in games.names()}
        for name in names:
            words = disk, chance.getrandbits(28), name, ceil(moves / len(names))
            run.add(name, _run(*words, heap_bytes=heaps[name]))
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
            at_least=100 * LEAST_FREE_SHARE,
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
            "growth of the heap in half a visit to a game",
            run.growth_bytes,
            "bytes",
            method,
            at_most=MOST_GROWTH_BYTES,
        ),
    ]
    for name in games.names():
        free_kb = min(run.least_free_bytes[name]) / 1024
        ever_kb = min(run.least_ever_free_bytes[name]) / 1024
        block_kb = min(run.largest_block_bytes[name]) / 1024
        found += [
            Figure(
                name,
                "heap free between moves, least",
                free_kb,
                "KB",
                method,
                at_least=LEAST_FREE_BYTES / 1024,
            ),
            Figure(name, "heap free in mid-move or in the menu, least", ever_kb, "KB", method),
            Figure(name, "largest free block, at its least", block_kb, "KB", method),
        ]
    return found


def measure(seed: int, effort: float) -> list[Figure]:
    return figures_of(soak(seed, round(MOVES * effort)))
