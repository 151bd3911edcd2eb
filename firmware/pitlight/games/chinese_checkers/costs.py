"""What the opponent thinks it costs to have a marble in each hole. A move gains the difference."""

from pitlight.games.chinese_checkers.marbles import steps_to_go
from pitlight.games.chinese_checkers.star import COLUMN, GOALS, ROW, TO_GO, distance
from pitlight.viper import const, micropython, ptr8, ptr16, ptr32

ROW_COST = const(16)
GAIN_OFFSET = const(4096)  # This keeps a ranked move's gain positive.

_HOLES = const(121)
_MARBLES = const(10)
_GOAL_DEPTH = const(3)
_ASIDE_COST = const(2)  # Ladders form on the seat's axis, so each half hole off it costs this.
_LAG_ROWS = const(4)  # A marble further than this behind the seat's average is a straggler.
_LAG_COST = const(24)
_FEW_VACANCIES = const(3)
_VACANCY_COST = const(8)
_APPROACH_ROWS = const(7)


@micropython.viper
def price_holes(costs: ptr16, seat: int, position: object) -> int:
    """Fill `costs` by distance to go, with the rear dearer than the front."""
    to_go = ptr8(TO_GO)
    columns, rows = ptr8(COLUMN), ptr8(ROW)
    # 26 / 256 stands for a tenth: the chip has no quick division.
    lag_line = (int(steps_to_go(position, seat)) * 26 >> 8) + _LAG_ROWS
    axis = seat if seat < 3 else seat - 3
    for hole in range(_HOLES):
        left = to_go[seat * _HOLES + hole]
        cost = ROW_COST * left + (left * left >> 1)
        if left > _GOAL_DEPTH:
            across = columns[hole] - 8
            down = rows[hole] - 8
            aside = 2 * across + down
            if axis == 1:
                aside = across + 2 * down
            elif axis == 2:
                aside = across - down
            cost += _ASIDE_COST * (aside if aside > 0 else 0 - aside)
        if left > lag_line:
            cost += _LAG_COST * (left - lag_line)
        costs[hole] = cost
    return 0


def last_vacancies(board: "bytes | bytearray", seat: int) -> bytes:
    """The empty holes of the seat's goal, once they are few."""
    goal = GOALS[seat * _MARBLES : (seat + 1) * _MARBLES]
    vacancies = bytes([hole for hole in goal if not board[hole]])
    return vacancies if len(vacancies) <= _FEW_VACANCIES else b""


@micropython.viper
def price_approach(costs: ptr16, holes: ptr8, count: int, seat: int) -> int:
    """Add the way to the nearest vacancy in `holes`, so that the last marbles walk to it."""
    to_go = ptr8(TO_GO)
    for hole in range(_HOLES):
        left = to_go[seat * _HOLES + hole]
        if left <= _GOAL_DEPTH:
            continue
        nearest = left
        if left <= _APPROACH_ROWS:
            for index in range(count):
                away = int(distance(hole, holes[index]))
                if away < nearest:
                    nearest = away
        costs[hole] = costs[hole] + _VACANCY_COST * nearest
    return 0


@micropython.viper
def rank_moves(costs: ptr16, moves: ptr32, count: int, best: ptr32, width: int) -> int:
    """Put the `width` best of the moves in `best`, best first, and count them.

    An entry is (GAIN_OFFSET + gain) << 16 | target << 8 | source.
    """
    kept = 0
    bar = 0
    for index in range(count):
        step = moves[index] & 0xFFFF
        entry = (GAIN_OFFSET + costs[step & 0xFF] - costs[step >> 8]) << 16 | step
        if entry > bar:
            if kept < width:
                kept += 1
            slot = kept - 1
            while slot > 0 and best[slot - 1] < entry:
                best[slot] = best[slot - 1]
                slot -= 1
            best[slot] = entry
            if kept == width:
                bar = best[kept - 1]
    return kept
