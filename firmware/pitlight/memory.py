"""The plan for the chip's heap. On a desktop, which has room to spare, all of it does nothing.

MicroPython never moves an object, and never frees a name that it has loaded. So:

1. Each start of the interpreter plays one game. The board starts afresh when the game changes,
   and so what is free never depends on what was played before.
2. What stays is loaded first, with frequent collections, so that it lies close together: the
   core, the drivers, the game, its opponent, and only the trackers and modes that it needs.
3. Any other import is a loan. `give_back` forgets such modules, so that the heap has them back
   once nothing uses them. The menu, set-up and the writing of settings are loans.
4. Garbage is collected just after the lights have answered, when the next lift is least likely.
"""

import gc
import sys

from pitlight import games
from pitlight.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight.games.game import Game

_COLLECT_EVERY_BYTES = const(24576)
_GARBAGE_OF_A_LIFT_BYTES = const(32768)  # This is generous, for it must also be in one piece.

_ON_CHIP = sys.implementation.name == "micropython"
_kept: list[str] = []


def begin_loading() -> None:
    """Until `keep`, collect so often that garbage leaves no holes between what stays."""
    if _ON_CHIP:
        gc.threshold(_COLLECT_EVERY_BYTES)


def keep() -> None:
    """Every module that is loaded now stays. The drivers stay only while the board uses them."""
    if _ON_CHIP:
        _kept[:] = [module for module in sys.modules if ".drivers" not in module]
        gc.threshold(-1)


def load_game(name: str) -> "Game":
    """With all the code that playing it needs. Call `keep` once its opponent is made."""
    give_back()
    begin_loading()
    game = games.load(name)
    games.module(name, "opponent")
    needed = ["play.modes.sowing", "play.sowing_painter"] if game.sows else ["play.modes.placing"]
    needed.append("play.modes.rolling" if game.dice else "tracking.order")
    if game.has_look_alikes:
        needed.append("tracking.look_alikes")
    for module in needed:
        __import__("pitlight." + module)
    collect()  # The opponent's tables come next, and need the largest block that there is.
    return game


def give_back() -> None:
    """Forget the modules on loan. One that is still in use lasts as long as that use."""
    if _kept and len(sys.modules) > len(_kept):
        for module in [module for module in sys.modules if module not in _kept]:
            del sys.modules[module]
            package, _, name = module.rpartition(".")
            if hasattr(sys.modules.get(package), name):
                delattr(sys.modules[package], name)


def collect() -> None:
    if _ON_CHIP:
        gc.collect()


def tidy() -> None:
    """Collect now if a collection might otherwise fall between the next lift and its lights.

    gc.mem_free() takes nearly as long as collecting, so this tries one big allocation instead.
    """
    if _ON_CHIP:
        gc.disable()  # Otherwise the failure itself would collect.
        try:
            (
                [0] * (_GARBAGE_OF_A_LIFT_BYTES >> 2)
            ).clear()  # Clearing hands the room straight back.
        except MemoryError:
            gc.collect()
        finally:
            gc.enable()
