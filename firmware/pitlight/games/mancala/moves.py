"""Lists a board's steps, and where its purple stones may fall.

A step's own bits are its purple drops, as in a move for `sowing.sow`.
"""

from pitlight.games.game import AGAIN, CAPTURE, LAST, OWN_SHIFT, source
from pitlight.games.mancala.sowing import BOARD, TRAIL, sow
from pitlight.viper import const, micropython, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

_LAP = const(13)
# These repeat sowing.py, because only a module's own constants compile to numbers.
_LEAST = const(5)
_STORE = const(6)


def sowing_of(step: int) -> int:
    """The step as a move for `sow`."""
    return source(step) % 7 | step >> OWN_SHIFT << 3


def purple_drops(step: int) -> tuple[int, ...]:
    """Which drops are purple, counting from 1."""
    first, gap = step >> OWN_SHIFT & 31, step >> OWN_SHIFT + 5
    return (first, first + gap) if gap else (first,) if first else ()


@micropython.viper
def purple_move(words: ptr32, at: int, pit: int) -> int:
    """The move that the search expects: the biggest captures, else the store, else the first drops.

    From bit 16, bit n says that a purple stone would capture as drop n. Only the first lap finds a
    bin empty, unless the other purple stone has emptied it.
    """
    count = words[at + (pit >> 2)] >> ((pit & 3) << 3) & 255
    capturing = best = second = drop = 0
    lane = pit
    while drop ^ count and drop ^ _LAP:
        drop += 1
        lane = lane + 1 if lane ^ _LAP - 1 else 0
        merit = 15 - drop
        if lane == _STORE:
            merit += 16
        elif lane < _STORE:
            facing = _LAP - lane
            taken = words[at + (facing >> 2)] >> ((facing & 3) << 3) & 255
            held = words[at + (lane >> 2)] >> ((lane & 3) << 3) & 255 if lane ^ pit else 0
            if not held and (taken if lane > pit else taken + 1) >= words[_LEAST]:
                capturing |= 1 << drop
                merit += 2 + taken << 4
        if merit > best:
            second = best
            best = merit
        elif merit > second:
            second = merit
    best = 15 - (best & 15)
    second = 15 - (second & 15) if words[at + 4] >> 2 * pit & 2 else best
    first = best if best < second else second
    return pit | first << 3 | (best + second - 2 * first) << 8 | capturing << 16


@micropython.viper
def _step(move: int, mover: int, space: object) -> int:
    """The step that makes a move on the board at BOARD, without its own bits."""
    end = int(sow(space, TRAIL, BOARD, move))
    step = 7 * mover + (move & 7) | (7 * (end >> 3 & 1 ^ mover) + (end & 7)) << 8 | int(LAST)
    if end >> 4:
        step |= int(CAPTURE)
    if end & 15 == _STORE and ptr32(space)[1] >> 24 and ptr32(space)[3] >> 24:
        step |= int(AGAIN)
    return step


@micropython.viper
def _add_purple_steps(pit: int, count: int, space: object, mover: int, steps: object) -> int:
    """Add the ways to drop a bin's purple stones, leaving out any that repeats an earlier lap."""
    at = int(BOARD)
    shift = int(OWN_SHIFT)
    gaps = ptr32(space)[at + 4] >> 2 * pit + 1 & 1  # 1 if there are two purple stones
    capturing = int(purple_move(space, at, pit)) >> 16
    plain = int(_step(pit, mover, space))
    add = steps.append  # type: ignore[attr-defined]
    for first in range(1, 2 * _LAP + 1):
        if first > count or (first > _LAP and not capturing >> first - _LAP & 1):
            continue
        second = first + gaps
        while second <= count and second <= first + 2 * _LAP * gaps:
            earlier = second - _LAP
            is_new = gaps == 0 or earlier <= 0 or earlier == first
            if is_new or (earlier <= _LAP and capturing >> earlier & 1):
                is_new = True
            elif not capturing >> first & 1:
                is_new = False
            elif earlier < first and 2 * pit + first + earlier == 2 * _LAP - 1:
                # It refills the robbed bin, which a last stone may rob again.
                is_new = count != first + _LAP
            else:
                is_new = earlier == first + _LAP
            if is_new:
                drops = first | (second - first) << 5
                step = plain
                if capturing >> first & 1 or (earlier <= 0 and capturing >> second & 1):
                    step = int(_step(pit | drops << 3, mover, space))
                add(step | drops << shift)
            second += 1
    return 0


def list_steps(space: "array[int]", mover: int) -> list[int]:
    """The steps of the board at BOARD."""
    steps: list[int] = []
    for pit in range(6):
        count = space[BOARD + (pit >> 2)] >> ((pit & 3) << 3) & 255
        if space[BOARD + 4] >> 2 * pit & 3:
            _add_purple_steps(pit, count, space, mover, steps)
        elif count:
            steps.append(_step(pit, mover, space))
    return steps
