"""Helpers for the tests of what the board stores."""

from pathlib import Path

from pitlight_host.board_files import MemoryFiles
from pitlight_tools.bench import storage
from pitlight_tools.bench.storage.tidy_hand import TidyHand
from pitlight_tools.toolchain import CHIP_HEAP_BYTES, run_unix

SAMPLES = Path(__file__).parent.parent / "store" / "samples"


def sample_files():
    files = MemoryFiles()
    files.contents = {path.name: path.read_bytes() for path in SAMPLES.glob("[!.]*")}
    return files


def switched_on(files, name):
    hand = TidyHand(files, seed=1)
    hand.lay(name)
    return hand


def play(hand, moves):
    """That many more moves, with time to save them."""
    goal = moves + (hand.session.entry.moves if hand.session else 0)
    for _ in range(10 * moves):
        hand.act()
        if hand.session and hand.session.entry.moves >= goal:
            hand.wait()
            return hand.session
    raise AssertionError("the game is stuck")


def on_micropython(script, *words, heap_bytes=CHIP_HEAP_BYTES):
    """What a script beside this one prints as lines of WORD NUMBER."""
    arguments = [storage.__path__[0], *map(str, words)]
    result = run_unix(Path(__file__).with_name(script), arguments, heap_bytes)
    assert result.returncode == 0, result.stdout + result.stderr
    return {word: int(number) for word, number in map(str.split, result.stdout.splitlines())}
