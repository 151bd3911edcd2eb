"""Rates a position with a small network, in integers.

The network gives each seat a strength, and the seats' odds of winning go as two to the power of
their strengths. A seat's *lead* is its strength less its rivals'. Both are in 256ths of a doubling.
"""

from array import array

from pitlight import games
from pitlight.games.pachisi.features import ROWS, describe_seat
from pitlight.games.pachisi.moves import HOME, MOVER, OVER
from pitlight.viper import const, micropython, ptr8, ptr16, ptr32

UNITS = const(16)
# A file has a weight for each row and unit, then one from each unit to the strength.
WEIGHTS = (ROWS + 1) * UNITS
WEIGHT_ZERO = const(0x8000)
WEIGHT_ONE = const(2048)

DOUBLING = const(256)
WON = const(256 * DOUBLING)
CERTAIN = const(0x10000)


def file_name(players: int) -> str:
    return "duel-v1.bin" if players == 2 else "crowd-v1.bin"


def load_weights(players: int) -> "array[int]":
    weights = array("H", range(WEIGHTS))  # sized at once, with no second buffer to copy from
    with open(games.table_path("pachisi", file_name(players)), "rb") as file:
        file.readinto(weights)
    return weights


@micropython.viper
def strength(inputs: object, count: int, weights: object) -> int:
    found = ptr32(inputs)
    weight = ptr16(weights)
    output = int(ROWS) * UNITS
    offset = 0
    for index in range(count):
        offset -= (found[index] & 0xFF) * WEIGHT_ZERO
    total = 0
    # Four units at a time, so that each input is unpacked a quarter as often.
    for unit in range(0, UNITS, 4):
        first = second = third = fourth = offset
        for index in range(count):
            amount = found[index]
            at = (amount >> 8) * UNITS + unit
            amount &= 0xFF
            first += weight[at] * amount
            second += weight[at + 1] * amount
            third += weight[at + 2] * amount
            fourth += weight[at + 3] * amount
        at = output + unit
        if first > 0:
            total += (first >> 7) * (weight[at] - WEIGHT_ZERO)
        if second > 0:
            total += (second >> 7) * (weight[at + 1] - WEIGHT_ZERO)
        if third > 0:
            total += (third >> 7) * (weight[at + 2] - WEIGHT_ZERO)
        if fourth > 0:
            total += (fourth >> 7) * (weight[at + 3] - WEIGHT_ZERO)
    return total >> 11


@micropython.viper
def rate_seat(position: object, seat: int, scratch: object, weights: object) -> int:
    """The seat's strength. `scratch` takes the inputs."""
    held = ptr8(position)
    if held[int(MOVER)] == int(OVER):
        return WON if held[4 * seat] == int(HOME) else 0 - WON
    return int(strength(scratch, describe_seat(position, seat, scratch), weights))


def joined(first: int, second: int) -> int:
    """The strength of two seats together: the greater, and up to a doubling if they are close."""
    closeness = max(0, 4 * DOUBLING - abs(first - second))
    return max(first, second) + (closeness * closeness >> 12)


@micropython.viper
def winning_chance(advantage: int) -> int:
    """A lead as a share of CERTAIN."""
    size = advantage if advantage > 0 else 0 - advantage
    if size >= 15 * DOUBLING:
        return CERTAIN if advantage > 0 else 0
    part = size & 0xFF
    odds = (256 + (part * (168 + (88 * part >> 8)) >> 8)) << (size >> 8)  # in 256ths
    smaller = 256 * CERTAIN // (256 + odds)
    return CERTAIN - smaller if advantage > 0 else smaller
