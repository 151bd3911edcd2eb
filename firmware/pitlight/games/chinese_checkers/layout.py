"""Each hole of the sheared star is a place of one cell."""

from pitlight.games.chinese_checkers import star
from pitlight.games.layout import Layout, Place
from pitlight.grid import cell
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


def _places() -> "Iterator[Place]":
    for hole in range(star.HOLES):
        yield Place(star.name(hole), (cell(star.COLUMN[hole], star.ROW[hole]),))


LAYOUT = Layout(_places)
