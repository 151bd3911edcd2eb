"""The star's 121 holes, numbered row by row from the top, and tables of its geometry.

The star is sheared so that each hole lies over a sensor: a hole's six neighbours are left, right,
up, down, up-right and down-left.
"""

from pitlight.viper import const, micropython, ptr8

HOLES = const(121)
OFF_STAR = const(121)  # the neighbour of a hole at the edge, and its own neighbour
SEATS = const(6)
MARBLES = const(10)
POINT_DEPTH = const(3)  # A point is the holes at most this far from its tip.
SPAN = const(17)

# (column, row) of each seat's tip, and of one step in each direction.
TIPS = ((12, 0), (16, 4), (12, 12), (4, 16), (0, 12), (4, 4))
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def _on_star(column: int, row: int) -> bool:
    """The star is two large triangles."""
    return (column <= 12 and row <= 12 and column + row >= 12) or (
        column >= 4 and row >= 4 and column + row <= 20
    )


COLUMN = bytes(x for y in range(SPAN) for x in range(SPAN) if _on_star(x, y))
ROW = bytes(y for y in range(SPAN) for x in range(SPAN) if _on_star(x, y))


def name(hole: int) -> str:
    return chr(ord("a") + COLUMN[hole]) + str(ROW[hole] + 1)


def opposite(seat: int) -> int:
    return (seat + SEATS // 2) % SEATS


@micropython.viper
def distance(hole: int, other: int) -> int:
    """In single steps, on an empty star."""
    columns, rows = ptr8(COLUMN), ptr8(ROW)
    across = columns[hole] - columns[other]
    down = rows[hole] - rows[other]
    slant = across + down
    if across < 0:
        across = 0 - across
    if down < 0:
        down = 0 - down
    if slant < 0:
        slant = 0 - slant
    return (across + down + slant) >> 1


def _survey() -> tuple[bytes, bytes]:
    hole_at = {ROW[hole] * 32 + COLUMN[hole]: hole for hole in range(HOLES)}
    offsets = [down * 32 + across for across, down in DIRECTIONS]
    neighbours = bytes(
        hole_at.get(ROW[hole] * 32 + COLUMN[hole] + offset, OFF_STAR)
        for hole in range(HOLES)
        for offset in offsets
    )
    return neighbours + bytes((OFF_STAR,)) * 6, bytes(hole_at[y * 32 + x] for x, y in TIPS)


# A hole's neighbour is at [6 * hole + direction], and a seat's tip at [seat].
NEIGHBOURS, TIP_HOLES = _survey()

# TO_GO[HOLES * seat + hole]: the distance to the tip that the seat is heading for.
TO_GO = bytes(
    distance(hole, tip)
    for tip in [TIP_HOLES[opposite(seat)] for seat in range(SEATS)]
    for hole in range(HOLES)
)

# GOALS[MARBLES * seat + n]: the holes that the seat must fill, which its opposite starts in.
GOALS = bytes(index % HOLES for index, to_go in enumerate(TO_GO) if to_go <= POINT_DEPTH)


def point(seat: int) -> bytes:
    """The holes that the seat starts in."""
    first = MARBLES * opposite(seat)
    return GOALS[first : first + MARBLES]
