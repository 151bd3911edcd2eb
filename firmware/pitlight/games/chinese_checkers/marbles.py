"""How marbles move and win, in viper. The rules and the opponent both use it.

A board has a byte for each hole, 0 or the seat + 1, and then WALL, so that the edge of the star
looks occupied and needs no test of its own.
"""

from array import array

from pitlight.games.chinese_checkers.star import GOALS, NEIGHBOURS, TO_GO
from pitlight.games.game import LAST
from pitlight.viper import const, micropython, ptr8, ptr32

WALL = const(7)

_HOLES = const(121)
_MARBLES = const(10)
# A marble has six neighbours, and its jumps keep to one of four lattices of at most 37 holes.
_MOST_MOVES = const(420)

# list_moves writes here, so its result holds only until the next call.
MOVES = array("i", range(_MOST_MOVES))
_reached_from = bytearray(_HOLES)


def list_moves(position: "bytes | bytearray", seat: int) -> int:
    """Fill MOVES with the seat's steps, and count them."""
    return _list_moves(position, NEIGHBOURS, MOVES, _reached_from, seat)


@micropython.viper
def _list_moves(board: ptr8, neighbours: ptr8, moves: ptr32, reached_from: ptr8, seat: int) -> int:
    """Each marble's jumps are a flood fill, whose queue is the tail of `moves`.

    A chain never passes over the hole that it began in, so the marble can stay there meanwhile.
    """
    hole = 0
    last = int(LAST)
    while hole ^ _HOLES:
        reached_from[hole] = 0xFF
        hole += 1
    count = 0
    own = seat + 1
    for origin in range(_HOLES):
        if board[origin] != own:
            continue
        step = last | origin
        way = origin * 6
        for index in range(way, way + 6):
            hole = neighbours[index]
            if board[hole] == 0:
                moves[count] = step | hole << 8
                count += 1
        queued = count
        while True:
            for direction in range(6):
                hole = neighbours[way + direction]
                if board[hole]:
                    hole = neighbours[hole * 6 + direction]
                    if board[hole] == 0 and reached_from[hole] != origin:
                        reached_from[hole] = origin
                        moves[count] = step | hole << 8
                        count += 1
            if queued == count:
                break
            way = (moves[queued] >> 8 & 0xFF) * 6
            queued += 1
    return count


@micropython.viper
def shift(board: ptr8, step: int) -> int:
    """Play a step on a writable board. Playing it again takes it back."""
    origin = step & 0xFF
    hole = step >> 8 & 0xFF
    marble = board[origin]
    board[origin] = board[hole]
    board[hole] = marble
    return 0


@micropython.viper
def has_won(board: ptr8, seat: int) -> bool:
    """The opposite point is full and holds a marble of the seat's, and its own holds none."""
    goals = ptr8(GOALS)
    goal = seat * _MARBLES
    home = (seat + 3 if seat < 3 else seat - 3) * _MARBLES
    arrived = 0
    for index in range(_MARBLES):
        marble = board[goals[goal + index]]
        if marble == 0 or board[goals[home + index]] == seat + 1:
            return False
        if marble == seat + 1:
            arrived += 1
    return arrived > 0


@micropython.viper
def arrivals(board: ptr8, seat: int) -> int:
    """How many of the seat's marbles are in the opposite point."""
    goals = ptr8(GOALS)
    count = 0
    for index in range(seat * _MARBLES, (seat + 1) * _MARBLES):
        if board[goals[index]] == seat + 1:
            count += 1
    return count


@micropython.viper
def steps_to_go(board: ptr8, seat: int) -> int:
    """The distances of the seat's marbles from the far tip, added up."""
    to_go = ptr8(TO_GO)
    total = 0
    for hole in range(_HOLES):
        if board[hole] == seat + 1:
            total += to_go[seat * _HOLES + hole]
    return total
