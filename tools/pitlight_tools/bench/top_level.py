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
from pitlight.packing import Packed
with Packed():
    from pitlight.drivers.pico import PicoBoard
    pico = PicoBoard()
    pico.close()
    from tidy_hand import TidyHand
    hand = TidyHand(pico.files, SEED)
hand.board.tidy_heap = pico.tidy_heap
hand.lay(NAME)
hand.app.change_setting("seat1", "1")
for seat in hand.table.game.playing(hand.table.game.start(2, 0))[1:]:
    hand.app.change_setting("seat%d" % (seat + 1), "5")
while not hand.table.session or hand.table.session.mover >= 0:
    hand.act()
gc.collect()
print(hand.table.session.entry.moves, gc.mem_free())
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
