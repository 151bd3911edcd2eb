"""A spiral from the start cup, near left, to the end cup in the middle.

A place's number is its step along the course. Each has six dimples, so all the stones fit.
"""

from pitlight.games.layout import Layout, Place
from pitlight.grid import block, cell
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

PIT_WIDTH = const(3)
PIT_HEIGHT = const(2)
NAMES = ("start",) + tuple(map(str, range(1, 13))) + ("end",)
# The far left cell of each place.
COLUMNS = (0, 5, 10, 15, 15, 15, 15, 10, 5, 0, 0, 0, 5, 10)
ROWS = (14, 14, 14, 14, 10, 6, 2, 2, 2, 2, 6, 10, 10, 10)


def _places() -> "Iterator[Place]":
    for name, column, row in zip(NAMES, COLUMNS, ROWS):
        yield Place(name, block(column, row, PIT_WIDTH, PIT_HEIGHT))


LAYOUT = Layout(_places, dice_corners=(cell(10, 5),))
