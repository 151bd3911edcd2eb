"""Looks one roll ahead in a two-player game: the winning chance with each roll best played."""

from array import array

from pitlight.games.pachisi.moves import FIRST_DIE, MOVER, SECOND_DIE, STATE_BYTES
from pitlight.games.pachisi.network import WON, rate_seat, winning_chance
from pitlight.games.pachisi.walk import descend, next_position
from pitlight.viper import const, micropython, ptr8, ptr32

# A tally holds a look-ahead between pieces of thinking.
_SEAT = const(0)
_LOW_DIE = const(1)
_HIGH_DIE = const(2)
_BEST = const(3)  # It is raised above zero, because 64-bit viper reads words without their sign.
CHANCE = const(4)  # the chance of winning, summed over the 36 rolls
RATED = const(5)  # how many positions have been rated so far
_WALKING = const(6)


def new_tally(seat: int) -> "array[int]":
    return array("i", (seat, 1, 1, 0, 0, 0, 0))


@micropython.viper
def look_ahead(
    counts: ptr32, before: ptr8, state: object, walk: object, weights: object, turns: int
) -> bool:
    """Go on for that many turns, each of which rates a position or begins a roll.

    `counts` is a tally, `before` the position, and `state` and `walk` are a walk's two buffers.
    Returns True once every roll is in the tally.
    """
    held = ptr8(state)
    mover = before[int(MOVER)]
    size = int(STATE_BYTES)
    floor = 2 * int(WON)
    while turns > 0:
        turns -= 1
        if counts[_WALKING]:
            if int(next_position(state, walk)):
                value = floor + int(rate_seat(state, mover, walk, weights))
                value -= int(rate_seat(state, mover ^ 2, walk, weights))
                counts[RATED] += 1
                if value > counts[_BEST]:
                    counts[_BEST] = value
                continue
            value = counts[_BEST] - floor
            chance = int(winning_chance(value if mover == counts[_SEAT] else 0 - value))
            counts[CHANCE] += chance if counts[_LOW_DIE] == counts[_HIGH_DIE] else 2 * chance
            if counts[_LOW_DIE] < counts[_HIGH_DIE]:
                counts[_LOW_DIE] += 1
            elif counts[_HIGH_DIE] < 6:
                counts[_LOW_DIE] = 1
                counts[_HIGH_DIE] += 1
            else:
                return True
        for index in range(size):
            held[index] = before[index]
        held[int(FIRST_DIE)] = counts[_HIGH_DIE]
        held[int(SECOND_DIE)] = counts[_LOW_DIE]
        descend(state, walk, 0)
        counts[_BEST] = 0
        counts[_WALKING] = 1
    return False
