"""The cross, 17 cells each way. Red's quarter is written out, and turned for the other seats.

Places 0-67 are the track. Nine follow for each seat: its home path, its home and its circle.
"""

from pitlight.games.layout import Layout, Place
from pitlight.grid import cell
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

SEAT_LETTERS = "RBGY"
TRACK_SQUARES = const(68)
QUARTER_SQUARES = const(17)
PATH_SQUARES = const(7)
PLACES_PER_SEAT = const(9)

# From Red's start square up to Blue's. The tips flare to hold two more squares each.
# fmt: off
_QUARTER_COLUMNS = b"\x07\x07\x07\x07\x06\x05\x04\x03\x02\x01\x00\x00\x00\x00\x00\x01\x02"
_QUARTER_ROWS    = b"\x0d\x0c\x0b\x0a\x09\x09\x09\x09\x09\x0a\x0a\x09\x08\x07\x06\x06\x07"
# fmt: on
HOME_CORNER = (5, 10)
CIRCLE_CORNER = (4, 13)


def _turned(seat: int, column: int, row: int) -> int:
    for _ in range(seat):
        column, row = 16 - row, column
    return cell(column, row)


def _four_cells(seat: int, corner: tuple[int, int]) -> tuple[int, ...]:
    return tuple(_turned(seat, corner[0] + x, corner[1] + y) for y in (0, 1) for x in (0, 1))


def place_name(place: int) -> str:
    if place < TRACK_SQUARES:
        return str(place)
    seat, index = divmod(place - TRACK_SQUARES, PLACES_PER_SEAT)
    return SEAT_LETTERS[seat] + "1234567H"[index : index + 1]


def _places() -> "Iterator[Place]":
    for square in range(TRACK_SQUARES):
        seat, index = divmod(square, QUARTER_SQUARES)
        square_cell = _turned(seat, _QUARTER_COLUMNS[index], _QUARTER_ROWS[index])
        yield Place(place_name(square), (square_cell,), stacks=True)
    for seat in range(4):
        first = TRACK_SQUARES + seat * PLACES_PER_SEAT
        for index in range(PATH_SQUARES):
            yield Place(place_name(first + index), (_turned(seat, 8, 15 - index),), stacks=True)
        yield Place(place_name(first + PATH_SQUARES), _four_cells(seat, HOME_CORNER))
        yield Place(place_name(first + PATH_SQUARES + 1), _four_cells(seat, CIRCLE_CORNER))


LAYOUT = Layout(_places, dice_corners=(cell(11, 14), cell(15, 14)))
