"""A whole game against the top level on the emulated chip, to show that it fits the heap.

The drivers are loaded but idle: a scripted hand sets the ADC codes, and skips all waiting.
"""

import inspect

from pitlight_host import firmware_build
from pitlight_sim.chip.repl import run_on_chip
from pitlight_tools.bench.figures import Figure
from pitlight_tools.bench.storage import tidy_hand

_GAME = """
import gc
from pitlight import memory
memory.begin_loading()
from tidy_hand import TidyHand
memory.keep()
from pitlight.board.pico import PicoBoard
pico = PicoBoard()
pico.close()
hand = TidyHand(pico.files, SEED)
hand.lay(NAME)
for seat in hand.game.playing(hand.game.start(2, 0)):
    hand.change_setting("seat%d" % (seat + 1), "5" if seat else "1")
while not hand.session or hand.session.mover >= 0:
    hand.act()
gc.collect()
print(hand.session.entry.moves, gc.mem_free())
"""


def measure(seed: int, effort: float, game: str) -> list[Figure]:
    source = inspect.getsource(tidy_hand).encode()
    files = {
        "tidy_hand.mpy": firmware_build.compile_module(
            source, "tidy_hand.py", firmware_build.CHIP_ARCH
        )
    }
    printed = run_on_chip(f"NAME, SEED = {game!r}, {seed}{_GAME}", files)
    moves, free_bytes = map(int, printed.split())
    method = f"emulated, {moves} moves of level 1 against level 5, with the scripted hand loaded"
    return [Figure(game, "heap free after a whole game", free_bytes / 1024, "KB", method)]
