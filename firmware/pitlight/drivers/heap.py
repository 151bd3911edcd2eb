"""Collects garbage at quiet moments, so that no collection falls between a lift and its lights.

It also keeps the top of the heap in one piece, because new objects take the lowest free room.
gc.mem_free() takes 9 ms, nearly as long as collecting. Trying one big allocation takes about two.
"""

import gc

from pitlight.viper import const

_RESERVE_BYTES = const(32768)  # an opponent's tables, and the garbage of one move besides


def tidy() -> None:
    """Collect unless the reserve is still free."""
    gc.disable()  # or a failure would collect
    try:
        ([0] * (_RESERVE_BYTES >> 2)).clear()  # clearing hands the room straight back
    except MemoryError:
        gc.collect()
    finally:
        gc.enable()
