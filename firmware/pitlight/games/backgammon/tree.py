"""Walks every way to play a roll, a piece at a time, and keeps only the best few.

The rearmost checker always moves first, since any other order gives the same position. A path
holds each move's slot in five bits, the first lowest, and LOW_FIRST if the lower die leads.
"""

from pitlight.games.backgammon.moves import movable, occupied, open_points
from pitlight.games.backgammon.network import score, shift
from pitlight.viper import const, micropython, ptr8, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

MOST_KEPT = const(12)
LOW_FIRST = const(0x100000)
WON = const(0x3FFFFFFF)  # the score of bearing off the last checker
BEST_LEVEL = const(5)  # The network's sums for the best move are left at this level.
_PIECE_WORK = const(18)  # Each checker that is moved or hit counts as one.
_BLOT_ROWS = const(103)  # Plus a point, this is the network's row for the other side's blot there.
_BAR_ROWS = const(127)  # Plus a count, this is its row for that many of them on the bar.

# The words of a walk.
UNFINISHED = const(0)
KEPT = const(1)
BEST_OFF = const(2)  # how many checkers are off after the best move
_ROOM = const(3)
_RANK = const(4)  # Among moves, more dice outrank fewer, and the high die outranks the low.
_HIGH = const(5)
_LOW = const(6)
_LAST_LEVEL = const(7)
_FREE = const(8)
_LEVEL = const(9)
_ORDER = const(10)
_SOURCES = const(11)  # This and the next four have a word for each level.
_OWN = const(15)
_SLOT = const(19)
_MADE = const(23)  # 1 while the level's move is on the board, 2 if it hit
_PATH = const(27)
SCORES = const(31)
PATHS = const(44)
WALK_WORDS = const(57)


def begin(
    words: "array[int]", board: bytearray, high: int, low: int, moves: int, room: int
) -> None:
    """Start a walk of that many moves, which keeps the `room` best plays."""
    words[KEPT] = words[_RANK] = words[_LEVEL] = words[_ORDER] = words[_PATH] = 0
    words[_MADE] = words[_MADE + 1] = words[_MADE + 2] = words[_MADE + 3] = 0
    words[UNFINISHED] = 1
    words[_ROOM] = room
    words[_HIGH] = high
    words[_LOW] = low
    words[_LAST_LEVEL] = moves - 1
    words[_FREE] = free = open_points(board)
    words[_OWN] = own = occupied(board)
    words[_SOURCES] = movable(own, free, high)
    words[_SLOT] = 25


@micropython.viper
def _offer(words: ptr32, value: int, path: int) -> int:
    """Keep a move, best first. Returns 1 if it is the new best."""
    kept = words[KEPT]
    place = 0
    while place < kept and words[SCORES + place] > value:
        place += 1
    if place < kept and words[SCORES + place] == value:  # It is the same position by another way.
        return 0
    if kept < words[_ROOM]:
        words[KEPT] = kept + 1
    while kept > place:
        words[SCORES + kept] = words[SCORES + kept - 1]
        words[PATHS + kept] = words[PATHS + kept - 1]
        kept -= 1
    words[SCORES + place] = value
    words[PATHS + place] = path
    return 0 if place else 1


@micropython.viper
def explore(words: ptr32, slots: ptr8, work: object) -> int:
    """Go on for a piece, and return the work done. The board is as it was once the walk ends."""
    level = words[_LEVEL]
    spent = 0
    while spent < _PIECE_WORK:
        order = words[_ORDER]
        die = words[_HIGH + ((order + level) & 1)]
        slot = words[_SLOT + level]
        if words[_MADE + level]:
            landing = slot - die if slot > die else 0
            slots[slot] += 1
            slots[landing] -= 1
            if words[_MADE + level] == 2:
                slots[51 - landing] = 1
                slots[51] -= 1
            words[_MADE + level] = 0
        sources = words[_SOURCES + level]
        if sources == 0:
            if level:
                level -= 1
            elif order == 0 and words[_HIGH] != words[_LOW]:
                words[_ORDER] = 1
                words[_PATH] = LOW_FIRST
                words[_SOURCES] = int(movable(words[_OWN], words[_FREE], words[_LOW]))
                words[_SLOT] = 25
            else:
                words[UNFINISHED] = 0
                break
            continue

        while sources >> slot & 1 == 0:
            slot -= 1
        words[_SOURCES + level] = sources ^ 1 << slot
        words[_SLOT + level] = slot
        landing = slot - die if slot > die else 0
        slots[slot] -= 1
        slots[landing] += 1
        words[_MADE + level] = 1
        spent += 1
        parent = level
        if landing and slots[51 - landing]:
            slots[51 - landing] = 0
            slots[51] += 1
            words[_MADE + level] = 2
            spent += 1
            parent += 1
            on_bar = slots[51] if slots[51] < 4 else 4
            shift(work, level, parent, _BLOT_ROWS + 25 - landing, _BAR_ROWS + on_bar)
        path = words[_PATH + level] | slot << 5 * level
        own = words[_OWN + level] | 1 << landing
        own &= 0x3FFFFFE if slots[slot] else 0x3FFFFFE ^ 1 << slot
        leaves = 4 * slot + (slots[slot] if slots[slot] < 3 else 3)
        joins = 4 * landing - 1 + (slots[landing] if slots[landing] < 4 else 4)

        if level ^ words[_LAST_LEVEL]:
            sources = int(movable(own, words[_FREE], words[_HIGH] + words[_LOW] - die))
            if sources:
                level += 1
                words[_SOURCES + level] = sources & (2 << slot) - 1
                words[_OWN + level] = own
                words[_SLOT + level] = slot
                words[_PATH + level] = path
                if words[_SOURCES + level]:
                    shift(work, parent, level, leaves, joins)
                continue
        rank = level + 1 if level else 1 - order
        if rank > words[_RANK]:
            words[_RANK] = rank
            words[KEPT] = 0
        if rank ^ words[_RANK]:
            continue
        value = int(score(work, parent, leaves, joins)) if own else WON
        kept = words[KEPT]
        wanted = kept < words[_ROOM] or value > words[SCORES + kept - 1]
        if wanted and int(_offer(words, value, path)):
            words[BEST_OFF] = slots[0]
            shift(work, parent, BEST_LEVEL, leaves, joins)
    words[_LEVEL] = level
    return spent
